import Books
import Catalog
import Reconcile

/// Recognizes a book that the reader deleted when another source brings it again.
struct DeletedBookIndex: Sendable {
  private(set) var records: Set<Int> = []
  private var byIdentifier: [Identifier: (record: Int, title: String?)] = [:]
  private var byName: [String: Int] = [:]

  init(_ catalog: Catalog) throws {
    let reader = FactReader(catalog)
    for book in try catalog.deletedBooks() where !book.hasLeft {
      for id in try catalog.records(ofBook: book.id) {
        let record = RecordState(try reader.facts(of: id)).record
        records.insert(id)
        for identifier in record.allIdentifiers where identifier.scheme != .own {
          byIdentifier[identifier] = (id, record.title)
        }
        if let name = Self.name(of: record) { byName[name] = id }
      }
    }
  }

  /// A record of the deleted book, if this is plainly the same one. Dedupe finds the rest.
  func match(_ record: borrowing Record) -> Int? {
    guard !records.isEmpty else { return nil }
    for identifier in record.allIdentifiers {
      if let found = byIdentifier[identifier], !TitleKey.clearlyDiffer(found.title, record.title) {
        return found.record
      }
    }
    return Self.name(of: record).flatMap { byName[$0] }
  }

  private static func name(of record: Record) -> String? {
    guard let title = record.title, let author = record.contributors.first?.name, !author.isEmpty else { return nil }
    return [title.caseFolded, PersonName.key(author), record.series.first?.number ?? "1"].joined(separator: "\n")
  }
}
