import Books

/// A record read once for comparison: its title and people taken apart, and its identifiers.
///
/// Reading costs far more than comparing, so make one profile a record, and pass pairs of them to `Comparison`:
///
///     let wanted = BookProfile(title: "Emma", by: [Contributor(name: "Jane Austen")])
///     Comparison.verdict(wanted, BookProfile(record)).isSame
package final class BookProfile: Sendable {
  package let title: Title?
  let people: [Person]
  /// Whether the record says that the author is not known, as opposed to saying nothing.
  let isAnonymous: Bool
  /// Nil unless the record's editions are all in one language.
  let language: String?
  package let ids: [HashedID]
  /// Of the edition, where that is known.
  let year: Int?
  /// A hash of the first word of the publisher's name.
  let publisher: UInt64?
  package let circumstances: Circumstances
  /// Equal for records that have the same title, people and language.
  package let signature: UInt64

  /// Further contributors are ignored.
  private static var mostPeople: Int { 8 }
  /// `hasOtherIdentifiers` looks no further than this.
  private static var mostComparedIDs: Int { 16 }
  /// The codes for "several", "undetermined" and "no language".
  private static let vagueLanguages: [String] = ["mul", "und", "zxx"]

  /// `cluster` is the one that an earlier dedupe has put the record in.
  package init(_ record: Record, from kind: SourceKind = .sheet, cluster: Int? = nil) {
    circumstances = Circumstances(of: record, from: kind, cluster: cluster)
    people = record.contributors.prefix(Self.mostPeople).compactMap(Person.init)
    title = Self.title(of: record, by: people)
    isAnonymous = Self.isAnonymous(record, people: people)
    language = Self.language(of: record)
    ids = HashedID.all(in: record)
    year = record.edition.year ?? record.year
    publisher = record.edition.publisher.map(Self.hashOfFirstWord)
    signature = Self.signature(title: title, people: people, language: language, isAnonymous: isAnonymous)
  }

  /// For comparing by names alone. With no year, no verdict is `MatchRule.samePrinting`.
  package convenience init(
    title: String?, by people: [Contributor], series: [SeriesPlace] = [], publisher: String? = nil
  ) {
    var record = Record()
    record.title = title
    record.contributors = people
    record.series = series
    record.edition.publisher = publisher
    self.init(record)
  }

  // MARK: Comparing

  /// Whether both came out in one year, and not from different publishers.
  func isSamePrinting(as other: BookProfile) -> Bool {
    guard year != nil, year == other.year else { return false }
    return publisher == nil || other.publisher == nil || publisher == other.publisher
  }

  /// Whether each has an ISBN, or each a work id, and they share none.
  func hasOtherIdentifiers(than other: BookProfile) -> Bool {
    let ownIDs = ids.prefix(Self.mostComparedIDs).filter { $0.kind == .isbn || $0.kind == .work }
    let otherIDs = other.ids.prefix(Self.mostComparedIDs)

    let haveComparableIDs = ownIDs.contains { id in
      otherIDs.contains { otherID in otherID.kind == id.kind }
    }
    return haveComparableIDs && !ownIDs.contains(where: otherIDs.contains)
  }

  /// Whether the two agree in all that a `Conflict` comes from: language, volume, kind and remarks in brackets.
  package func hasSameTraits(as other: BookProfile) -> Bool {
    language == other.language
      && title?.volume == other.title?.volume
      && title?.kind == other.title?.kind
      && title?.remarks == other.title?.remarks
  }

  package func hasSameTitle(as other: BookProfile) -> Bool {
    title?.hash == other.title?.hash && hasSameTraits(as: other)
  }

  /// Whether title, language and first author are the same, so that no third record can be a better match for either.
  package func isTwin(of other: BookProfile) -> Bool {
    guard let title, let otherTitle = other.title, hasSameTitle(as: other) else { return false }
    guard people.first?.words == other.people.first?.words else { return false }
    if title.isNumberedDifferently(from: otherTitle) { return false }
    if title.series == otherTitle.series { return true }

    // A title that is only the name of a series does not say which of its books is meant.
    return !title.isNamedAfterSeries && !otherTitle.isNamedAfterSeries
  }

  // MARK: Reading the record

  private static func title(of record: Record, by people: [Person]) -> Title? {
    guard let text = record.title else { return nil }
    return TitleReader.read(text, series: record.series, by: people, publisher: record.edition.publisher)
  }

  /// Whether the first contributor has a name such as "Anonymous", of which no `Person` was made.
  private static func isAnonymous(_ record: Record, people: [Person]) -> Bool {
    guard let name = record.contributors.first?.name, !name.isEmpty else { return false }
    return name != people.first?.spelling
  }

  private static func language(of record: Record) -> String? {
    guard let language = record.edition.language, !vagueLanguages.contains(language) else { return nil }

    let hasOtherLanguage = record.otherEditions.contains { $0.language != nil && $0.language != language }
    return hasOtherLanguage ? nil : language
  }

  private static func hashOfFirstWord(_ name: String) -> UInt64 {
    let firstWord = name.utf8.prefix { $0 != .space }
    return FastHash.of(firstWord.lazy.map { $0.withLowercaseBit })
  }
}
