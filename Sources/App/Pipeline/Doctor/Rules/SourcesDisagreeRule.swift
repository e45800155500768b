import Books
import Catalog
import Reconcile

/// Two sources give a book another status or rating, so shelfie has had to choose. Or they date what seems to be one
/// reading differently, so that it counts twice. A book that is read, and still to-read in an older list, is no case.
///
/// The reader settles it with an edit of that field, or for statuses and ratings by preferring one of the sources.
struct SourcesDisagreeRule: ProblemRule {
  static let summary: String = "whose sources disagree"
  static let remedy: Remedy = .sheet(columns: "title,authors,status,rating,readings")

  /// A book has no more than this many of its records compared.
  private static let mostCompared: Int = 16
  /// Two finishes that are further apart than this are taken for a reread.
  private static let mostDaysApart: Int = 180

  private let status: Status?
  private let editedFields: Set<Field>
  private let rules: SourceRules

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let catalog = checkup.catalog
    let rules = try catalog.sourceRules()
    let reader = FactReader(catalog)

    var cases: [ProblemCase] = []
    for book in try catalog.booksOfSeveralSources() {
      let facts = try reader.facts(ofBook: book.id)
      let states = facts.map { RecordState(id: $0.id, key: $0.key, versions: $0.versions) }
        .filter { $0.isListed && !$0.kind.isDevice }
      let editedFields = Set(facts.flatMap(\.changes).compactMap(\.change.field))

      let rule = SourcesDisagreeRule(status: book.status, editedFields: editedFields, rules: rules)
      guard let disagreement = rule.disagreement(among: states.prefix(mostCompared)) else { continue }
      cases.append(ProblemCase(books: [book.id], description: "\(book.titleAndID): \(disagreement)"))
    }
    return cases
  }

  /// Such as "3 stars at books, 5 stars at goodreads-csv".
  private func disagreement(among states: ArraySlice<RecordState>) -> String? {
    for (index, one) in states.enumerated() {
      for other in states.dropFirst(index + 1) where other.key.source != one.key.source {
        guard let (value, otherValue) = differingValues(one, other) else { continue }

        let source = rules.shownName(of: one.key.source)
        let otherSource = rules.shownName(of: other.key.source)
        return "\(value) at \(source), \(otherValue) at \(otherSource)"
      }
    }
    return nil
  }

  /// A preferred source settles statuses and ratings, but not dates.
  private func differingValues(_ one: RecordState, _ other: RecordState) -> (String, String)? {
    let hasPreference = [one, other].contains { rules.preference(for: $0.key.source) != nil }
    if !hasPreference {
      if let values = statuses(one.record, other.record) { return values }
      if let values = ratings(one.record, other.record) { return values }
    }
    return finishes(one.record, other.record)
  }

  private func statuses(_ one: Record, _ other: Record) -> (String, String)? {
    guard !editedFields.contains(.status), let first = one.status, let second = other.status else { return nil }

    // A status is only out of date if the book has since come further.
    let isOutdated = [first, second].allSatisfy {
      $0 == status || Status.progress(of: $0) < Status.progress(of: status)
    }
    guard first != second, !isOutdated else { return nil }
    return (first.rawValue, second.rawValue)
  }

  private func ratings(_ one: Record, _ other: Record) -> (String, String)? {
    guard !editedFields.contains(.rating), let first = one.rating, let second = other.rating else { return nil }
    guard first != second, !first.rounds(to: second), !second.rounds(to: first) else { return nil }
    return ("\(first) stars", "\(second) stars")
  }

  private func finishes(_ one: Record, _ other: Record) -> (String, String)? {
    guard editedFields.isDisjoint(with: [.readings, .readCount]) else { return nil }
    guard let first = Self.onlyFinish(of: one), let second = Self.onlyFinish(of: other) else { return nil }
    guard Readings.areTwo(one.readings[0], other.readings[0]) else { return nil }
    guard abs(first.dayNumber - second.dayNumber) <= Self.mostDaysApart else { return nil }
    return (first.description, second.description)
  }

  /// Nil unless the record knows of just one reading.
  private static func onlyFinish(of record: Record) -> PartialDate? {
    guard record.readings.count == 1, record.readCount ?? 1 == 1 else { return nil }
    return record.readings[0].finished
  }
}
