import Books

/// Whose word counts most for titles, authors and the like. Lower is better.
package enum SourceRank: Int, Comparable, Sendable {
  case byHand
  case shelfieExport
  /// Libraries that the reader curates field by field.
  case curatedLibrary
  case goodreadsLibrary
  case otherService
  case plainFile
  /// Searches and bibliographic records, which the reader did not choose one by one.
  case publicCatalog

  /// The source of books that the reader added by hand.
  package static let manualSource: String = "manual"

  package init(source: String) {
    switch source.prefix(while: { $0 != "-" }) {
    case "manual" where source == Self.manualSource: self = .byHand
    case "shelfie": self = .shelfieExport
    case "calibre", "librarything": self = .curatedLibrary
    case "goodreads":
      self = ["goodreads-search", "goodreads-books"].contains(source) ? .publicCatalog : .goodreadsLibrary
    case "storygraph", "bookwyrm", "openreads", "bookbuddy", "libib": self = .otherService
    case "openlibrary": self = .publicCatalog
    default: self = .plainFile
    }
  }

  /// Whether a whole number of stars from it is known to be the reader's choice.
  static func hasPartStars(source: String) -> Bool {
    ["storygraph", "librarything", "bookwyrm", "openreads", "hardcover"].contains(source.prefix { $0 != "-" })
  }

  package static func < (left: SourceRank, right: SourceRank) -> Bool { left.rawValue < right.rawValue }

  /// Best first: by rank, then a sheet's newer row, then tidy spelling, then key. The order of sources never matters.
  static func ordered(_ states: [RecordState]) -> [RecordState] {
    guard states.count > 1 else { return states }
    let superseded = superseded(among: states)
    return states.map { state in
      let isOld = superseded.contains(state.id) ? 1 : 0
      return (order: (SourceRank(source: state.key.source), isOld, untidiness(state.record), state.key), state: state)
    }.sorted { $0.order < $1.order }.map(\.state)
  }

  /// A row of a plain file gets a new key when its ISBN is filled in or its author mended. These are the rows that it was.
  static func superseded(among states: [RecordState]) -> Set<Int> {
    var newest: [String: Int] = [:]
    for state in states where SourceRank(source: state.key.source) == .plainFile {
      newest[state.key.source] = max(state.ranks.first, newest[state.key.source] ?? .min)
    }
    return Set(states.filter { $0.ranks.last < newest[$0.key.source] ?? .min }.map(\.id))
  }

  private static func untidiness(_ record: Record) -> Int {
    func isOneCase(_ text: String) -> Bool {
      text.utf8.contains(where: \.isCapital) != text.utf8.contains { $0.isLetter && !$0.isCapital }
    }
    let title = record.title ?? ""
    let isInverted = title.hasSuffix(", The") || title.hasSuffix(", A") || title.hasSuffix(", An")
    return (isOneCase(title) || isInverted ? 2 : 0) + (isOneCase(record.contributors.first?.name ?? "") ? 1 : 0)
  }
}
