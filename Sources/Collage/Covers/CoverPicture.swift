import Books
import Imaging
import Platform

/// One book's cover on its own, for terminals and thumbnails.
package struct CoverPicture: Sendable {
  /// Whether the book has no usable image, so that this is its generated cover.
  package let isGenerated: Bool
  package let bitmap: Bitmap

  /// The cover, as large as fits in `width` by `height` pixels with its proportions kept.
  package init(of book: Book, width: Int, height: Int) throws {
    try self.init(of: CollageBook(book), fittedIn: PixelSize(width: width, height: height))
  }

  init(of book: CollageBook, fittedIn box: PixelSize) throws {
    try Bitmap.check(box, mostPixels: Bitmap.mostPixels)
    if let real = book.cover.flatMap({ try? Self.load($0, fittedIn: box) }) {
      (bitmap, isGenerated) = (real, false)
    } else {
      (bitmap, isGenerated) = (try Bitmap(size: GeneratedCover.shape.fitted(in: box)), true)
      GeneratedCover(for: book).paint(on: bitmap)
    }
  }

  private static func load(_ path: String, fittedIn box: PixelSize) throws -> Bitmap {
    let image = try CoverCheck.open(Files.read(path, limit: CoverCheck.mostBytes))
    let size = image.size.fitted(in: box)
    let reduction = EncodedImage.reduction(forScale: Double(size.width) / Double(image.size.width))
    return try CoverCheck.decode(image, reduction: reduction).resized(to: size)
  }
}
