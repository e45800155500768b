import Books
import Catalog
import Matching
import Reconcile

package final class BookAdder: Stage {
  /// Adds a book by hand. One that is already there is refused, unless `force` keeps the two apart for good.
  package func add(_ revision: Revision, force: Bool) throws -> Book {
    var record = Record()
    record.added = .today
    var rest = revision
    // What names the book goes into its record, where dedupe sees it. The rest are edits, which imports leave alone.
    for edit in revision.edits where Self.naming.has(edit.field) { edit.apply(to: &record) }
    rest.edits.removeAll { Self.naming.has($0.field) && $0.field != .identifiers }

    return try catalog.write(.small) {
      let twins = try twins(of: record)
      if !force, let twin = twins.first { throw try refusal(for: twin) }
      let changes = try BookEditor(library).changes(for: rest, to: Book(id: 0))
      var id = 0
      try library.record(.edit) { entry in
        id = try entry.add(record, as: try unusedKey(for: record))
        for change in changes { try entry.add(change, toRecords: [id]) }
        if !twins.isEmpty {
          try entry.add(.keepApart(count: 1), toRecords: [id] + twins.flatMap(catalog.records(ofBook:)))
        }
        entry.summary = "Added \(Book(id: id, title: record.title).historyName)"
      }
      return try library.book(named: String(id))
    }
  }

  private static let naming: FieldSet = FieldSet(fields: [.title, .contributors, .isbn, .year, .series, .identifiers])

  /// The books, shown or deleted, that have the record's ISBN or that dedupe would take for the same.
  private func twins(of record: Record) throws -> [Int] {
    let sameISBN = try record.edition.isbn.map { try catalog.bookIDs(with: Identifier(.isbn, $0.description)) } ?? []
    let new = RecordKey(source: "", id: "")
    var candidates = [Candidate(key: new, record: record)]
    var bookOfKey: [RecordKey: Int] = [:]
    let (reader, renames) = (
      FactReader(catalog), try AuthorRenames(catalog.catalogChanges(), aliases: catalog.authorAliases())
    )
    for book in try namesakes(of: record) {
      for facts in try reader.facts(ofBook: book) {
        var known = RecordState(facts).record
        for case .set(let edit) in facts.changes.map(\.change) where Self.naming.has(edit.field) {
          edit.apply(to: &known)
        }
        candidates.append(Candidate(key: facts.key, record: renames.added(to: known)))
        bookOfKey[facts.key] = book
      }
    }
    let clusters = Deduplication(candidates).clusters.map { [$0.first] + $0.members.map(\.key) }
    let matched = Set(clusters.first { $0.contains(new) }?.compactMap { bookOfKey[$0] } ?? [])
    return sameISBN + matched.subtracting(sameISBN).sorted()
  }

  /// Books worth comparing with the record: those that have the main words of its title.
  private func namesakes(of record: Record) throws -> [Int] {
    guard let title = record.title, let words = BookProfile(record).title?.mainWords else { return [] }
    // Numbers are spelled in many ways, so they are searched for only in a title that has nothing else.
    let telling = words.filter { !$0.isDigits && title.folded.contains($0) }
    let main = telling.isEmpty ? title.folded.pieces(between: " ") : telling
    let deleted = try catalog.deletedBooks().filter { book in main.allSatisfy(book.title.folded.contains) }
    var filter = Filter()
    filter.search = main.joined(separator: " ")
    var shown = try catalog.bookIDs(named: title).prefix(500) + catalog.bookIDs(matching: filter).prefix(500)
    // A common title has more namesakes than that, and then the author's name picks out the likeliest.
    filter.author = SearchTerms(title: title, by: record.contributors)?.surname
    if filter.author != nil { shown += try catalog.bookIDs(matching: filter) }
    return Set(shown + deleted.map(\.id)).sorted()
  }

  private func refusal(for id: Int) throws -> StageError {
    if let book = try library.books([id]).first {
      return StageError(
        "\(book.historyName) is already there. Change it with `shelfie edit \(id)`, or add a second one with --force")
    }
    let book = try catalog.deletedBooks().first { $0.id == id }
    let state = book?.hasLeft == true ? "has left its source" : "was deleted"
    return StageError(
      "\(book?.title ?? "") is already there, but \(state). Bring it back with `shelfie restore \(id)`, or add it anew with --force"
    )
  }

  /// The reader's own id where there is one. A record that was ever used is never used again.
  private func unusedKey(for record: Record) throws -> RecordKey {
    let key = RecordKey(source: SourceRank.manualSource, id: record.ownID ?? record.edition.isbn?.description ?? "")
    guard try key.id.isEmpty || catalog.recordID(of: key) != nil else { return key }
    return RecordKey(source: key.source, id: String(UInt64.random(in: 1 << 58..<1 << 62), radix: 36))
  }
}
