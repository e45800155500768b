import Books

/// Gives a book one key on all the sheets of a workbook, though only some of them have its ISBN or its author.
final class SheetJoiner {
  private struct Known {
    let sheet: Int
    let author: Author?
    let ownID: String?
    let keyText: Record.KeyText
  }

  private struct Author {
    let surname: Int
    let given: String

    init(_ name: String) {
      let parts = PersonName.surnameFirst(name).pieces(between: ",").map(\.folded)
      (surname, given) = ((parts.first ?? "").hashValue, parts.dropFirst().first?.pieces(between: " ").first ?? "")
    }

    /// "J. Austen" may be Jane, but Emily is not Charlotte.
    func mayBe(_ other: Author?) -> Bool {
      guard let other, surname == other.surname else { return false }
      return given == other.given
        || (min(given.count, other.given.count) < 2 && (given.hasPrefix(other.given) || other.given.hasPrefix(given)))
    }
  }

  private let emit: (ImportEvent) throws -> Void
  /// From 1. It stays 0 for a service's export, whose rows have ids.
  private var sheet: Int = 0
  /// By a hash of the title and its number in a series.
  private var known: [Int: [Known]] = [:]
  /// Rows with no author wait until every sheet has had the chance to name one.
  private var authorless: [(record: Record, sheet: Int)] = []

  private static let mostOfOneTitle: Int = 16

  init(emit: @escaping (ImportEvent) throws -> Void) { self.emit = emit }

  func take(_ event: ImportEvent) throws {
    if case .sheetBegins = event { return sheet += 1 }
    guard sheet > 0, case .record(var record) = event, let title = Self.title(of: record) else {
      return try emit(event)
    }
    let author = record.contributors.first.map { Author($0.name) }
    if author == nil, record.edition.isbn == nil, authorless.count < Limits.heldRecords {
      return authorless.append((record, sheet))
    }
    if let first = known[title]?.first(where: { author?.mayBe($0.author) == true }) {
      if first.sheet != sheet { (record.ownID, record.keyText) = (first.ownID, first.keyText) }
    } else if known[title]?.count ?? 0 < Self.mostOfOneTitle {
      known[title, default: []].append(
        Known(sheet: sheet, author: author, ownID: record.ownID, keyText: record.keyText ?? Record.KeyText(of: record)))
    }
    try emit(.record(record))
  }

  func finish() throws {
    for (var record, sheet) in authorless {
      if let fitting = Self.title(of: record).flatMap({ known[$0] }), fitting.count == 1, fitting[0].sheet != sheet {
        (record.ownID, record.keyText) = (fitting[0].ownID, fitting[0].keyText)
      }
      try emit(.record(record))
    }
  }

  private static func title(of record: borrowing Record) -> Int? {
    guard let title = record.title?.folded, !title.isEmpty else { return nil }
    // Only the volumes of one title need their numbers to be told apart.
    let volume = record.series.first.flatMap { $0.name.folded == title ? $0.number : nil }
    return (volume.map { title + "\n" + $0 } ?? title).hashValue
  }
}
