import Books
import Collage
import Exporters
import Imaging
import Platform

/// One of the kinds of collage in a gallery.
struct CollageShape: Sendable {
  /// A shelf's card on the front page.
  static let preview: CollageShape = CollageShape(suffix: ".small", size: PixelSize(width: 640, height: 480), books: 8)
  /// The front page's link preview.
  static let banner: CollageShape = CollageShape(suffix: "", size: PixelSize(width: 1200, height: 630), books: 30)

  let suffix: String
  let size: PixelSize
  let books: Int

  /// A shelf's own page: as tall as its rows of covers, and with no more than a finger can tell apart on a phone.
  static func collage(books: Int) -> CollageShape {
    let (width, shown) = (1600.0, Double(max(1, min(books, 72))))
    let rows = max(1, (shown / 2.2).squareRoot().rounded())
    let coverHeight = min(640, 1.5 * width / (shown / rows))
    return CollageShape(
      suffix: "", size: PixelSize(width: Int(width), height: Int(rows * coverHeight) + 40), books: Int(shown))
  }

  func path(stem: String) -> String { "collages/\(stem)\(suffix).jpg" }

  var options: CollageOptions {
    var options = CollageOptions()
    (options.size, options.booksPerPage) = (size, books)
    // Colours taken from the covers sit well on a light page and on a dark one.
    (options.theme, options.showsTitle) = (nil, false)
    return options
  }
}

/// A book's cover in a gallery, real or generated: a JPEG of modest size.
struct Thumbnail: Sendable {
  private static let box: PixelSize = PixelSize(width: 420, height: 630)
  /// With no metadata, the header lies within so many bytes.
  private static let headerReach: Int = 1024
  private static let endOfJPEG: ArraySlice<UInt8> = [0xFF, 0xD9]

  let picture: Gallery.Image
  /// Nil if the folder has it already.
  let bytes: [UInt8]?

  /// A copy is named by what it is made from, so an earlier one is still right.
  init?(of book: CollageBook, in folder: String, covers: CoverCache) {
    let origin = book.cover.map(Path.name) ?? Artwork.version + book.lettering
    let path = "covers/\(SHA256.hex(of: origin).prefix(20)).jpg"
    let earlier = Files.readEnds(of: Path.join(folder, path), count: Self.headerReach).flatMap { start, end in
      end.suffix(2) == Self.endOfJPEG ? try? EncodedImage(start).size : nil
    }
    bytes = earlier == nil ? CoverPicture.jpeg(of: book, within: Self.box, covers: covers) : nil
    guard let size = earlier ?? bytes.flatMap({ try? EncodedImage($0).size }) else { return nil }
    picture = Gallery.Image(path: path, width: size.width, height: size.height)
  }
}
