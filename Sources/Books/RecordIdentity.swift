/// Whether two rows with one key are about one book. Stored keys follow from these answers, so they never change.
extension Record {
  /// Rows with one key are one book unless the title, the language or, with no author to go by, the year tells them apart.
  package func mayBe(_ other: Record) -> Bool {
    if let language = edition.language, language != other.edition.language ?? language { return false }
    if let yearIfAnonymous, yearIfAnonymous != other.yearIfAnonymous ?? yearIfAnonymous { return false }
    return !TitleKey.clearlyDiffer(title, other.title)
  }

  /// Whether neither title nor author speaks against it.
  package func isPlainly(_ other: Record) -> Bool { mayBe(other) && mayShareAuthor(with: other) }

  /// Whether title and author have both changed, as when a spreadsheet is renumbered.
  package func isAnotherBook(than other: Record) -> Bool {
    TitleKey.clearlyDiffer(title, other.title) && !mayShareAuthor(with: other)
  }

  /// Just what these questions need.
  package var identity: Record {
    var kept = Record()
    (kept.title, kept.contributors, kept.year, kept.identifiers) = (title, contributors, year, identifiers)
    kept.edition = Edition(year: edition.year, language: edition.language)
    return kept
  }

  package var yearIfAnonymous: Int? { contributors.isEmpty ? year ?? edition.year : nil }

  private func mayShareAuthor(with other: Record) -> Bool {
    func words(_ record: Record) -> Set<Substring> {
      Set(record.contributors.flatMap { $0.name.folded.split(separator: " ") })
    }
    let (left, right) = (words(self), words(other))
    guard !left.isEmpty, !right.isEmpty, left.isDisjoint(with: right) else { return true }
    // A name without spaces may have its role mark run into it.
    return left.contains { one in
      !one.allSatisfy(\.isASCII) && right.contains { $0.dropLast() == one || one.dropLast() == $0 }
    }
  }
}
