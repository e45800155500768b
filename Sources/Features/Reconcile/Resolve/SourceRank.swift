import Books

/// How far a kind of source is trusted for titles, authors and the like. Lower is better.
package enum SourceRank: Int, Comparable, Sendable {
  case byHand
  case shelfieExport
  /// Libraries that the reader curates field by field.
  case curatedLibrary
  case goodreadsLibrary
  case otherService
  case plainFile
  /// An e-reader has titles as shops and files spell them.
  case device
  /// Searches and bibliographic records, which the reader did not choose one by one.
  case publicCatalog

  package init(_ kind: SourceKind) {
    switch kind.service {
    case "manual": self = .byHand
    case "shelfie": self = .shelfieExport
    case "calibre", "librarything": self = .curatedLibrary
    case "goodreads" where kind.isPublicCatalog: self = .publicCatalog
    case "goodreads": self = .goodreadsLibrary
    case "storygraph", "bookwyrm", "openreads", "bookbuddy", "libib", "hardcover": self = .otherService
    case "openlibrary": self = .publicCatalog
    default: self = kind.isDevice ? .device : .plainFile
    }
  }

  /// Whether the service allows ratings such as 4.5, so that a whole number from it is the reader's own choice.
  static func hasPartStars(_ kind: SourceKind) -> Bool {
    ["storygraph", "librarything", "bookwyrm", "openreads", "hardcover"].contains(kind.service)
  }

  package static func < (left: SourceRank, right: SourceRank) -> Bool { left.rawValue < right.rawValue }
}

/// The order of a book's records.
extension SourceRank {
  /// What records are sorted by, in order of importance. Lower is better in each part.
  private struct SortKey: Comparable {
    /// The source's place among those that the reader prefers.
    let preference: Int
    let rank: SourceRank
    let isSuperseded: Bool
    let untidiness: Int
    let recordKey: RecordKey

    static func < (left: SortKey, right: SortKey) -> Bool {
      if left.preference != right.preference { return left.preference < right.preference }
      if left.rank != right.rank { return left.rank < right.rank }
      if left.isSuperseded != right.isSuperseded { return right.isSuperseded }
      if left.untidiness != right.untidiness { return left.untidiness < right.untidiness }
      return left.recordKey < right.recordKey
    }
  }

  /// Best first: by the reader's preference, by rank, then a sheet's newer row, then tidy spelling, then key.
  ///
  /// The order in which sources were imported never matters.
  static func ordered(_ states: [RecordState], rules: SourceRules) -> [RecordState] {
    guard states.count > 1 else { return states }

    let superseded = superseded(among: states)
    let keys = states.map { state in
      SortKey(
        preference: rules.preference(for: state.key.source) ?? .max,
        rank: SourceRank(state.kind),
        isSuperseded: superseded.contains(state.id),
        untidiness: untidiness(of: state.record),
        recordKey: state.key)
    }
    let order = states.indices.sorted { keys[$0] < keys[$1] }
    return order.map { states[$0] }
  }

  /// The ids of the rows of a sheet that last changed before the sheet gained another row for the same book.
  ///
  /// The newer row is most likely the old one under a new key, so the old one's values are out of date.
  static func superseded(among states: [RecordState]) -> Set<Int> {
    var lastArrivalBySource: [String: Int] = [:]
    for state in states where SourceRank(state.kind) == .plainFile {
      let lastArrival = lastArrivalBySource[state.key.source] ?? .min
      lastArrivalBySource[state.key.source] = max(lastArrival, state.fileRanks.firstSeen)
    }

    var superseded: Set<Int> = []
    for state in states {
      if let lastArrival = lastArrivalBySource[state.key.source], state.fileRanks.lastChanged < lastArrival {
        superseded.insert(state.id)
      }
    }
    return superseded
  }

  /// Two points for a title such as "EMMA" or "Hobbit, The", and one for an author such as "jane austen".
  private static func untidiness(of record: Record) -> Int {
    let title = record.title ?? ""
    let author = record.contributors.first?.name ?? ""
    let endsWithArticle = title.hasSuffix(", The") || title.hasSuffix(", A") || title.hasSuffix(", An")

    var points = 0
    if isAllOneCase(title) || endsWithArticle {
      points += 2
    }
    if isAllOneCase(author) {
      points += 1
    }
    return points
  }

  private static func isAllOneCase(_ text: String) -> Bool {
    let hasUppercase = text.utf8.contains(where: \.isCapital)
    let hasLowercase = text.utf8.contains { $0.isLetter && !$0.isCapital }
    return hasUppercase != hasLowercase
  }
}
