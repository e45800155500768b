import Books
import Platform

/// A static site: what all its pages need to know. Paths are relative to the site's folder.
package struct Gallery: Sendable {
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
    package let id: Int
    package let title: String
    let byline: String?
    let rating: Rating?
    let series: [SeriesPlace]

    package init(_ shown: ShownBook) {
      let book = shown.book
      (id, rating, series) = (book.id, book.rating, book.series)
      (title, byline) = (book.displayTitle.shortened(to: 200), book.byline?.shortened(to: 100))
    }
  }

  /// Where a book's cover lies in a collage, in the picture's pixels.
  package struct Tile: Sendable {
    let row: Row
    let x, y, width, height: Int

    package init(row: Row, x: Int, y: Int, width: Int, height: Int) {
      (self.row, self.x, self.y, self.width, self.height) = (row, x, y, width, height)
    }
  }

  /// A tag, a year, a series or another group of books, with a page of its own.
  package struct Shelf: Sendable {
    package var name: String
    package var page: String
    package var books: [Int]
    var count: Int { books.count }
    /// A small picture of it.
    package var preview: Image?

    package init(name: String, page: String, books: [Int], preview: Image? = nil) {
      self.name = name.shortened(to: 200)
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
  /// The name of each book's page, by the book's id.
  package var addresses: [Int: String] = [:]
  /// By the book's id. Any other book gets a cover drawn by the style sheet.
  package var covers: [Int: Image] = [:]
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

  /// The paths of a list's pages. No shelf's name has a dot, so a later page never takes another's.
  static func paths(ofList first: String, count: Int) -> [String] {
    [first]
      + stride(from: 2, through: (count + rowsAPage - 1) / rowsAPage, by: 1).map {
        "\(first.dropLast(5)).page-\($0).html"
      }
  }

  /// With the limits on a row's text, this keeps every page under 500 KB.
  package static let rowsAPage: Int = 120

  /// Nil without a `baseURL`.
  func publicAddress(of path: String) -> String? {
    baseURL.map { $0.address + ($0.address.hasSuffix("/") ? "" : "/") + path.percentEncoded(keeping: "/") }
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

  var title: String { plural.prefix(1).uppercased() + plural.dropFirst() }
  package var plural: String { self == .status ? "statuses" : self == .series ? rawValue : rawValue + "s" }
}
