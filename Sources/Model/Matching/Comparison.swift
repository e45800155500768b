/// Answers "is this the same book?" for dedupe, lookups and `add` alike. Every answer is symmetric.
///
/// There are three separate tests: `AuthorMatch` on the people, `TitleMatch` on the titles, and `Conflict` on what
/// rules a match out. This type weighs them together. Each is lenient only where the others are sure. For example,
/// against "Salt Road" by Ann Lee:
///
/// | The other record | Verdict |
/// |---|---|
/// | "The Salt Road: A Novel" by A. Lee | `.same(.sameTitle)` |
/// | "Salt Roads" by Ann Lee | `.doubtful(.nearSpelling)` |
/// | "Salt Road", with no author | `.doubtful(.missingAuthor)`, or `.same(.samePrinting)` if both are of one year |
/// | "Salt Road: A Study Guide" by Ann Lee | `.different(.conflict(.kinds))` |
package enum Comparison {
  /// The verdict by titles and authors, for records that share no identifier.
  package static func verdict(_ left: BookProfile, _ right: BookProfile) -> Verdict {
    guard let title = left.title, let other = right.title else { return .different(.titles) }

    let authors = AuthorMatch(left, right)
    if authors == .different {
      if isSameBookDespiteNames(left, right) { return .same(.sameTitle) }
      guard AuthorExceptions.isLongTitleOfSamePrinting(left, right) else { return .different(.authors) }
    }

    guard let titleVerdict = TitleMatch.verdict(title, other) else { return .different(.titles) }
    if let conflict = Conflict(left, right) { return .different(.conflict(conflict)) }

    guard case .same(let rule) = titleVerdict else {
      return verdict(left, right, withDoubtfulTitles: titleVerdict, authors: authors)
    }
    return verdict(left, right, withTitlesSameBy: rule, authors: authors)
  }

  /// Whether the two have so little in common that they must not become one book by way of a third that fits both.
  package static func areUnrelated(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title else { return false }

    if haveUnrelatedAuthors(left, right) { return true }
    if title.isNumberedDifferently(from: other) { return true }
    return !TitleMatch.areRelated(title, other, sharingIdentifier: false)
  }

  /// Whether a third record that fits both could be either, and so is neither for sure.
  package static func areRivals(_ left: BookProfile, _ right: BookProfile) -> Bool {
    Conflict(left, right) != nil || areUnrelated(left, right)
  }

  // MARK: When the authors differ

  /// Whether the names differ only in a way that an identical title explains, and all else agrees.
  private static func isSameBookDespiteNames(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard AuthorExceptions.isSameTitleWithNearAuthor(left, right), Conflict(left, right) == nil else { return false }
    guard let title = left.title, let other = right.title else { return false }
    return TitleMatch.verdict(title, other)?.isSame == true
  }

  /// Whether both name authors, these differ, and no exception explains why.
  private static func haveUnrelatedAuthors(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard !left.people.isEmpty, !right.people.isEmpty, AuthorMatch(left, right) == .different else { return false }
    return !AuthorExceptions.isLongTitleOfSamePrinting(left, right)
      && !AuthorExceptions.isSameTitleWithNearAuthor(left, right)
  }

  // MARK: When the titles are in doubt

  /// A doubt about the titles is worth raising only with an author in common. The same year may then remove it.
  private static func verdict(
    _ left: BookProfile, _ right: BookProfile, withDoubtfulTitles doubt: Verdict, authors: AuthorMatch
  ) -> Verdict {
    let namesAnyone = !left.people.isEmpty || !right.people.isEmpty
    guard authors.sharesAuthor, namesAnyone else { return .different(.authors) }

    // The year may be the work's, which a story shares with its collections. Their identifiers distinguish them.
    let isAboutContents = doubt == .doubtful(.differentContents) || doubt == .doubtful(.missingVolume)
    if isAboutContents, left.hasOtherIdentifiers(than: right) { return doubt }

    guard left.isSamePrinting(as: right), let title = left.title, let other = right.title else { return doubt }
    guard SamePrintingRules.canRemove(doubt, between: title, other) else { return doubt }
    return .same(.samePrinting)
  }

  // MARK: When the titles match

  /// Matching titles are enough if the authors agree well enough, or else if the records are of one printing.
  private static func verdict(
    _ left: BookProfile, _ right: BookProfile, withTitlesSameBy rule: MatchRule, authors: AuthorMatch
  ) -> Verdict {
    if isEnough(authors, for: rule, left, right) { return .same(rule) }

    // With no author to go by, neither "Selected Poems" nor a title that is part of another is even worth a doubt.
    let isGeneric = left.hasGenericTitle || right.hasGenericTitle
    if authors == .unknown, isGeneric || rule == .seriesInTitle { return .different(.authors) }

    if !isGeneric, left.isSamePrinting(as: right) { return .same(.samePrinting) }
    if left.people.isEmpty || right.people.isEmpty { return .doubtful(.missingAuthor) }
    return .doubtful(.uncertainAuthor)
  }

  /// Whether the authors agree well enough for titles that match by `rule`.
  private static func isEnough(
    _ authors: AuthorMatch, for rule: MatchRule, _ left: BookProfile, _ right: BookProfile
  ) -> Bool {
    switch authors {
    case .same:
      return true
    case .likely:
      // Many authors have a "Selected Poems", so such a title needs the very same name.
      return !left.hasGenericTitle && !right.hasGenericTitle
    case .listedSecond where rule == .addedSubtitle:
      // "Emma: A Critical Study" may list Jane Austen after the critic who wrote it.
      return !left.mayBeCompanion && !right.mayBeCompanion
    case .listedSecond:
      return rule == .sameTitle || rule == .similarSubtitle
    case .helperOnly, .unknown, .different:
      return false
    }
  }
}

extension BookProfile {
  fileprivate var hasGenericTitle: Bool { title?.isGeneric == true }
  fileprivate var mayBeCompanion: Bool { title?.mayBeCompanion == true }
}
