import Platform
import Synchronization

/// Reads cover files for any number of collages and threads, and caches the results by path.
///
/// Every cache keeps the covers' sizes and tones. A shared one also keeps the latest decoded pixels, and a repacked
/// copy of each progressive JPEG, which has the same pixels and decodes three times as fast. So when a second collage
/// draws a cover at the same scale it is not decoded again, and at another scale it is decoded from the quick copy.
package final class CoverCache: Sendable {
  /// What is known of a cover without decoding it.
  package struct Header: Sendable {
    package let size: PixelSize
    package let byteCount: Int
  }

  /// One cover at one of the sizes at which it can be decoded.
  private struct Decoding: Hashable {
    let path: String
    let reduction: Int
  }

  /// Decoded covers, of which the oldest are dropped first.
  private struct DecodedCovers {
    private(set) var bitmaps: [Decoding: Bitmap] = [:]
    private var oldestFirst: ArraySlice<Decoding> = []
    private var pixelCount: Int = 0

    mutating func add(_ bitmap: Bitmap, for decoding: Decoding, mostPixels: Int) {
      let replaced = bitmaps.updateValue(bitmap, forKey: decoding)
      guard replaced == nil else { return }
      oldestFirst.append(decoding)
      pixelCount += bitmap.size.pixelCount

      while pixelCount > mostPixels {
        guard let oldest = oldestFirst.popFirst(), let dropped = bitmaps.removeValue(forKey: oldest) else { return }
        pixelCount -= dropped.size.pixelCount
      }
    }
  }

  /// Repacked JPEGs by the path of their original.
  private struct RepackedFiles {
    private(set) var files: [String: [UInt8]] = [:]
    private(set) var byteCount: Int = 0

    mutating func add(_ file: [UInt8], of path: String) {
      let replaced = files.updateValue(file, forKey: path)
      if replaced == nil {
        byteCount += file.count
      }
    }
  }

  /// The size of the picture that a tone is taken from.
  private static let swatchSize: PixelSize = PixelSize(width: 24, height: 36)

  private let mostPixels: Int
  private let mostRepackedBytes: Int
  private let headers: Mutex<[String: Result<Header, any Error>]> = Mutex([:])
  private let tones: Mutex<[String: Tone]> = Mutex([:])
  private let decoded: Mutex<DecodedCovers> = Mutex(DecodedCovers())
  private let repacked: Mutex<RepackedFiles> = Mutex(RepackedFiles())

  /// Covers are kept only when several pictures share them: the latest 48 MiB decoded, and 40 MiB of repacked files,
  /// which is about a thousand.
  package init(isShared: Bool = false) {
    if isShared {
      mostPixels = (48 << 20) / Bitmap.bytesPerPixel
      mostRepackedBytes = 40 << 20
    } else {
      mostPixels = 0
      mostRepackedBytes = 0
    }
  }

  /// Keeps the repacked copy that `CoverCheck` made of a cover, which has since been stored at `path`.
  package func keep(_ facts: CoverFacts, of path: String) {
    keepRepacked(facts.repacked, of: path)
  }

  /// Whether the image is slow to decode, and there is room for a repacked copy.
  func wantsRepacked(_ image: EncodedImage) -> Bool {
    image.isProgressive && repacked.withLock { $0.byteCount < mostRepackedBytes }
  }

  /// The cover's own pixels as a JPEG with no metadata. Nil if the cover cannot be repacked.
  package func repackedFile(of path: String) throws -> [UInt8]? {
    if let cached = cachedRepackedFile(of: path) { return cached }

    let image = try CoverCheck.open(Self.read(path))
    guard image.format == .jpeg else { return nil }

    // Only a progressive JPEG can be repacked while it is reduced.
    let reduction = image.isProgressive ? EncodedImage.greatestReduction : 1
    let file = try CoverCheck.decode(image, reduction: reduction, repacking: true).repacked
    if wantsRepacked(image) {
      keepRepacked(file, of: path)
    }
    return file
  }

  /// The cover's size, or why the file is no usable cover.
  package func header(of path: String) -> Result<Header, any Error> {
    if let cached = headers.withLock({ $0[path] }) { return cached }

    let header = Result {
      let bytes = try Self.read(path)
      let image = try CoverCheck.open(bytes)
      return Header(size: image.size, byteCount: bytes.count)
    }
    headers.withLock { $0[path] = header }
    return header
  }

  /// The cover with enough pixels to be drawn at `scale` times its size, and the part of them that it fills.
  package func pixels(of path: String, scale: Double) throws -> (bitmap: Bitmap, extent: Rect) {
    let decoding = Decoding(path: path, reduction: EncodedImage.reduction(forScale: scale))
    let fullSize = try fullSize(of: path)
    let bitmap = try bitmap(for: decoding)

    // A reduced JPEG's last row and column may be only partly inside the picture. Other formats are not reduced.
    let reduced = Rect(fullSize).scaled(by: 1 / Double(decoding.reduction))
    let hasReducedWidth = reduced.width.rounded(.up) == Double(bitmap.width)
    let hasReducedHeight = reduced.height.rounded(.up) == Double(bitmap.height)
    if hasReducedWidth, hasReducedHeight { return (bitmap, reduced) }
    return (bitmap, Rect(bitmap.size))
  }

  /// The whole cover at a size.
  package func picture(of path: String, size: PixelSize) throws -> Bitmap {
    let scale = try Double(size.width) / Double(fullSize(of: path).width)
    let source = try pixels(of: path, scale: scale)
    let picture = try Bitmap(size: size)
    picture.draw(source.bitmap, from: source.extent)
    return picture
  }

  /// Nil for a file that is no usable cover.
  package func tone(of path: String) -> Tone? {
    if let cached = tones.withLock({ $0[path] }) { return cached }
    guard let swatch = try? swatch(of: path) else { return nil }

    let tone = Tone(of: swatch.colors)
    tones.withLock { $0[path] = tone }
    return tone
  }

  /// A few hundred pixels to take a tone from. Even a picture that is up to date needs its tones, so this has to be
  /// quick.
  private func swatch(of path: String) throws -> Bitmap {
    let size = Self.swatchSize
    let isSketchWideEnough = try fullSize(of: path).width >= EncodedImage.greatestReduction * size.width
    if isSketchWideEnough {
      let image = try CoverCheck.open(Self.read(path))
      if let sketch = try CoverCheck.sketch(of: image) { return try sketch.resized(to: size) }
    }
    return try picture(of: path, size: size)
  }

  private func bitmap(for decoding: Decoding) throws -> Bitmap {
    if let cached = decoded.withLock({ $0.bitmaps[decoding] }) { return cached }

    let bytes = try cachedRepackedFile(of: decoding.path) ?? Self.read(decoding.path)
    let image = try CoverCheck.open(bytes)
    let result = try CoverCheck.decode(image, reduction: decoding.reduction, repacking: wantsRepacked(image))
    keepRepacked(result.repacked, of: decoding.path)

    // A small decoding takes nearly as long as a large one, so the room goes to the small ones.
    let bitmap = result.bitmap
    if bitmap.size.pixelCount <= mostPixels / 128 {
      decoded.withLock { $0.add(bitmap, for: decoding, mostPixels: mostPixels) }
    }
    return bitmap
  }

  private func fullSize(of path: String) throws -> PixelSize {
    try header(of: path).get().size
  }

  private func cachedRepackedFile(of path: String) -> [UInt8]? {
    repacked.withLock { $0.files[path] }
  }

  private func keepRepacked(_ file: [UInt8]?, of path: String) {
    guard let file else { return }
    repacked.withLock { $0.add(file, of: path) }
  }

  private static func read(_ path: String) throws -> [UInt8] {
    try Files.read(path, limit: CoverCheck.mostBytes)
  }
}
