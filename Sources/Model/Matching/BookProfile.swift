import Books

/// A record read once for comparison: its title and people taken apart, and its identifiers.
package final class BookProfile: Sendable {
  package struct HashedID: Hashable, Sendable {
    package enum Sort: UInt8, Sendable {
      case isbn
      /// A service's id for one edition.
      case edition
      case work
      /// One of many ISBNs that the record gives for a work. Such lists take in box sets and mistakes.
      case listedISBN
    }

    package let hash: UInt64
    package let sort: Sort
  }

  package let title: Title?
  let people: [Person]
  /// Whether the record says that the author is not known, as opposed to saying nothing.
  let isAnonymous: Bool
  let language: String?
  package let ids: [HashedID]
  /// Of the edition, where that is known.
  let year: Int?
  /// A hash of the first word of the publisher's name.
  let publisher: UInt64?
  /// Equal for records that have the same title, people and language.
  package let signature: UInt64

  private static var mostPeople: Int { 8 }
  private static var mostOwnISBNs: Int { 3 }

  package init(_ record: Record) {
    let people = record.contributors.prefix(Self.mostPeople).compactMap(Person.init)
    self.people = people
    title = record.title.map {
      TitleReader.read($0, series: record.series, by: people, publisher: record.edition.publisher)
    }
    isAnonymous = record.contributors.first.map { !$0.name.isEmpty && $0.name != people.first?.spelling } ?? false
    language = Self.language(of: record)
    ids = Self.ids(of: record)
    year = record.edition.year ?? record.year
    publisher = record.edition.publisher.map { FastHash.of($0.utf8.prefix { $0 != 32 }.lazy.map { $0 | 0x20 }) }
    signature = Self.signature(title: title, people: people, language: language, isAnonymous: isAnonymous)
  }

  /// For comparing by names alone. With no year, no doubt is settled as `MatchRule.samePrinting`.
  package convenience init(
    title: String?, by people: [Contributor], series: [SeriesPlace] = [], publisher: String? = nil
  ) {
    var record = Record()
    (record.title, record.contributors, record.series, record.edition.publisher) = (title, people, series, publisher)
    self.init(record)
  }

  /// Whether both came out in one year, and not from different publishers.
  func isSamePrinting(as other: BookProfile) -> Bool {
    year != nil && year == other.year && (publisher == other.publisher || publisher == nil || other.publisher == nil)
  }

  /// Whether each has an ISBN, or each a work id, and they share none.
  func isIdentifiedApart(from other: BookProfile) -> Bool {
    let own = ids.prefix(16).filter { $0.sort == .isbn || $0.sort == .work }
    let others = other.ids.prefix(16)
    return own.contains { id in others.contains { $0.sort == id.sort } } && !own.contains(where: others.contains)
  }

  /// Whether language, volume, kind and brackets are the same, which are what a `Conflict` comes from.
  package func hasSameTraits(as other: BookProfile) -> Bool {
    language == other.language && title?.volume == other.title?.volume && title?.kind == other.title?.kind
      && title?.remarks == other.title?.remarks
  }

  package func hasSameTitle(as other: BookProfile) -> Bool {
    title?.hash == other.title?.hash && hasSameTraits(as: other)
  }

  /// Whether title, language and first author are the same, so that no third record can be a better match for either.
  package func isTwin(of other: BookProfile) -> Bool {
    guard let title, let otherTitle = other.title, hasSameTitle(as: other),
      people.first?.words == other.people.first?.words
    else { return false }
    if title.isNumberedDifferently(from: otherTitle) { return false }
    return title.series == otherTitle.series || !(title.isNamedAfterSeries || otherTitle.isNamedAfterSeries)
  }

  /// `signature`, and all else that the rules on titles look at.
  package var fullSignature: UInt64 {
    FastHash.joining(signature ^ (title?.literalHash ?? 0), (publisher ?? 0) ^ UInt64(truncatingIfNeeded: year ?? 0))
  }

  private static func language(of record: Record) -> String? {
    guard let language = record.edition.language, !["mul", "und", "zxx"].contains(language) else { return nil }
    return record.otherEditions.allSatisfy { $0.language ?? language == language } ? language : nil
  }

  private static func ids(of record: Record) -> [HashedID] {
    var ids: [HashedID] = []
    var listed = record.otherEditions.compactMap(\.isbn)
    for identifier in record.identifiers {
      let hash = FastHash.joining(FastHash.of(identifier.scheme.rawValue.utf8), FastHash.of(identifier.value.utf8))
      switch identifier.scheme {
      case .isbn: listed += ISBN(identifier.value).map { [$0] } ?? []
      case .goodreadsWork, .openLibraryWork, .libraryThingWork: ids.append(HashedID(hash: hash, sort: .work))
      case .asin, .goodreads, .openLibrary, .google, .lccn, .oclc: ids.append(HashedID(hash: hash, sort: .edition))
      // Two files both have a book 1.
      case .own: break
      }
    }
    if let isbn = record.edition.isbn {
      ids.append(
        HashedID(hash: FastHash.joining(0, isbn.number), sort: listed.count > mostOwnISBNs ? .listedISBN : .isbn))
    }
    for isbn in listed where isbn != record.edition.isbn {
      ids.append(HashedID(hash: FastHash.joining(0, isbn.number), sort: .listedISBN))
    }
    return ids
  }

  private static func signature(title: Title?, people: [Person], language: String?, isAnonymous: Bool) -> UInt64 {
    var hash = FastHash.of((language ?? "").utf8)
    func add(_ value: UInt64) { hash = FastHash.joining(hash, value) }
    add(isAnonymous ? 1 : 0)
    for person in people {
      add(person.words.runTogether)
      add(UInt64(person.generation) << 8 | UInt64(person.words.count) << 1 | (person.isAuthor ? 1 : 0))
    }
    guard let title else { return hash }
    for part in title.parts { add(part.hash ^ (part.describes ? 1 : 0) ^ (part.mayBeTitle ? 2 : 0)) }
    for series in title.series { add(series.name ^ FastHash.of((series.number ?? "").utf8)) }
    for remark in title.remarks { add(remark) }
    add(FastHash.of((title.volume ?? "").utf8))
    add(UInt64(title.numberedPart) << 8 | UInt64(title.kind.rawValue))
    return hash
  }
}
