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

  package init(_ kind: SourceKind) {
    switch kind.service {
    case "manual": self = .byHand
    case "shelfie": self = .shelfieExport
    case "calibre", "librarything": self = .curatedLibrary
    case "goodreads": self = kind.isPublicCatalog ? .publicCatalog : .goodreadsLibrary
    case "storygraph", "bookwyrm", "openreads", "bookbuddy", "libib", "hardcover": self = .otherService
    case "openlibrary": self = .publicCatalog
    default: self = .plainFile
    }
  }

  /// The source of books that the reader added by hand.
  package static let manualSource: String = "manual"

  /// Whether a whole number of stars from it is known to be the reader's choice.
  static func hasPartStars(_ kind: SourceKind) -> Bool {
    ["storygraph", "librarything", "bookwyrm", "openreads", "hardcover"].contains(kind.service)
  }

  package static func < (left: SourceRank, right: SourceRank) -> Bool { left.rawValue < right.rawValue }

  /// Best first: by the reader's preference, by rank, then a sheet's newer row, then tidy spelling, then key.
  ///
  /// The order in which sources were imported never matters.
  static func ordered(_ states: [RecordState], rules: SourceRules) -> [RecordState] {
    guard states.count > 1 else { return states }
    let superseded = superseded(among: states)
    let ranked = states.map { state in
      let preference = rules.preference(for: state.key.source) ?? .max
      let isOld = superseded.contains(state.id) ? 1 : 0
      return (order: (preference, SourceRank(state.kind), isOld, untidiness(state.record), state.key), state: state)
    }
    return ranked.sorted { $0.order < $1.order }.map(\.state)
  }

  /// The rows of a sheet that last changed before another row for the same book came.
  static func superseded(among states: [RecordState]) -> Set<Int> {
    var newest: [String: Int] = [:]
    for state in states where SourceRank(state.kind) == .plainFile {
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
