import Books
import Catalog

/// A review or notes that a record of a merged book has, besides the text that the book shows.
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

  package func entry(_ number: Int) throws -> EntryListing {
    try library.reading { try EntryListing(of: library.entry(number), in: catalog) }
  }

  /// The reviews and notes of a merged book's records, besides those that won.
  package func otherTexts(of book: Book) throws -> [OtherText] {
    guard !book.otherReviews.isEmpty || !book.otherNotes.isEmpty else { return [] }
    let facts = try library.facts(ofBook: book.id)
    let rules = try catalog.sourceRules()

    func attribute(_ text: String, in field: Field) -> OtherText? {
      if let key = Self.record(withText: text, in: field, among: facts) {
        return OtherText(field: field, record: rules.shown(key), text: text)
      }
      guard let bestSource = book.sources.first else { return nil }
      return OtherText(field: field, record: bestSource, text: text)
    }

    let reviews = book.otherReviews.compactMap { attribute($0, in: .review) }
    let notes = book.otherNotes.compactMap { attribute($0, in: .notes) }
    return reviews + notes
  }

  /// The first record that has the text from its source or from an edit.
  private static func record(withText text: String, in field: Field, among facts: BookFacts) -> RecordKey? {
    let edit = Change.set(to: Edit(field, .text(text)))
    for (record, state) in zip(facts.records, facts.states) {
      let isImported = state.record[field]?.text == text
      let isEdited = record.changes.contains { $0.change == edit }
      if isImported || isEdited { return state.key }
    }
    return nil
  }

  package func statistics(matching filter: Filter, top: Int) throws -> Statistics {
    try library.reading { try catalog.statistics(matching: filter, top: top) }
  }

  /// The favourites, then each group with its own favourites first, then the books that are in no group.
  ///
  /// The last section has no name, and empty ones are left out. The filter's limit holds for each section.
  package func sections(by grouping: Grouping, matching filter: Filter) throws -> [(name: String?, bookIDs: [Int])] {
    try library.reading {
      var unlimited = filter
      unlimited.limit = nil
      var onlyFavorites = unlimited
      onlyFavorites.favorite = true

      let favorites = try catalog.bookIDs(matching: onlyFavorites)
      let groups = try catalog.groups(by: grouping, matching: unlimited)
      let grouped = Set(groups.flatMap(\.bookIDs))
      let ungrouped = try catalog.bookIDs(matching: unlimited).filter { !grouped.contains($0) }

      let favoriteIDs = Set(favorites)
      let limit = filter.limit ?? .max
      var sections: [(name: String?, bookIDs: [Int])] = []
      func addSection(named name: String?, _ ids: [Int]) {
        // A series keeps its own order.
        let ordered = grouping == .series ? ids : Self.moving(favoriteIDs, toFrontOf: ids)
        let shown = Array(ordered.prefix(limit))
        if !shown.isEmpty {
          sections.append((name, shown))
        }
      }

      addSection(named: "Favourites", favorites)
      for group in groups {
        addSection(named: group.name, group.bookIDs)
      }
      addSection(named: nil, ungrouped)
      return sections
    }
  }

  private static func moving(_ favorites: Set<Int>, toFrontOf ids: [Int]) -> [Int] {
    let front = ids.filter { favorites.contains($0) }
    let back = ids.filter { !favorites.contains($0) }
    return front + back
  }
}
