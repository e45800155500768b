import Books

/// The address of a book's page at Goodreads, Open Library or Amazon, which has the book's id in it.
///
/// "https://www.goodreads.com/book/show/6969.Emma" gives the Goodreads id 6969.
struct BookAddress {
  let identifier: Identifier

  /// The words of a heading such as "URL" or "Goodreads link". Under "Sequel", an address is another book's.
  private static let headingWords: Set<String> = wordSet(
    "url urls uri link links href web website page book goodreads gr amazon openlibrary open library")

  /// Nil for any other text.
  init?(_ text: String) {
    guard text.has("/"), !text.has(" ") else { return nil }
    let withoutScheme = text.cut(at: "://")?.after ?? text
    let parts = withoutScheme.pieces(between: "/?#")
    guard let host = parts.first?.lowercased().pieces(between: ".") else { return nil }
    let path = Array(parts.dropFirst())

    let found: Identifier?
    if host.contains("goodreads") {
      found = Self.goodreadsID(in: path)
    } else if host.contains("openlibrary") {
      found = Self.openLibraryID(in: withoutScheme)
    } else if host.contains("amazon") {
      found = Self.amazonID(in: path)
    } else {
      found = nil
    }
    guard let found else { return nil }
    identifier = found
  }

  /// Nil unless the cell's heading says that the address is the book's own.
  init?(in cell: Cell) {
    guard cell.text.has("/"), !cell.text.has(" ") else { return nil }
    let words = cell.heading.headingWordsWithNumbers
    guard words.allSatisfy(Self.headingWords.contains) else { return nil }
    self.init(cell.text)
  }

  private static func goodreadsID(in path: [String]) -> Identifier? {
    guard let show = path.firstIndex(of: "show"), show > 0, path[show - 1] == "book" else { return nil }
    guard let name = path.dropFirst(show + 1).first else { return nil }
    let digits = String(decoding: name.utf8.prefix(while: \.isDigit), as: UTF8.self)
    return digits.isEmpty ? nil : Identifier(.goodreads, digits)
  }

  private static func openLibraryID(in address: String) -> Identifier? {
    guard let key = OpenLibraryKey(address.pieces(between: "?#").first), let scheme = key.scheme else { return nil }
    return Identifier(scheme, key.id)
  }

  /// The ASIN of a printed book is its ISBN.
  private static func amazonID(in path: [String]) -> Identifier? {
    guard let mark = path.firstIndex(where: ["dp", "product", "ASIN"].contains) else { return nil }
    switch path.dropFirst(mark + 1).first.map(BookNumber.init) {
    case .asin(let asin): return Identifier(.asin, asin)
    case .isbn(let isbn): return Identifier(.isbn, isbn.description)
    case .rounded, .unreadable, nil: return nil
    }
  }
}
