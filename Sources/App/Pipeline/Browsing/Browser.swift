import Books
import Catalog

/// A change, and the book that it was made to unless it was made to the whole catalog.
package struct ListedChange: Sendable {
  package let change: Change
  package let book: Int?
  package let title: String?
}

package struct OtherText: Sendable {
  /// The review or the notes.
  package let field: Field
  package let record: RecordKey
  package let text: String
}

/// What the commands that only show something ask for, beyond the books themselves.
package final class Browser: Stage {
  /// The entries that concern one book, oldest first.
  package func history(ofBook name: String) throws -> [JournalEntry] {
    try library.reading {
      let numbers = try catalog.entryNumbers(touchingBook: library.book(named: name).id)
      return try library.history().filter { numbers.contains($0.number) }
    }
  }

  package func entry(_ number: Int) throws -> (entry: JournalEntry, changes: [ListedChange]) {
    try library.reading {
      let entry = try library.entry(number)
      let changed = try catalog.books(changedByEntry: number)
      var titles: [Int: String] = [:]
      for book in try catalog.deletedBooks() { titles[book.id] = book.title }
      for book in try library.books(Set(changed.values).sorted()) { titles[book.id] = book.displayTitle }
      let changes = try catalog.changes(ofEntry: number).map { recorded in
        let book = changed[recorded.sequence]
        return ListedChange(change: recorded.change, book: book, title: book.flatMap { titles[$0] })
      }
      return (entry, changes)
    }
  }

  /// The reviews and notes of a merged book's records, besides those that won.
  package func otherTexts(of book: Book) throws -> [OtherText] {
    guard !book.otherReviews.isEmpty || !book.otherNotes.isEmpty else { return [] }
    let facts = try library.facts(ofBook: book.id)
    let rules = try catalog.sourceRules()
    return [(Field.review, book.otherReviews), (.notes, book.otherNotes)].flatMap { field, texts in
      texts.compactMap { text in
        let origin = zip(facts.records, facts.states).first { record, state in
          state.record[field]?.text == text
            || record.changes.contains { $0.change == .set(to: Edit(field, .text(text))) }
        }
        return (origin.map { rules.shown($0.1.key) } ?? book.sources.first).map {
          OtherText(field: field, record: $0, text: text)
        }
      }
    }
  }

  package func statistics(matching filter: Filter, top: Int) throws -> Statistics {
    try library.reading { try catalog.statistics(matching: filter, top: top) }
  }

  /// The favourites, then each group with its own favourites first, then the books that are in no group.
  ///
  /// The last has no name. The filter's limit holds for each group.
  package func sections(by grouping: Grouping, matching filter: Filter) throws -> [(name: String?, bookIDs: [Int])] {
    try library.reading {
      var whole = filter
      whole.limit = nil
      var loved = whole
      loved.favorite = true
      let favorites = try catalog.bookIDs(matching: loved)
      let groups = try catalog.groups(by: grouping, matching: whole)
      let (grouped, isFavorite) = (Set(groups.flatMap(\.bookIDs)), Set(favorites).contains as (Int) -> Bool)
      let rest = try catalog.bookIDs(matching: whole).filter { !grouped.contains($0) }
      let sections: [(String?, [Int])] =
        [("Favourites", favorites)] + groups.map { ($0.name, $0.bookIDs) } + [(nil, rest)]
      return sections.map { name, ids in
        let ordered = grouping == .series ? ids : ids.filter(isFavorite) + ids.filter { !isFavorite($0) }
        return (name, Array(ordered.prefix(filter.limit ?? .max)))
      }.filter { !$0.1.isEmpty }
    }
  }
}
