import Books
import Catalog
import Reconcile

/// Why a book is as it is.
package struct Explanation {
  /// One record, and how it came to be in the book.
  package struct Part {
    package let key: RecordKey
    package let record: Record
    package let presence: RecordState.Presence
    /// The record that dedupe found it to match. The partner may have been split off since.
    package let match: (partner: RecordKey, rule: String)?
    /// The journal entry in which the reader last merged it.
    package let mergedIn: Int?
  }

  /// Where the book's genres come from.
  package enum Genres {
    /// A source or the reader gave them.
    case stated
    /// The genres stage has not run.
    case notDerived
    case derived([GenreFinding])
  }

  package let book: Book
  /// The book's records, best source first.
  package let parts: [Part]
  /// Records of other books that the reader has said are not this one, each with the entry that says so.
  package let keptApart: [(key: RecordKey, entry: Int)]
  package let origins: [FieldOrigin]
  package let otherTexts: [OtherText]
  package let genres: Genres
}

/// Gathers the `Explanation` of a book.
package final class Explainer: Stage {
  package func explanation(ofBookNamed words: String) throws -> Explanation {
    try library.reading {
      let book = try library.book(named: words)
      let facts = try library.facts(ofBook: book.id)
      let derivation = try Derivation(catalog)
      let origins = derivation.resolver.origins(facts.states, changes: facts.changes)
      let rules = try catalog.sourceRules()

      return Explanation(
        book: book,
        parts: try parts(of: book, facts: facts, rules: rules),
        keptApart: try keptApart(from: facts, rules: rules),
        origins: origins,
        otherTexts: try Browser(library).otherTexts(of: book),
        genres: try genres(of: book, origins: origins, derivation: derivation))
    }
  }

  /// The parts come in the order of the book's sources. Records that are not among those come last.
  private func parts(of book: Book, facts: BookFacts, rules: SourceRules) throws -> [Explanation.Part] {
    var ranks: [RecordKey: Int] = [:]
    for (rank, key) in book.sources.enumerated() where ranks[key] == nil {
      ranks[key] = rank
    }
    func rank(of part: Explanation.Part) -> Int { ranks[part.key] ?? .max }

    let parts = try zip(facts.records, facts.states).map { record, state in
      try part(for: record, state: state, rules: rules)
    }
    return parts.sorted { rank(of: $0) < rank(of: $1) }
  }

  private func part(for facts: RecordFacts, state: RecordState, rules: SourceRules) throws -> Explanation.Part {
    // The first record of a cluster is its own partner.
    var match: (partner: RecordKey, rule: String)?
    if let link = facts.link, link.partner != facts.id {
      let partner = try catalog.key(ofRecord: link.partner)
      match = (rules.shown(partner), link.rule)
    }

    let merge = try facts.changes.last { try isMergeInForce($0, for: facts.id) }
    return Explanation.Part(
      key: rules.shown(facts.key), record: state.record, presence: state.presence, match: match,
      mergedIn: merge?.entry)
  }

  /// Whether the change merged the record with another that is still in its book.
  private func isMergeInForce(_ recorded: RecordedChange, for record: Int) throws -> Bool {
    guard recorded.change == .merge else { return false }
    for other in recorded.records where other != record {
      if try catalog.book(ofRecord: other) == catalog.book(ofRecord: record) { return true }
    }
    return false
  }

  private func keptApart(from facts: BookFacts, rules: SourceRules) throws -> [(key: RecordKey, entry: Int)] {
    let ownRecords = Set(facts.records.map(\.id))
    var seen = ownRecords
    var keptApart: [(key: RecordKey, entry: Int)] = []
    for recorded in facts.changes {
      // The change's first `count` records are one side, and the rest are the other.
      guard case .keepApart(let count) = recorded.change, count > 0 else { continue }
      let left = recorded.records.prefix(count)
      let right = recorded.records.dropFirst(count)

      var others: [Int] = []
      if left.contains(where: ownRecords.contains) {
        others += right
      }
      if right.contains(where: ownRecords.contains) {
        others += left
      }

      for record in others {
        guard seen.insert(record).inserted else { continue }
        let key = try catalog.key(ofRecord: record)
        keptApart.append((rules.shown(key), recorded.entry))
      }
    }
    return keptApart
  }

  private func genres(of book: Book, origins: [FieldOrigin], derivation: Derivation) throws -> Explanation.Genres {
    if origins.contains(where: { $0.field == .genres }) { return .stated }
    guard derivation.derivesGenres else { return .notDerived }
    return .derived(try GenreDeriver(catalog, derivation).findings(for: book))
  }
}
