import Imaging
import Platform
import Synchronization

/// Reads cover files for any number of collages and threads, and remembers what it learns.
package final class CoverCache: Sendable {
  struct Header: Sendable {
    let size: PixelSize
    let byteCount: Int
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
  private let headers: Mutex<[String: Result<Header, any Error>]> = Mutex([:])
  private let tones: Mutex<[String: Tone]> = Mutex([:])
  private let kept: Mutex<DecodedCovers> = Mutex(DecodedCovers())

  /// Decoded covers are kept, up to 64 MiB of them, only when there are several collages to share them.
  package init(isShared: Bool = false) { mostPixels = isShared ? 16 << 20 : 0 }

  func header(of path: String) -> Result<Header, any Error> {
    if let known = headers.withLock({ $0[path] }) { return known }
    let header = Result {
      let bytes = try Files.read(path, limit: CoverCheck.mostBytes)
      return Header(size: try CoverCheck.open(bytes).size, byteCount: bytes.count)
    }
    headers.withLock { $0[path] = header }
    return header
  }

  /// The cover with enough pixels to be drawn at `scale` times its size, and the part of them that it fills.
  func pixels(of path: String, scale: Double) throws -> (bitmap: Bitmap, extent: Rect) {
    let decoding = Decoding(path: path, reduction: EncodedImage.reduction(forScale: scale))
    let size = try header(of: path).get().size
    let bitmap = try kept.withLock { $0.bitmaps[decoding] } ?? decode(decoding)
    // A reduced JPEG's last row and column may be only partly inside the picture.
    let reduced = Rect(size).scaled(by: 1 / Double(decoding.reduction))
    let isReduced =
      reduced.width.rounded(.up) == Double(bitmap.width) && reduced.height.rounded(.up) == Double(bitmap.height)
    return (bitmap, isReduced ? reduced : Rect(bitmap.size))
  }

  /// Nil for a book that gets a generated cover.
  func size(of book: CollageBook) -> PixelSize? { book.cover.flatMap { try? header(of: $0).get().size } }

  /// Width over height of the place that suits a book. A landscape image takes that of any other book.
  func aspect(of book: CollageBook) -> Double {
    size(of: book).flatMap { $0.aspect > 1.1 ? nil : max(0.3, $0.aspect) } ?? LayoutRequest.bookAspect
  }

  /// The tone of the cover that the book will be drawn with, real or generated.
  func tone(of book: CollageBook) -> Tone {
    guard let path = book.cover else { return Tone(of: [GeneratedCover(for: book).mainColor]) }
    if let known = tones.withLock({ $0[path] }) { return known }
    guard let size = size(of: book), let small = try? Bitmap(size: PixelSize(width: 24, height: 36)),
      let (bitmap, extent) = try? pixels(of: path, scale: 24 / Double(size.width))
    else { return Tone(of: [GeneratedCover(for: book).mainColor]) }
    small.draw(bitmap, from: extent)
    let tone = Tone(of: small.colors)
    tones.withLock { $0[path] = tone }
    return tone
  }

  /// Pale books first, then red through violet, then dark ones.
  func inSpectrum(_ books: [CollageBook]) -> [CollageBook] {
    zip(books, books.concurrentMap { self.tone(of: $0).placeInSpectrum }).sorted { $0.1 < $1.1 }.map(\.0)
  }

  private func decode(_ decoding: Decoding) throws -> Bitmap {
    let image = try CoverCheck.open(Files.read(decoding.path, limit: CoverCheck.mostBytes))
    let bitmap = try CoverCheck.decode(image, reduction: decoding.reduction)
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
