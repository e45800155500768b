/// How much two records must agree once an identifier links them. Files and services do give books wrong ids.
extension Comparison {
  /// Whether the two have titles that could be printed on one book.
  package static func haveRelatedTitles(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title else { return false }
    return TitleMatch.areRelated(title, other, sharingIdentifier: true)
  }

  /// Whether the titles match but for a doubt that does not point to a sequel or another volume.
  package static func haveMatchingTitles(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title, let verdict = TitleMatch.verdict(title, other) else {
      return false
    }
    return ![.doubtful(.missingVolume), .doubtful(.possibleSequel), .doubtful(.longerTitle)].contains(verdict)
  }

  package static func shareAuthor(_ left: BookProfile, _ right: BookProfile) -> Bool {
    AuthorMatch(left, right) >= .listedSecond
  }

  /// The verdict on a record that a service gave for a book's identifier, which is same by `rule` unless its title or
  /// authors contradict the book's. That asks more than dedupe does, since the reader never sees the record.
  package static func verdict(_ left: BookProfile, _ right: BookProfile, linkedBy rule: MatchRule) -> Verdict {
    // A foreign name that is spelled by ear in Cyrillic seldom turns back into its own spelling.
    let areInTwoScripts = left.people.contains(where: \.isInCyrillic) != right.people.contains(where: \.isInCyrillic)
    guard AuthorMatch(left, right) != .different || areInTwoScripts else { return .doubtful(.identifierOnly) }
    guard let title = left.title, let other = right.title else { return .same(rule) }
    let isOneTitle =
      TitleMatch.byWords(title, other).map { $0 != .doubtful(.longerTitle) } ?? (title.main.hash == other.main.hash)
    let isOneEdition = Conflict(left, right)?.partsOneEdition != true
    return isOneTitle && isOneEdition && haveRelatedTitles(left, right) ? .same(rule) : .doubtful(.identifierOnly)
  }
}
