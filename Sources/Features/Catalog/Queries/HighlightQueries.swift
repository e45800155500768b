import Books
import SQLite

extension Catalog {
  /// The number that `v_highlights` gives each book's first highlight, by the book's id.
  package func firstHighlightNumbers() throws -> [Int: Int] {
    var numbers: [Int: Int] = [:]
    var next = 1
    try database.forEach("SELECT book_id, count(*) FROM highlights GROUP BY 1 ORDER BY 1", []) { row in
      numbers[row.int(0)] = next
      next += row.int(1)
    }
    return numbers
  }

  /// The book and the text of the highlight with this number.
  package func highlight(numbered number: Int) throws -> (book: Int, text: String)? {
    let sql = "SELECT book_id, text FROM highlights ORDER BY book_id, position LIMIT 1 OFFSET ?"
    return try database.all(sql, [number - 1]) { (book: $0.int(0), text: $0.text(1)) }.first
  }

  /// The books with a highlight that has all the words, as far as the audience may see it.
  func books(withHighlightOf words: String, for audience: Audience) throws -> Set<Int> {
    guard audience.seesHighlights else { return [] }
    let search = HighlightSearch(words, includesNotes: audience.seesNotesOnHighlights)

    var books: Set<Int> = []
    try database.forEach("SELECT book_id, text, note FROM highlights", []) { row in
      guard !books.contains(row.int(0)) else { return }
      if search.matches(Highlight(text: row.text(1), note: row.optionalText(2))) {
        books.insert(row.int(0))
      }
    }
    return books
  }
}

/// Finds words in a highlight by the rules of the full-text index.
///
/// Highlights are not in that index, since it serves the outputs for others too, and a match would give them away.
package struct HighlightSearch {
  private let patterns: [String]
  private let includesNotes: Bool

  package init(_ words: String, includesNotes: Bool) {
    patterns = SearchText.patterns(words)
    self.includesNotes = includesNotes
  }

  package func matches(_ highlight: Highlight) -> Bool {
    guard !patterns.isEmpty else { return false }

    let note = includesNotes ? highlight.note ?? "" : ""
    let words = " \(SearchText.indexed(highlight.text + " " + note)) "
    return patterns.allSatisfy(words.includes(text:))
  }
}
