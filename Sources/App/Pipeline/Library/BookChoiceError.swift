import Books
import Catalog

/// The reader's words did not lead to exactly one book.
package enum BookChoiceError: Error, CustomStringConvertible {
  case none(words: String)
  case notAnID(text: String, line: Int)
  case deleted(DeletedBook)
  /// `shown` holds the first few of `count` books.
  case several(words: String, shown: [Book], count: Int)

  package var description: String {
    switch self {
    case .none(let words):
      return "no book matches \"\(words)\". Give an id, an ISBN or words of a title; `shelfie list --search` finds more"
    case .notAnID(let text, let line):
      return "standard input, line \(line): '\(text.prefix(40))' is not the id of a book; "
        + "`shelfie list --ids` prints ids"
    case .deleted(let book):
      let state = book.hasLeft ? "has left its source" : "is deleted"
      return "book \(book.id), \(book.title), \(state). `shelfie restore \(book.id)` brings it back"
    case .several(let words, let shown, let count):
      var lines = ["\(count) books match \"\(words)\"; name one by its id:"]
      lines += shown.map(Self.line(for:))
      if count > shown.count {
        lines.append("  and \(count - shown.count) more")
      }
      return lines.joined(separator: "\n")
    }
  }

  private static func line(for book: Book) -> String {
    var line = "  \(book.id)  \(book.displayTitle)"
    if let author = book.authors.first {
      line += ", by \(author)"
    }
    return line
  }
}
