import Books
import Imaging

/// One book's cover on its own, for terminals and thumbnails.
package struct CoverPicture: Sendable {
  /// A larger file is worth encoding again at a lower quality.
  private static let mostBytesReused: Int = 80_000

  /// Whether the book has no usable image, so that this is its generated cover.
  package let isGenerated: Bool
  package let bitmap: Bitmap

  /// The cover, as large as fits in `width` by `height` pixels with its proportions kept.
  package init(of book: Book, width: Int, height: Int) throws {
    try self.init(of: CollageBook(book, cover: book.cover), fittedIn: PixelSize(width: width, height: height))
  }

  init(of book: CollageBook, fittedIn box: PixelSize, covers: CoverCache = CoverCache()) throws {
    try Bitmap.check(box, mostPixels: Bitmap.mostPixels)
    if let real = Self.realCover(of: book, fittedIn: box, covers: covers) {
      bitmap = real
      isGenerated = false
    } else {
      bitmap = try Bitmap(size: GeneratedCover.shape.fitted(in: box))
      isGenerated = true
      GeneratedCover(for: book).paint(on: bitmap)
    }
  }

  /// A book's generated cover as a WebP for a web page. Its flat colours need less quality than a photo does.
  ///
  /// Nil if no installed font has some of its letters. The page then draws the cover, with the browser's fonts.
  package static func webP(generatedFor book: CollageBook, size: PixelSize) throws -> [UInt8]? {
    let bitmap = try Bitmap(size: size)
    let missingGlyphs = GeneratedCover(for: book).paint(on: bitmap)
    guard missingGlyphs.isEmpty else { return nil }
    return try bitmap.webP(quality: 48)
  }

  /// The real cover as a JPEG for a web page, with no metadata, and never enlarged. Nil if its image cannot be used.
  package static func jpeg(of book: CollageBook, within box: PixelSize, covers: CoverCache) -> [UInt8]? {
    var box = box
    if let path = book.cover, let header = covers.usableHeader(of: book) {
      let fitsAsItIs = header.size.width <= box.width && header.size.height <= box.height
      if fitsAsItIs {
        if header.byteCount <= mostBytesReused, let file = try? covers.repackedFile(of: path) { return file }
        box = header.size
      }
    }

    return try? realCover(of: book, fittedIn: box, covers: covers)?.jpeg(quality: 82)
  }

  private static func realCover(of book: CollageBook, fittedIn box: PixelSize, covers: CoverCache) -> Bitmap? {
    guard let path = book.cover, let size = covers.size(of: book) else { return nil }
    return try? covers.picture(of: path, size: size.fitted(in: box))
  }
}
