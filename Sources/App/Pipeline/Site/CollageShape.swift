import Collage
import Imaging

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
