import Books
import Platform

/// A static site: what all its pages need to know. Paths are relative to the site's folder.
///
/// The caller fills in the addresses, covers and shelves, and then asks for the pages one by one:
///
///     index.html               `FrontPage`, above the list of all books
///     index.page-2.html        the next page of that `BookList`
///     tags.html                `directory(of:by:_:)`
///     tags/greek.html          `list(for:series:year:collage:)`
///     books/k3x9qa7b2m.html    `page(for:)`
///     feed.xml                 `feed(of:keys:)`
package struct Gallery: Sendable {
  /// A picture among the files of the site, and its size in pixels.
  package struct Image: Hashable, Sendable {
    package var path: String
    package var width: Int
    package var height: Int

    package init(path: String, width: Int, height: Int) {
      self.path = path
      self.width = width
      self.height = height
    }
  }

  /// What a list shows of a book. It is small, so that all of a large catalog's can be held at once.
  package struct Row: Sendable {
    static let longestTitle: Int = 200
    private static let longestByline: Int = 100

    package let id: Int
    package let title: String
    let byline: String?
    let rating: Rating?
    let series: [SeriesPlace]

    package init(_ shown: ShownBook) {
      let book = shown.book
      id = book.id
      title = book.displayTitle.shortened(to: Self.longestTitle)
      byline = book.byline?.shortened(to: Self.longestByline)
      rating = book.rating
      series = book.series
    }
  }

  /// Where a book's cover lies in a collage, in the picture's pixels.
  package struct Tile: Sendable {
    let row: Row
    let x: Int
    let y: Int
    let width: Int
    let height: Int

    package init(row: Row, x: Int, y: Int, width: Int, height: Int) {
      self.row = row
      self.x = x
      self.y = y
      self.width = width
      self.height = height
    }
  }

  /// A tag, a year, a series or another group of books, with a page of its own.
  package struct Shelf: Sendable {
    private static let longestName: Int = 200

    package var name: String
    /// The path of its first page.
    package var page: String
    /// The ids of its books.
    package var books: [Int]
    var count: Int { books.count }
    /// A small picture of it.
    package var preview: Image?

    package init(name: String, page: String, books: [Int], preview: Image? = nil) {
      self.name = name.shortened(to: Self.longestName)
      self.page = page
      self.books = books
      self.preview = preview
    }
  }

  /// A page or a script, with the ids of the books that it shows or counts.
  package struct File {
    package let path: String
    package let bytes: [UInt8]
    package let books: [Int]
  }

  package static let indexPath: String = "index.html"
  package static let assets: [(path: String, bytes: [UInt8])] = [
    ("assets/site.css", PackageResources.site_css),
    ("assets/site.js", PackageResources.site_js),
    ("assets/icon.svg", PackageResources.icon_svg),
  ]

  package var title: String
  /// What the shelves are.
  package var grouping: Grouping
  /// Where the site will be published. Link previews need whole addresses.
  package var baseURL: WebLink?
  /// The name of each book's page, such as "k3x9qa7b2m", by the book's id. That name is called the book's address.
  package var addresses: [Int: String] = [:]
  /// By the book's id. Any other book gets a cover drawn by the style sheet.
  package var covers: [Int: Image] = [:]
  /// The link preview of a book that has no cover.
  package var banner: Image?
  /// Each shelf's page, by its kind and its name.
  package var shelfPages: [Grouping: [String: String]] = [:]
  /// How many files the search index has.
  package var searchParts: Int = 0

  package init(title: String, grouping: Grouping = .tag, baseURL: WebLink? = nil) {
    self.title = title
    self.grouping = grouping
    self.baseURL = baseURL
  }

  func address(ofBook id: Int) -> String { addresses[id] ?? String(id) }
  package func path(ofBook id: Int) -> String { Self.path(ofAddress: address(ofBook: id)) }
  package static func path(ofAddress address: String) -> String { "books/\(address).html" }
  package static func path(ofAll grouping: Grouping) -> String { grouping.plural + ".html" }

  /// The paths of the pages of a list of `count` items: "index.html", "index.page-2.html" and so on. No shelf's name
  /// has a dot, so a later page never takes the path of another shelf.
  package static func paths(ofList first: String, count: Int) -> [String] {
    let pageCount = (count + rowsPerPage - 1) / rowsPerPage
    let stem = first.dropLast(".html".count)
    let later = stride(from: 2, through: pageCount, by: 1).map { number in "\(stem).page-\(number).html" }
    return [first] + later
  }

  /// The items of a list that one of its pages shows. The first page has the index 0.
  static func items<Item>(_ items: [Item], onPage index: Int) -> ArraySlice<Item> {
    items.dropFirst(index * rowsPerPage).prefix(rowsPerPage)
  }

  /// With the limits on a row's text, this keeps every page under 500 KB.
  package static let rowsPerPage: Int = 120

  /// The whole address at which a file will be published. Nil without a `baseURL`.
  func publicAddress(of path: String) -> String? {
    guard var folder = baseURL?.address else { return nil }
    if !folder.hasSuffix("/") {
      folder += "/"
    }
    return folder + path.percentEncoded(keeping: "/")
  }
}

extension Grouping {
  /// A group's name as a heading.
  package func heading(for name: String) -> String {
    switch self {
    case .status: Status(rawValue: name)?.label ?? name
    case .month: PartialDate(name)?.label ?? name
    default: name
    }
  }

  /// The heading above all groups of this kind, such as "Tags".
  var title: String { plural.withInitialCapital }

  /// "1 tag" or "12 tags".
  func counting(_ count: Int) -> String { count.counting(rawValue, plural: plural) }

  package var plural: String {
    switch self {
    case .status: "statuses"
    case .series: rawValue
    default: rawValue + "s"
    }
  }
}
