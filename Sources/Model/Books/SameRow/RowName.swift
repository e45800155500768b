/// What a row calls its book, and the tests of whether two rows are about one book.
///
/// From the strictest to the loosest, for a row "Emma" by Jane Austen:
///
/// - `isClearlySameBook`: "Emma: A Novel" by J. Austen. Neither the title nor the author conflicts.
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

  /// True unless the titles or the languages differ or, for rows without an author, the years do.
  package func mayBe(_ other: RowName) -> Bool {
    if let language, let otherLanguage = other.language, language != otherLanguage { return false }
    if let yearIfAnonymous, let otherYear = other.yearIfAnonymous, yearIfAnonymous != otherYear { return false }
    return !TitleKey.clearlyDiffer(title, other.title)
  }

  package func isClearlySameBook(_ other: RowName) -> Bool { mayBe(other) && mayShareAuthor(with: other) }

  package func isAnotherBook(than other: RowName) -> Bool {
    TitleKey.clearlyDiffer(title, other.title) && !mayShareAuthor(with: other)
  }

  /// Whether some word of their names is the same, or either has no author.
  private func mayShareAuthor(with other: RowName) -> Bool {
    if contributors == other.contributors { return true }

    let words = wordsOfNames
    let otherWords = other.wordsOfNames
    if words.isEmpty || otherWords.isEmpty { return true }
    if !words.isDisjoint(with: otherWords) { return true }

    for word in words where !word.allSatisfy(\.isASCII) {
      if otherWords.contains(where: { Self.differByRoleMark(word, $0) }) { return true }
    }
    return false
  }

  /// A name without spaces may have a role mark joined to its end, as "村上春樹著" has.
  private static func differByRoleMark(_ left: Substring, _ right: Substring) -> Bool {
    right.dropLast() == left || left.dropLast() == right
  }

  private var wordsOfNames: Set<Substring> {
    let words = contributors.flatMap { $0.name.folded.split(separator: " ") }
    return Set(words)
  }
}

extension Record {
  package var name: RowName { RowName(self) }

  /// The year of the work, or else of the edition. Nil for a record that names anyone.
  package var yearIfAnonymous: Int? {
    guard contributors.isEmpty else { return nil }
    return year ?? edition.year
  }

  /// A copy with only the fields that identify the book.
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
    if name.isClearlySameBook(other.name) { return true }
    if name.isAnotherBook(than: other.name) { return false }

    let shortestUUID = 32
    let isUUIDOrURL = key == otherKey && key.id.utf8.count >= shortestUUID
    let shareServiceID = identifiers.contains { identifier in
      identifier.scheme != .own && identifier.value == key.id && other.identifiers.contains(identifier)
    }
    return isUUIDOrURL || shareServiceID
  }
}
