import Books
import Catalog
import Reconcile

/// Two sources give a book another status or rating, so shelfie has had to choose. Or they date what seems to be one
/// reading differently, so that it counts twice.
///
/// The reader settles it with an edit of that field, or for statuses and ratings by preferring one of the sources.
enum SourcesDisagreeRule: ProblemRule {
  static let summary: String = "whose sources disagree"
  static let remedy: Remedy = .sheet(columns: "title,authors,status,rating,readings")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let catalog = checkup.catalog
    let rules = try catalog.sourceRules()
    let reader = FactReader(catalog)
    try reader.preloadLinksAndChanges()

    var cases: [ProblemCase] = []
    for id in try catalog.booksOfSeveralRecords() {
      let facts = try reader.facts(ofBook: id)
      let states = facts.map { RecordState(id: $0.id, key: $0.key, versions: $0.versions) }.filter(\.isListed)
      let editedFields = Set(facts.flatMap(\.changes).compactMap(\.change.field))

      guard let disagreement = disagreement(among: states, besides: editedFields, rules: rules) else { continue }
      let title = Book(id: id, title: states.first?.record.title).titleAndID
      cases.append(ProblemCase(books: [id], description: "\(title) has \(disagreement)"))
    }
    return cases
  }

  /// A book has no more than this many of its records compared.
  private static let mostCompared: Int = 16
  /// Two finishes that are further apart than this are taken for a reread.
  private static let mostDaysApart: Int = 180

  /// Such as "3 stars at books, 5 at goodreads-csv".
  private static func disagreement(among states: [RecordState], besides edited: Set<Field>, rules: SourceRules)
    -> String?
  {
    let states = states.prefix(mostCompared)
    for (index, one) in states.enumerated() {
      for other in states.dropFirst(index + 1) where other.key.source != one.key.source {
        let isSettled = [one, other].contains { rules.preference(for: $0.key.source) != nil }
        let fields: [Field] = isSettled ? [.readings] : [.status, .rating, .readings]

        for field in fields where !edited.contains(field) {
          guard let (value, otherValue) = differing(field, one.record, other.record) else { continue }
          let (source, otherSource) = (rules.shownName(of: one.key.source), rules.shownName(of: other.key.source))
          return "\(value) at \(source), \(otherValue) at \(otherSource)"
        }
      }
    }
    return nil
  }

  private static func differing(_ field: Field, _ one: Record, _ other: Record) -> (String, String)? {
    switch field {
    case .status:
      guard let status = one.status, let otherStatus = other.status, status != otherStatus else { return nil }
      return (status.rawValue, otherStatus.rawValue)
    case .rating:
      guard let rating = one.rating, let otherRating = other.rating, rating != otherRating else { return nil }
      if rating.rounds(to: otherRating) || otherRating.rounds(to: rating) { return nil }
      return ("\(rating) stars", "\(otherRating)")
    default:
      guard let finish = onlyFinish(of: one), let otherFinish = onlyFinish(of: other) else { return nil }
      guard Readings.areTwo(one.readings[0], other.readings[0]) else { return nil }
      guard abs(finish.dayNumber - otherFinish.dayNumber) <= mostDaysApart else { return nil }
      return (finish.description, otherFinish.description)
    }
  }

  /// Nil unless the record knows of just one reading.
  private static func onlyFinish(of record: Record) -> PartialDate? {
    guard record.readings.count == 1, record.readCount ?? 1 == 1 else { return nil }
    return record.readings[0].finished
  }
}
