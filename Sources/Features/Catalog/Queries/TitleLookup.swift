import Books
import SQLite

/// A way to search the index for the words that a reader gave as a title.
private struct TitleSearch {
  /// Whole words of the title, then beginnings of its words, then beginnings of words in the title or the authors.
  static let narrowestFirst: [TitleSearch] = [
    TitleSearch(columns: "title", allowsPrefixes: false),
    TitleSearch(columns: "title", allowsPrefixes: true),
    TitleSearch(columns: "title authors", allowsPrefixes: true),
  ]

  let columns: String
  let allowsPrefixes: Bool
}

/// A book that a `TitleSearch` found.
private struct TitleMatch {
  let id: Int
  let sortTitle: String
  let title: String
}

extension Catalog {
  /// The books that the words could name, in the order of their titles.
  ///
  /// A whole title beats titles that only contain its words, so "Dune" does not also find "Dune Messiah".
  func bookIDs(titled text: String) throws -> [Int] {
    // A bare number that is no id must be a whole title, or a mistyped id would pick some other book.
    let isNumber = text.utf8.allSatisfy(\.isDigit)

    for search in TitleSearch.narrowestFirst {
      guard let query = SearchText.query(text, in: search.columns, prefixes: search.allowsPrefixes) else {
        // The text has no words that the index holds, as when it is all punctuation.
        return try database.integers("SELECT id FROM books WHERE title = ?", [text])
      }
      let found = try titleMatches(for: query)
      let wholeTitles = Self.matches(among: found, withWholeTitle: text)
      if !wholeTitles.isEmpty || isNumber { return Self.idsInTitleOrder(wholeTitles) }
      if !found.isEmpty { return Self.idsInTitleOrder(found) }
    }
    return []
  }

  private func titleMatches(for query: String) throws -> [TitleMatch] {
    let sql = "SELECT b.id, b.sort_title, b.title FROM book_search(?) s CROSS JOIN books b ON b.id = s.rowid"
    return try database.all(sql, [query]) { row in
      TitleMatch(id: row.int(0), sortTitle: row.text(1), title: row.text(2))
    }
  }

  /// The matches with exactly this title apart from case or, failing that, those whose title sorts as it does.
  private static func matches(among found: [TitleMatch], withWholeTitle text: String) -> [TitleMatch] {
    let sortTitle = TitleKey.sortKey(text)
    let sortingAlike = found.filter { $0.sortTitle == sortTitle }
    let exact = sortingAlike.filter { $0.title.caseFolded == text.caseFolded }
    return exact.isEmpty ? sortingAlike : exact
  }

  private static func idsInTitleOrder(_ matches: [TitleMatch]) -> [Int] {
    let sorted = matches.sorted { ($0.sortTitle, $0.id) < ($1.sortTitle, $1.id) }
    return sorted.map(\.id)
  }
}
