import Books

/// Gives a book one key on all the sheets of a workbook, though only some of them have its ISBN or its author.
///
/// A record's key is made from its id or from the cells that name the book, so different columns would give different
/// keys. The joiner stands between the collector and the caller, and remembers the first row of each title and author.
/// If the sheet "2023" has "Emma, Jane Austen, 9780141439587", then "Emma, J. Austen" on the sheet "2024" gets that
/// row's key. So does a bare "Emma" on any other sheet, provided that only one such book is known by the end.
final class SheetJoiner {
  /// The first row of a book, with the values that its key is made from.
  private struct KnownBook {
    let sheet: Int
    let author: Author?
    let ownID: String?
    let keyText: Record.KeyText

    func copyKey(to record: inout Record) {
      record.ownID = ownID
      record.keyText = keyText
    }
  }

  /// A row with no author or ISBN, which waits until every sheet has had the chance to name its author.
  private struct WaitingRow {
    let record: Record
    let sheet: Int
  }

  /// As much of a name as is needed to compare it with another.
  private struct Author {
    let surnameHash: Int
    /// The first given name, or an initial. It may be empty.
    let givenName: String

    init(_ name: String) {
      let parts = PersonName.surnameFirst(name).pieces(between: ",").map(\.folded)
      let surname = parts.first ?? ""
      let givenNames = parts.dropFirst().first ?? ""

      surnameHash = surname.hashValue
      givenName = givenNames.pieces(between: " ").first ?? ""
    }

    /// "J. Austen" may be Jane Austen, but Emily Brontë is not Charlotte Brontë.
    func mayBe(_ other: Author?) -> Bool {
      guard let other, surnameHash == other.surnameHash else { return false }
      if givenName == other.givenName { return true }

      let hasOnlyInitial = min(givenName.count, other.givenName.count) < 2
      guard hasOnlyInitial else { return false }
      return givenName.hasPrefix(other.givenName) || other.givenName.hasPrefix(givenName)
    }
  }

  /// The most books of one title that are remembered.
  private static let maxBooksPerTitle: Int = 16

  private let emit: (ImportEvent) throws -> Void
  /// The current sheet, counted from 1. It stays 0 for a service's export, whose rows have ids.
  private var sheet: Int = 0
  /// By `titleHash(of:)`.
  private var knownBooks: [Int: [KnownBook]] = [:]
  private var waitingRows: [WaitingRow] = []

  init(emit: @escaping (ImportEvent) throws -> Void) {
    self.emit = emit
  }

  /// Passes an event on. A record may first get another row's key, or may wait for `finish`.
  func receive(_ event: ImportEvent) throws {
    if case .sheetBegins = event {
      sheet += 1
      return
    }
    guard sheet > 0, case .record(var record) = event, let title = Self.titleHash(of: record) else {
      try emit(event)
      return
    }

    let author = record.contributors.first.map { Author($0.name) }
    if author == nil, record.edition.isbn == nil, waitingRows.count < Limits.heldRecords {
      waitingRows.append(WaitingRow(record: record, sheet: sheet))
      return
    }

    if let author, let known = knownBooks[title]?.first(where: { author.mayBe($0.author) }) {
      if known.sheet != sheet {
        known.copyKey(to: &record)
      }
    } else {
      remember(record, title: title, author: author)
    }
    try emit(.record(record))
  }

  /// Emits the rows that have waited. Each gets the key of the only known book of its title, if another sheet has that.
  func finish() throws {
    for row in waitingRows {
      var record = row.record
      if let known = onlyKnownBook(titledAs: record), known.sheet != row.sheet {
        known.copyKey(to: &record)
      }
      try emit(.record(record))
    }
  }

  private func remember(_ record: Record, title: Int, author: Author?) {
    let knownCount = knownBooks[title]?.count ?? 0
    guard knownCount < Self.maxBooksPerTitle else { return }

    let keyText = record.keyText ?? Record.KeyText(of: record)
    let book = KnownBook(sheet: sheet, author: author, ownID: record.ownID, keyText: keyText)
    knownBooks[title, default: []].append(book)
  }

  private func onlyKnownBook(titledAs record: Record) -> KnownBook? {
    guard let title = Self.titleHash(of: record), let books = knownBooks[title], books.count == 1 else { return nil }
    return books[0]
  }

  /// A hash of the folded title. The volumes of a series that all have its name as their title differ by their numbers.
  private static func titleHash(of record: borrowing Record) -> Int? {
    guard let title = record.title?.folded, !title.isEmpty else { return nil }

    if let series = record.series.first, series.name.folded == title, let volume = series.number {
      return (title + "\n" + volume).hashValue
    }
    return title.hashValue
  }
}
