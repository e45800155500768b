/// Answers "is this the same book?" for dedupe, lookups and `add` alike. Every answer is symmetric.
package enum Comparison {
  /// The verdict by titles and authors, for records that share no identifier.
  package static func verdict(_ left: BookProfile, _ right: BookProfile) -> Verdict {
    guard let title = left.title, let other = right.title else { return .different(.titles) }
    let authors = AuthorMatch(left, right)
    if authors == .different, isOneBookByNearNames(left, right), Conflict(left, right) == nil,
      TitleMatch.verdict(title, other)?.isSame == true
    {
      return .same(.sameTitle)
    }
    guard authors != .different || mayBeOneBookByOtherNames(left, right) else { return .different(.authors) }
    guard let verdict = TitleMatch.verdict(title, other) else { return .different(.titles) }
    if let conflict = Conflict(left, right) { return .different(.conflict(conflict)) }
    let isOnePrinting = left.isSamePrinting(as: right)
    let isGeneric = title.isGeneric || other.isGeneric
    guard case .same(let rule) = verdict else {
      guard authors >= .listedSecond, !(left.people.isEmpty && right.people.isEmpty) else {
        return .different(.authors)
      }
      // The year may be the work's, which a story shares with its collections. Their identifiers tell them apart.
      let isAboutContents = verdict == .doubtful(.differentContents) || verdict == .doubtful(.missingVolume)
      if isAboutContents, left.isIdentifiedApart(from: right) { return verdict }
      return isOnePrinting && isSettledByPrinting(verdict, title, other) ? .same(.samePrinting) : verdict
    }
    switch authors {
    case .same: return verdict
    case .likely where !isGeneric: return verdict
    case .listedSecond where rule == .sameTitle || rule == .similarSubtitle: return verdict
    case .listedSecond where rule == .addedSubtitle && !title.mayBeCompanion && !other.mayBeCompanion: return verdict
    case .unknown where isGeneric || rule == .seriesInTitle: return .different(.authors)
    default:
      if isOnePrinting, !isGeneric { return .same(.samePrinting) }
      return left.people.isEmpty || right.people.isEmpty ? .doubtful(.missingAuthor) : .doubtful(.uncertainAuthor)
    }
  }

  /// Catalogues credit different editors, ghost writers and pen names. A long title in one year is no coincidence.
  private static func mayBeOneBookByOtherNames(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title,
      title.hash == other.hash || title.literalHash == other.literalHash
    else { return false }
    return left.isSamePrinting(as: right) && min(title.words.count, other.words.count) >= 5
  }

  /// With the very same title, an author who is misspelled, or whom only the title names, is no coincidence.
  private static func isOneBookByNearNames(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title, let one = left.people.first,
      let another = right.people.first,
      title.literalHash == other.literalHash || title.hash == other.hash, !title.isGeneric || !other.isGeneric
    else { return false }
    // "The Poems of Jane Doe" is credited to her in one record, and to its editor in the other.
    if title.literalHash == other.literalHash, title.parts.count == 1, other.parts.count == 1,
      other.main.words.last == one.surname && title.main.words.last != one.surname
        || title.main.words.last == another.surname && other.main.words.last != another.surname
    {
      return true
    }
    return title.wordCount > 1 && one.isMisspelling(of: another)
  }

  private static func isSettledByPrinting(_ verdict: Verdict, _ title: Title, _ other: Title) -> Bool {
    switch verdict {
    // "Colour" is "Color", but "Macroeconomics" is not "Microeconomics".
    case .doubtful(.nearSpelling):
      TitleMatch.misspelling(title, other).map { $0.count != $1.count && $0.prefix(2) == $1.prefix(2) } ?? false
    // A series and its first volume share a year.
    case .doubtful(.possibleSequel):
      [(title, other), (other, title)].allSatisfy {
        !$0.isNamedAfterSeries && $0.volume == nil && !SubtitleMatch.mayNameVolume($0, of: $1)
      }
    case .doubtful(.differentContents): title.differenceInKind(from: other) == .withOtherWorks
    case .doubtful(.longerTitle):
      min(title.words.count, other.words.count) >= 5 && title.volume == other.volume
        && title.main.words.count != other.main.words.count
    // Several volumes come out in one year, but only the first goes without its number.
    case .doubtful(.missingVolume):
      title.volume ?? other.volume == "1" || title.isVolumeOfSubtitle || other.isVolumeOfSubtitle
    default: false
    }
  }

  /// Whether the two have so little in common that they must not become one book by way of a third that fits both.
  package static func areAtOdds(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title else { return false }
    if !left.people.isEmpty, !right.people.isEmpty, AuthorMatch(left, right) == .different,
      !mayBeOneBookByOtherNames(left, right), !isOneBookByNearNames(left, right)
    {
      return true
    }
    return title.isNumberedDifferently(from: other) || !TitleMatch.areRelated(title, other, sharingIdentifier: false)
  }

  /// Whether a third record that fits both could be either, and so is neither for sure.
  package static func areRivals(_ left: BookProfile, _ right: BookProfile) -> Bool {
    Conflict(left, right) != nil || areAtOdds(left, right)
  }
}
