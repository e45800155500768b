import Books
import Catalog
import Reconcile

/// Recognizes a book that the reader deleted when another source brings it again.
struct DeletedBookIndex: Sendable {
  /// A record of a deleted book.
  private struct Entry {
    let record: Int
    let title: String?
  }

  /// The records of all deleted books.
  private(set) var records: Set<Int> = []
  private var byIdentifier: [Identifier: Entry] = [:]
  private var byName: [String: Int] = [:]

  init(_ catalog: Catalog) throws {
    let reader = FactReader(catalog)
    for book in try catalog.deletedBooks() where !book.hasLeft {
      for id in try catalog.records(ofBook: book.id) {
        let record = RecordState(try reader.facts(of: id)).record
        add(record, id: id)
      }
    }
  }

  private mutating func add(_ record: Record, id: Int) {
    records.insert(id)
    for identifier in record.allIdentifiers where identifier.scheme != .own {
      byIdentifier[identifier] = Entry(record: id, title: record.title)
    }
    if let name = Self.name(of: record) {
      byName[name] = id
    }
  }

  /// Returns a record of the deleted book, if this is plainly the same one. Dedupe finds the less obvious matches.
  func match(_ record: borrowing Record) -> Int? {
    guard !records.isEmpty else { return nil }

    for identifier in record.allIdentifiers {
      if let found = byIdentifier[identifier], !TitleKey.clearlyDiffer(found.title, record.title) {
        return found.record
      }
    }
    guard let name = Self.name(of: record) else { return nil }
    return byName[name]
  }

  /// The title, the first author and the number in the series, as one key. Nil if the title or the author is missing.
  private static func name(of record: Record) -> String? {
    guard let title = record.title, let author = record.contributors.first?.name, !author.isEmpty else { return nil }
    let volume = record.series.first?.number ?? "1"
    return [title.caseFolded, PersonName.key(author), volume].joined(separator: "\n")
  }
}
