/// What a row calls its book, and the tests of whether two rows are about one book.
///
/// From the strictest to the loosest, for a row "Emma" by Jane Austen:
///
/// - `isPlainly`: "Emma: A Novel" by J. Austen. Neither title nor author speaks against it.
/// - `mayBe`: "Emma" by anyone. Rows of one file that have one key are combined if this holds.
/// - not `isAnotherBook`: "Persuasion" by Jane Austen. Title and author have not both changed.
///
/// Stored keys follow from these answers, so they never change. `RowLikeness` weighs the other cells too.
package struct RowName: Sendable {
  package let title: String?
  package let contributors: [Contributor]
  private let language: String?
  private let yearIfAnonymous: Int?

  package init(_ record: borrowing Record) {
    title = record.title
    contributors = record.contributors
    language = record.edition.language
    yearIfAnonymous = record.yearIfAnonymous
  }

  /// They are one book unless the title, the language or, with no author to go by, the year tells them apart.
  package func mayBe(_ other: RowName) -> Bool {
    if let language, let otherLanguage = other.language, language != otherLanguage { return false }
    if let yearIfAnonymous, let otherYear = other.yearIfAnonymous, yearIfAnonymous != otherYear { return false }
    return !TitleKey.clearlyDiffer(title, other.title)
  }

  package func isPlainly(_ other: RowName) -> Bool { mayBe(other) && mayShareAuthor(with: other) }

  package func isAnotherBook(than other: RowName) -> Bool {
    TitleKey.clearlyDiffer(title, other.title) && !mayShareAuthor(with: other)
  }

  /// Whether some word of their names is the same, or either has no author.
  func mayShareAuthor(with other: RowName) -> Bool {
    if contributors == other.contributors { return true }
    let left = wordsOfNames
    let right = other.wordsOfNames
    guard !left.isEmpty, !right.isEmpty, left.isDisjoint(with: right) else { return true }
    // A name without spaces may have its role mark run into it.
    return left.contains { one in
      !one.allSatisfy(\.isASCII) && right.contains { $0.dropLast() == one || one.dropLast() == $0 }
    }
  }

  private var wordsOfNames: Set<Substring> { Set(contributors.flatMap { $0.name.folded.split(separator: " ") }) }
}

extension Record {
  package var name: RowName { RowName(self) }

  package var yearIfAnonymous: Int? { contributors.isEmpty ? year ?? edition.year : nil }

  /// Just what it takes to tell which book it is.
  package var identity: Record {
    var kept = Record()
    kept.title = title
    kept.contributors = contributors
    kept.year = year
    kept.identifiers = identifiers
    kept.edition = Edition(year: edition.year, language: edition.language)
    return kept
  }

  /// Whether two devices mean one book by a key that both have.
  ///
  /// A title that a service corrected is still the book with that id. An id from the reader's own list proves nothing.
  package func isSameBook(as other: Record, key: RecordKey, otherKey: RecordKey) -> Bool {
    if name.isPlainly(other.name) { return true }
    if name.isAnotherBook(than: other.name) { return false }
    let isUUIDOrURL = key == otherKey && key.id.utf8.count >= 32
    let shareServiceID = identifiers.contains {
      $0.scheme != .own && $0.value == key.id && other.identifiers.contains($0)
    }
    return isUUIDOrURL || shareServiceID
  }
}
