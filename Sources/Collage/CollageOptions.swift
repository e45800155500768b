import Imaging

/// How a collage looks and which of its books it shows.
package struct CollageOptions: Sendable {
  package enum Layout: String, CaseIterable, Sendable { case rows, grid, mosaic, shelf }
  package enum Theme: String, CaseIterable, Sendable { case light, dark, covers }

  package enum Order: Sendable {
    /// Pages hold the best books first.
    case best
    /// Pages follow the order in which the books are given.
    case given
    /// As `best`, with each page's covers sorted by colour.
    case color
  }

  package enum Selection: Sendable {
    /// Counted from 1.
    case page(Int)
    case random(seed: UInt64)
  }

  package static let sizePresets: KeyValuePairs<String, PixelSize> = [
    "square": square,
    "portrait": PixelSize(width: 1080, height: 1350),
    "story": PixelSize(width: 1080, height: 1920),
    "banner": PixelSize(width: 1500, height: 500),
    "link": PixelSize(width: 1200, height: 630),
  ]
  static let square: PixelSize = PixelSize(width: 1080, height: 1080)

  package var layout: Layout = .rows
  /// Square when there is neither a size nor a cell.
  package var size: PixelSize?
  /// The size of each cover in a grid. The canvas then follows from the cells, and `layout` and `size` are not used.
  package var cell: PixelSize?
  package var columns: Int?
  package var gap: Int?
  package var showsTitle: Bool = true
  package var showsStars: Bool = false
  package var theme: Theme = .light
  package var order: Order = .best
  package var selection: Selection = .page(1)
  /// With none, as many as look good.
  package var booksPerPage: Int?
  package var maxBytes: Int?

  package init() {}

  package var seed: UInt64? {
    guard case .random(let seed) = selection else { return nil }
    return seed
  }
}
