import Books
import Catalog
import Synchronization

/// Finds the books that the rows of shelfie's own export were made from, so that importing it back adds none.
///
/// A row names one of its book's records. But another catalog's `books:1` may be any book, so a short id counts only
/// if the row has a title that the book has had.
///
/// It reads the catalog as it was before the import, through a connection of its own, so one thread must own it.
final class OwnBooks {
  /// An id of this many bytes, such as an ISBN, does not name another book in another catalog.
  private static let unambiguousIDLength: Int = 10
  /// A row without an id is compared with no more than this many books of its title.
  private static let mostBooksCompared: Int = 100

  let catalog: Catalog
  private let sourceRules: SourceRules
  /// The titles of all books, with the deleted ones, by id. A book without a title has an empty one.
  private var titles: [Int: String] = [:]
  /// Every record, by its `RowKey.number(of:)`. It is filled on first use.
  private var recordsByNumber: [Int: Int] = [:]

  init(catalog path: String) throws {
    catalog = try Catalog(path: path, creating: true, waitPolicy: WaitPolicy(job: "import", seconds: 0))
    sourceRules = try catalog.sourceRules()
  }

  /// A function for `ReadOptions.findBook`. It opens the catalog when it is first called.
  static func finder(inCatalog path: String) -> @Sendable (RowKey) throws -> Int? {
    let shared = Mutex<OwnBooks?>(nil)
    return { key in
      try shared.withLock { books in
        if books == nil {
          books = try OwnBooks(catalog: path)
        }
        return try books?.book(with: key)
      }
    }
  }

  /// The book may be deleted.
  private func book(with key: RowKey) throws -> Int? {
    if recordsByNumber.isEmpty {
      try catalog.forEachKey(ofRecords: nil) { id, recordKey in
        recordsByNumber[RowKey.number(of: recordKey)] = id
        recordsByNumber[RowKey.number(of: sourceRules.shown(recordKey))] = id
      }
    }
    guard let record = recordsByNumber[key.record] else { return nil }
    return try book(ofRecord: record) { title in RowKey.Digest(of: title) == key.title }
  }

  /// The book of a row that has `sources`. It may be deleted.
  func book(namedBy row: Record) throws -> Int? {
    for key in row.exportedFrom {
      guard let record = try catalog.recordID(of: sourceRules.stored(key)) else { continue }
      return try book(ofRecord: record) { title in title.isEmpty || !TitleKey.clearlyDiffer(title, row.title) }
    }
    return nil
  }

  /// The books that have the row's title, and its first author and ISBN where its file has those.
  func books(like row: Record) throws -> [Book] {
    guard let title = row.title else { return [] }
    let ids = try catalog.bookIDs(named: title).prefix(Self.mostBooksCompared)
    return try BookReader(catalog).books(ids).filter { book in
      let hasSameAuthor = !row.stated.has(.contributors) || book.authors.first == row.contributors.first?.name
      let hasSameISBN = !row.stated.has(.isbn) || book.isbn == row.edition.isbn
      return book.title == title && hasSameAuthor && hasSameISBN
    }
  }

  private func book(ofRecord record: Int, hasTitle: (String) -> Bool) throws -> Int? {
    if titles.isEmpty {
      try catalog.forEachTitle { id, title in titles[id] = title }
      for book in try catalog.deletedBooks() {
        titles[book.id] = book.title
      }
    }

    let book = try catalog.book(ofRecord: record)
    guard let title = titles[book] else { return nil }
    if hasTitle(title) { return book }
    if try catalog.key(ofRecord: record).id.utf8.count >= Self.unambiguousIDLength { return book }

    let pastTitles = try FactReader(catalog).facts(ofBook: book).flatMap(Self.pastTitles)
    return pastTitles.contains(where: hasTitle) ? book : nil
  }

  /// The titles that a record's rows and edits have given it.
  private static func pastTitles(in facts: RecordFacts) -> [String] {
    var titles = facts.versions.compactMap(\.record.title)
    for recorded in facts.changes {
      if case .set(let edit) = recorded.change, edit.field == .title, let title = edit.value?.text {
        titles.append(title)
      }
    }
    return titles
  }
}
