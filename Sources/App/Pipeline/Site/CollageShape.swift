import Collage
import Exporters
import Imaging

/// The size of one kind of collage in a gallery, and how many books it shows.
struct CollageShape: Sendable {
  /// A shelf's card on the front page, and its link preview.
  static let preview: CollageShape = CollageShape(size: PixelSize(width: 640, height: 480), books: 8)
  /// The front page's link preview.
  static let banner: CollageShape = CollageShape(size: PixelSize(width: 1200, height: 630), books: 30)

  /// With more covers than this, a finger could not tell them apart on a phone.
  private static let mostBooksOnShelfPage: Int = 72

  let size: PixelSize
  let books: Int
  /// A link preview has to be a JPEG.
  var format: PictureFormat = .lightJPEG

  /// The collage on a shelf's own page, which is as tall as its rows of covers. 20 books get 3 rows, and 72 get 6.
  static func shelfPage(books: Int) -> CollageShape {
    let shownCount = max(1, min(books, mostBooksOnShelfPage))
    let width = 1600.0
    let ratioOfColumnsToRows = 2.2
    let coverHeightPerWidth = 1.5
    let tallestCover = 640.0
    let margins = 40

    let rows = max(1, (Double(shownCount) / ratioOfColumnsToRows).squareRoot().rounded())
    let columns = Double(shownCount) / rows
    let coverHeight = min(tallestCover, coverHeightPerWidth * width / columns)

    let size = PixelSize(width: Int(width), height: Int(rows * coverHeight) + margins)
    return CollageShape(size: size, books: shownCount, format: .webP)
  }

  func path(stem: String) -> String { "collages/\(stem).\(format.fileExtension)" }

  func image(stem: String) -> Gallery.Image {
    Gallery.Image(path: path(stem: stem), width: size.width, height: size.height)
  }

  var options: CollageOptions {
    var options = CollageOptions()
    options.size = size
    options.booksPerPage = books
    options.showsTitle = false
    // With no theme the colours are taken from the covers, which suits a light page and a dark one.
    options.theme = nil
    return options
  }
}
