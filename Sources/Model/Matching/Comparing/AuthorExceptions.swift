/// The rules by which two records may be one book although their authors differ. Each needs identical titles.
enum AuthorExceptions {
  /// Catalogues credit different editors, ghost writers and pen names, but a long title in one year is no coincidence.
  ///
  /// Example: "Thirteen Winters Among Northern Lighthouse Keepers" of 1998, by Ann Lee in one record and by Bo Dee in
  /// the other.
  static func isLongTitleOfSamePrinting(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title, title.isIdentical(to: other) else { return false }
    return left.isSamePrinting(as: right) && title.isLong && other.isLong
  }

  /// With an identical title, an author who is misspelled, or whom only the title names, is no coincidence.
  ///
  /// Example: "Salt Road" by Ann Holt and by Ann Hollt. A title of one word, or "Selected Poems", is too common for that.
  static func isSameTitleWithNearAuthor(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title else { return false }
    guard let author = left.people.first, let otherAuthor = right.people.first else { return false }
    guard title.isIdentical(to: other), !title.isGeneric || !other.isGeneric else { return false }

    if isNamedInTitle(author, of: title, keptIn: other) || isNamedInTitle(otherAuthor, of: other, keptIn: title) {
      return true
    }
    return title.wordCount > 1 && author.isMisspelling(of: otherAuthor)
  }

  /// Whether the two titles are written alike, and end in a name that was trimmed only from the author's own record.
  ///
  /// Example: "The Poems of Jane Doe" is credited to her in one record, and to its editor in the other.
  private static func isNamedInTitle(_ author: Person, of own: Title, keptIn other: Title) -> Bool {
    guard own.literalHash == other.literalHash, own.subtitles.isEmpty, other.subtitles.isEmpty else { return false }
    return other.main.words.last == author.surname && own.main.words.last != author.surname
  }
}
