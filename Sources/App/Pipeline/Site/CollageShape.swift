import Collage
import Exporters
import Imaging

/// The size of one kind of collage in a gallery, and how many books it shows.
struct CollageShape: Sendable {
  /// A shelf's card on the front page, and its link preview.
  static let preview: CollageShape = CollageShape(suffix: ".small", size: PixelSize(width: 640, height: 480), books: 8)
  /// The front page's link preview.
  static let banner: CollageShape = CollageShape(suffix: "", size: PixelSize(width: 1200, height: 630), books: 30)

  /// With more covers than this, a finger could not tell them apart on a phone.
  private static let mostBooksOnShelfPage: Int = 72

  /// What follows the stem in the file's name.
  let suffix: String
  let size: PixelSize
  let books: Int
  /// A link preview has to be a JPEG.
  var format: PictureFormat = .lightJPEG

  /// The collage on a shelf's own page, which is as tall as its rows of covers. 20 books get 3 rows, and 72 get 6.
  ///
  /// JPEG blurs the small lettering of designed covers, so those get a larger WebP of the same weight. Real covers look
  /// no better in it, and it takes far longer to make.
  static func shelfPage(books: Int, isMostlyDesigned: Bool) -> CollageShape {
    let shownCount = max(1, min(books, mostBooksOnShelfPage))
    let width = isMostlyDesigned ? 1600.0 : 1280.0
    let ratioOfColumnsToRows = 2.2
    let coverHeightPerWidth = 1.5
    let tallestCover = 0.4 * width
    let margins = 40

    let rows = max(1, (Double(shownCount) / ratioOfColumnsToRows).squareRoot().rounded())
    let columns = Double(shownCount) / rows
    let coverHeight = min(tallestCover, coverHeightPerWidth * width / columns)

    let size = PixelSize(width: Int(width), height: Int(rows * coverHeight) + margins)
    return CollageShape(suffix: "", size: size, books: shownCount, format: isMostlyDesigned ? .webP : .lightJPEG)
  }

  func path(stem: String) -> String { "collages/\(stem)\(suffix).\(format.fileExtension)" }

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
