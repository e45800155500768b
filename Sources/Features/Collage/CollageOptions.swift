import Imaging

/// How a collage looks and which of its books it shows.
package struct CollageOptions: Sendable {
  /// The ways to arrange the books. The type that `kind` names says what each looks like.
  package enum Layout: String, CaseIterable, Sendable {
    case rows, grid, mosaic, shelf, spines, wall, tiers, calendar, ranked

    /// The type that draws it.
    var kind: any PictureLayout.Type {
      switch self {
      case .rows, .grid, .mosaic, .shelf: BlockLayout.self
      case .spines: SpinesLayout.self
      case .wall: WallLayout.self
      case .tiers: TiersLayout.self
      case .calendar: CalendarLayout.self
      case .ranked: RankedLayout.self
      }
    }

    /// Whether it sets covers in one block under a heading.
    package var isBlock: Bool { kind == BlockLayout.self }
  }

  /// How the books are divided into pages, and ordered within a page.
  package enum Order: Sendable {
    /// Pages hold the best books first.
    case best
    /// As `best`, and each page keeps the order of the books, which is that of their reading.
    case dated
    /// Pages follow the order in which the books are given.
    case given
    /// As `best`, with each page's covers sorted by colour.
    case color
  }

  /// Which of the group's books the picture shows.
  package enum Selection: Sendable {
    /// Counted from 1.
    case page(Int)
    case random(seed: UInt64)
  }

  package static let sizePresets: KeyValuePairs<String, PixelSize> = [
    "square": square,
    "portrait": portrait,
    "story": story,
    "banner": PixelSize(width: 1500, height: 500),
    "link": PixelSize(width: 1200, height: 630),
    "a4": a4,
    "letter": letter,
  ]
  /// The sizes of paper are for this many dots per inch.
  static let dotsPerInchOfPaper: Int = 300
  static let a4: PixelSize = PixelSize(width: 2480, height: 3508)
  static let letter: PixelSize = PixelSize(width: 2550, height: 3300)
  static let square: PixelSize = PixelSize(width: 1080, height: 1080)
  package static let portrait: PixelSize = PixelSize(width: 1080, height: 1350)
  package static let story: PixelSize = PixelSize(width: 1080, height: 1920)

  package var layout: Layout = .rows
  /// Square when there is neither a size nor a cell.
  package var size: PixelSize?
  /// The size of each cover in a grid. The canvas then follows from the cells, and `layout` and `size` are not used.
  package var cell: PixelSize?
  package var columns: Int?
  /// The pixels between covers.
  package var gap: Int?
  package var showsTitle: Bool = true
  package var showsStars: Bool = false
  /// Title and author under each cover.
  package var showsCaptions: Bool = false
  /// The opening of the review, on the card of a single book.
  package var showsQuote: Bool = false
  package var weekStartsOnSunday: Bool = false
  /// The names of the tiers, from five stars down.
  package var labels: [String] = []
  /// If nil, the theme is chosen to match the best book's cover.
  package var theme: Theme? = .light
  /// Whether the card of a single book takes its cover's colours, whatever `theme` is.
  package var colorsSingleCard: Bool = true
  package var background: Color?
  package var order: Order = .best
  package var selection: Selection = .page(1)
  /// If nil, a page holds as many books as look good.
  package var booksPerPage: Int?
  package var maxBytes: Int?

  package init() {}

  var format: Format { Format(size ?? Self.square) }

  /// Whether a few books may use `LooseLayout`, and a single one `SingleCard`. That needs a title, and no option that
  /// asks for exact places.
  var allowsLooseLayout: Bool { showsTitle && !isPlain && gap == nil && columns == nil }

  /// Whether covers keep their own pixels: no round corners, hinge or new order.
  var isPlain: Bool { cell != nil || gap == 0 }

  /// Nil unless the page is a random one.
  package var seed: UInt64? {
    guard case .random(let seed) = selection else { return nil }
    return seed
  }

  /// Nil for a random page.
  package var pageNumber: Int? {
    guard case .page(let number) = selection else { return nil }
    return number
  }
}
