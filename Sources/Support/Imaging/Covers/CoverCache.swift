import Platform
import Synchronization

/// Reads cover files for any number of collages and threads, and remembers what it learns.
package final class CoverCache: Sendable {
  package struct Header: Sendable {
    package let size: PixelSize
    package let byteCount: Int
  }

  private struct Decoding: Hashable {
    let path: String
    let reduction: Int
  }

  private struct DecodedCovers {
    var bitmaps: [Decoding: Bitmap] = [:]
    var oldestFirst: ArraySlice<Decoding> = []
    var pixels: Int = 0
  }

  private let mostPixels: Int
  private let mostRepackedBytes: Int
  private let repacked: Mutex<(files: [String: [UInt8]], bytes: Int)> = Mutex(([:], 0))
  private let headers: Mutex<[String: Result<Header, any Error>]> = Mutex([:])
  private let tones: Mutex<[String: Tone]> = Mutex([:])
  private let kept: Mutex<DecodedCovers> = Mutex(DecodedCovers())

  /// Only when several pictures share the covers does it keep any: the latest 48 MiB decoded, and 40 MiB of the slow
  /// files repacked, which is about a thousand.
  package init(isShared: Bool = false) { (mostPixels, mostRepackedBytes) = isShared ? (12 << 20, 40 << 20) : (0, 0) }

  /// Keeps what `CoverCheck` has made of a cover that is now at `path`.
  package func keep(_ facts: CoverFacts, of path: String) { keep(facts.repacked, of: path) }

  func wantsRepacked(_ image: EncodedImage) -> Bool {
    image.isProgressive && repacked.withLock { $0.bytes < mostRepackedBytes }
  }

  /// The cover's own pixels as a JPEG with no metadata, if they can be had so.
  package func repackedFile(of path: String) throws -> [UInt8]? {
    if let known = repacked.withLock({ $0.files[path] }) { return known }
    let image = try CoverCheck.open(Files.read(path, limit: CoverCheck.mostBytes))
    guard image.format == .jpeg else { return nil }
    let file = try CoverCheck.decode(image, reduction: image.isProgressive ? 8 : 1, repacking: true).repacked
    if wantsRepacked(image) { keep(file, of: path) }
    return file
  }

  package func header(of path: String) -> Result<Header, any Error> {
    if let known = headers.withLock({ $0[path] }) { return known }
    let header = Result {
      let bytes = try Files.read(path, limit: CoverCheck.mostBytes)
      return Header(size: try CoverCheck.open(bytes).size, byteCount: bytes.count)
    }
    headers.withLock { $0[path] = header }
    return header
  }

  /// The cover with enough pixels to be drawn at `scale` times its size, and the part of them that it fills.
  package func pixels(of path: String, scale: Double) throws -> (bitmap: Bitmap, extent: Rect) {
    let decoding = Decoding(path: path, reduction: EncodedImage.reduction(forScale: scale))
    let size = try header(of: path).get().size
    let bitmap = try kept.withLock { $0.bitmaps[decoding] } ?? decode(decoding)
    // A reduced JPEG's last row and column may be only partly inside the picture.
    let reduced = Rect(size).scaled(by: 1 / Double(decoding.reduction))
    let isReduced =
      reduced.width.rounded(.up) == Double(bitmap.width) && reduced.height.rounded(.up) == Double(bitmap.height)
    return (bitmap, isReduced ? reduced : Rect(bitmap.size))
  }

  /// The whole cover at a size.
  package func picture(of path: String, size: PixelSize) throws -> Bitmap {
    let (bitmap, extent) = try pixels(of: path, scale: Double(size.width) / Double(header(of: path).get().size.width))
    let picture = try Bitmap(size: size)
    picture.draw(bitmap, from: extent)
    return picture
  }

  /// Nil for a file that is no usable cover.
  package func tone(of path: String) -> Tone? {
    if let known = tones.withLock({ $0[path] }) { return known }
    guard let small = try? swatch(of: path) else { return nil }
    let tone = Tone(of: small.colors)
    tones.withLock { $0[path] = tone }
    return tone
  }

  /// A few hundred pixels to take a tone from. Even a picture that is up to date needs its tones, so this has to be quick.
  private func swatch(of path: String) throws -> Bitmap {
    let size = PixelSize(width: 24, height: 36)
    guard try header(of: path).get().size.width >= 8 * size.width,
      let sketch = try CoverCheck.sketch(of: CoverCheck.open(Files.read(path, limit: CoverCheck.mostBytes)))
    else { return try picture(of: path, size: size) }
    return try sketch.resized(to: size)
  }

  private func keep(_ file: [UInt8]?, of path: String) {
    guard let file else { return }
    repacked.withLock { if $0.files.updateValue(file, forKey: path) == nil { $0.bytes += file.count } }
  }

  private func decode(_ decoding: Decoding) throws -> Bitmap {
    let known = repacked.withLock { $0.files[decoding.path] }
    let image = try CoverCheck.open(known ?? Files.read(decoding.path, limit: CoverCheck.mostBytes))
    let (bitmap, file) = try CoverCheck.decode(image, reduction: decoding.reduction, repacking: wantsRepacked(image))
    keep(file, of: decoding.path)
    guard bitmap.width * bitmap.height <= mostPixels / 8 else { return bitmap }
    kept.withLock { kept in
      guard kept.bitmaps.updateValue(bitmap, forKey: decoding) == nil else { return }
      kept.oldestFirst.append(decoding)
      kept.pixels += bitmap.width * bitmap.height
      while kept.pixels > mostPixels, let key = kept.oldestFirst.popFirst(),
        let old = kept.bitmaps.removeValue(forKey: key)
      {
        kept.pixels -= old.width * old.height
      }
    }
    return bitmap
  }
}
