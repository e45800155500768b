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

  package enum Genres {
    case stated
    /// The genres stage has not run.
    case notDerived
    case derived([GenreFinding])
  }

  package let book: Book
  /// Best source first.
  package let parts: [Part]
  /// Records of other books that the reader has said are not this one.
  package let keptApart: [(key: RecordKey, entry: Int)]
  package let origins: [FieldOrigin]
  package let otherTexts: [OtherText]
  package let genres: Genres
}

package final class Explainer: Stage {
  package func explanation(ofBookNamed words: String) throws -> Explanation {
    try library.reading {
      let book = try library.book(named: words)
      let facts = try library.facts(ofBook: book.id)
      let derivation = try Derivation(catalog)
      let origins = derivation.resolver.origins(facts.states, changes: facts.changes)
      let ranks = Dictionary(book.sources.enumerated().map { ($1, $0) }) { first, _ in first }
      let rules = try catalog.sourceRules()
      var parts = try zip(facts.records, facts.states).map { try part($0, $1, rules: rules) }
      parts.sort { ranks[$0.key] ?? .max < ranks[$1.key] ?? .max }
      return Explanation(
        book: book, parts: parts, keptApart: try keptApart(from: facts, rules: rules), origins: origins,
        otherTexts: try Browser(library).otherTexts(of: book), genres: try genres(of: book, origins, derivation))
    }
  }

  private func part(_ facts: RecordFacts, _ state: RecordState, rules: SourceRules) throws -> Explanation.Part {
    let match = try facts.link.flatMap {
      $0.partner == facts.id ? nil : (try rules.shown(catalog.key(ofRecord: $0.partner)), $0.rule)
    }
    let merge = try facts.changes.last { change in
      try change.change == .merge
        && change.records.contains {
          try $0 != facts.id && catalog.book(ofRecord: $0) == catalog.book(ofRecord: facts.id)
        }
    }
    return Explanation.Part(
      key: rules.shown(facts.key), record: state.record, presence: state.presence, match: match,
      mergedIn: merge?.entry)
  }

  private func keptApart(from facts: BookFacts, rules: SourceRules) throws -> [(key: RecordKey, entry: Int)] {
    var seen = Set(facts.records.map(\.id))
    let own = seen
    return try facts.changes.flatMap { recorded -> [(key: RecordKey, entry: Int)] in
      guard case .keepApart(let count) = recorded.change, count > 0 else { return [] }
      let (left, right) = (recorded.records.prefix(count), recorded.records.dropFirst(count))
      let others = (left.contains(where: own.contains) ? right : []) + (right.contains(where: own.contains) ? left : [])
      return try others.filter { seen.insert($0).inserted }.map {
        (try rules.shown(catalog.key(ofRecord: $0)), recorded.entry)
      }
    }
  }

  private func genres(of book: Book, _ origins: [FieldOrigin], _ derivation: Derivation) throws -> Explanation.Genres {
    if origins.contains(where: { $0.field == .genres }) { return .stated }
    return derivation.derivesGenres ? .derived(try GenreDeriver(catalog, derivation).findings(for: book)) : .notDerived
  }
}
