import Books
import Catalog
import Matching
import Reconcile

/// Adds a book by hand, as a record of the manual source.
///
/// In `add --title Emma --author "Jane Austen" --rating 4`, the title and the author identify the book. They go into
/// its record, where dedupe sees them. The rating becomes an edit, which later imports leave alone. If the catalog has
/// a book that dedupe would take for the same, the new one is refused.
package final class BookAdder: Stage {
  /// The fields that identify a book.
  private static let identifyingFields: FieldSet = FieldSet(
    fields: [.title, .contributors, .isbn, .year, .series, .identifiers])
  /// How many books each search by title alone may bring for comparison.
  private static let mostSearchResults: Int = 500
  /// Every number in this range has twelve digits in base 36.
  private static let randomIDRange: Range<UInt64> = (1 << 58)..<(1 << 62)

  /// Refuses a book that is already there, unless `force` is set, which keeps the two apart for good.
  package func add(_ revision: Revision, force: Bool) throws -> Book {
    var record = Record()
    record.added = .today
    for edit in revision.edits where Self.identifyingFields.has(edit.field) {
      edit.apply(to: &record)
    }

    // The reader's own id stays an edit as well, so that it is checked like one.
    var remaining = revision
    remaining.edits.removeAll { Self.identifyingFields.has($0.field) && $0.field != .identifiers }

    return try catalog.write(.small) {
      let duplicates = try duplicates(of: record)
      if !force, let duplicate = duplicates.first { throw try refusal(for: duplicate) }
      // The book has no id yet, and no stored book has 0.
      let emptyBook = Book(id: 0)
      let changes = try BookEditor(library).changes(for: remaining, to: emptyBook)

      var id = 0
      try library.record(.edit) { entry in
        id = try entry.add(record, as: try unusedKey(for: record))
        for change in changes {
          try entry.add(change, toRecords: [id])
        }
        if !duplicates.isEmpty {
          let duplicateRecords = try duplicates.flatMap(catalog.records(ofBook:))
          // The first record that is named, the new one, is kept apart from the rest.
          try entry.add(.keepApart(count: 1), toRecords: [id] + duplicateRecords)
        }
        entry.summary = "Added \(Book(id: id, title: record.title).historyName)"
      }
      return try library.book(named: String(id))
    }
  }

  /// The books that have the record's ISBN, and then those, shown or deleted, that dedupe would take for the same.
  private func duplicates(of record: Record) throws -> [Int] {
    var sameISBN: [Int] = []
    if let isbn = record.edition.isbn {
      sameISBN = try catalog.bookIDs(with: Identifier(.isbn, isbn.description))
    }
    let matched = try booksMatchedByDedupe(with: record)
    return sameISBN + matched.subtracting(sameISBN).sorted()
  }

  /// Runs dedupe on the record and the books of similar titles, and returns the books that end up in its cluster.
  private func booksMatchedByDedupe(with record: Record) throws -> Set<Int> {
    let reader = FactReader(catalog)
    let renames = try AuthorRenames(catalog.catalogChanges(), aliases: catalog.authorAliases())

    // The new record has no key yet, and no stored record has this one.
    let newKey = RecordKey(source: "", id: "")
    var candidates = [Candidate(key: newKey, record: record)]
    var bookOfKey: [RecordKey: Int] = [:]
    for book in try booksWithSimilarTitle(to: record) {
      for facts in try reader.facts(ofBook: book) {
        var edited = RecordState(facts).record
        for recorded in facts.changes {
          guard case .set(let edit) = recorded.change, Self.identifyingFields.has(edit.field) else { continue }
          edit.apply(to: &edited)
        }
        candidates.append(Candidate(key: facts.key, record: renames.added(to: edited)))
        bookOfKey[facts.key] = book
      }
    }

    for cluster in Deduplication(candidates).clusters {
      let keys = [cluster.first] + cluster.members.map(\.key)
      if keys.contains(newKey) { return Set(keys.compactMap { bookOfKey[$0] }) }
    }
    return []
  }

  /// The books, shown or deleted, that have the main words of the record's title.
  private func booksWithSimilarTitle(to record: Record) throws -> [Int] {
    guard let title = record.title, let mainWords = BookProfile(record).title?.mainWords else { return [] }

    // Numbers are spelled in many ways, so they are searched for only in a title that has nothing else.
    var words = mainWords.filter { !$0.isDigits && title.folded.contains($0) }
    if words.isEmpty {
      words = title.folded.pieces(between: " ")
    }

    let deleted = try catalog.deletedBooks().filter { book in words.allSatisfy(book.title.folded.contains) }
    var found = Set(deleted.map(\.id))

    var filter = Filter()
    filter.search = words.joined(separator: " ")
    found.formUnion(try catalog.bookIDs(named: title).prefix(Self.mostSearchResults))
    found.formUnion(try catalog.bookIDs(matching: filter).prefix(Self.mostSearchResults))

    // A common title has more books than that, and then the author's name picks out the likeliest.
    if let surname = SearchTerms(title: title, by: record.contributors)?.surname {
      filter.author = surname
      found.formUnion(try catalog.bookIDs(matching: filter))
    }
    return found.sorted()
  }

  private func refusal(for id: Int) throws -> StageError {
    if let book = try library.books([id]).first {
      return StageError(
        "\(book.historyName) is already there. Change it with `shelfie edit \(id)`, or add a second one with --force")
    }

    let deleted = try catalog.deletedBooks().first { $0.id == id }
    let title = deleted?.title ?? ""
    let state = deleted?.hasLeft == true ? "has left its source" : "was deleted"
    return StageError(
      "\(title) is already there, but \(state). Bring it back with `shelfie restore \(id)`, or add it anew with --force"
    )
  }

  /// The key has the reader's own id or else the ISBN. With neither, or if that key was ever used, it has a random id.
  private func unusedKey(for record: Record) throws -> RecordKey {
    let preferredID = record.ownID ?? record.edition.isbn?.description ?? ""
    let preferred = RecordKey(source: SourceKind.manual.name, id: preferredID)
    if !preferredID.isEmpty, try catalog.recordID(of: preferred) == nil { return preferred }

    let randomID = String(UInt64.random(in: Self.randomIDRange), radix: 36)
    return RecordKey(source: SourceKind.manual.name, id: randomID)
  }
}
