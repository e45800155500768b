import Books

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

  /// Where a book's cover lies in a collage, in the picture's pixels.
  package struct Tile: Sendable {
    let book: Int
    let label: String
    let x, y, width, height: Int

    package init(book: Book, x: Int, y: Int, width: Int, height: Int) {
      self.book = book.id
      label = book.byline.map { "\(book.displayTitle), by \($0)" } ?? book.displayTitle
      (self.x, self.y, self.width, self.height) = (x, y, width, height)
    }
  }

  /// A tag, or another group of books, with a page of its own.
  package struct ShelfCard: Sendable {
    package var name: String
    package var page: String
    package var count: Int
    /// A small collage of its best books.
    package var preview: Image

    package init(name: String, page: String, count: Int, preview: Image) {
      self.name = name
      self.page = page
      self.count = count
      self.preview = preview
    }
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
  package var includesNotes: Bool
  /// By the book's id. Any other book gets a cover drawn by the style sheet.
  package var covers: [Int: Image] = [:]
  /// Each shelf's page, by the shelf's name.
  package var shelfPages: [String: String] = [:]

  package init(title: String, grouping: Grouping = .tag, baseURL: WebLink? = nil, includesNotes: Bool = false) {
    self.title = title
    self.grouping = grouping
    self.baseURL = baseURL
    self.includesNotes = includesNotes
  }

  package static func path(ofBook id: Int) -> String { "books/\(id).html" }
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

  package var plural: String { self == .status ? "statuses" : self == .series ? rawValue : rawValue + "s" }
}
