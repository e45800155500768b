/// How much two records must agree once an identifier links them. Files and services do give books wrong ids.
extension Comparison {
  /// Whether the two have titles that could be printed on one book.
  package static func haveRelatedTitles(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title else { return false }
    return TitleMatch.areRelated(title, other, sharingIdentifier: true)
  }

  /// Whether the titles match but for a doubt that does not point to a sequel or another volume.
  package static func haveMatchingTitles(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title else { return false }

    switch TitleMatch.verdict(title, other) {
    case nil, .doubtful(.missingVolume), .doubtful(.possibleSequel), .doubtful(.longerTitle): return false
    default: return true
    }
  }

  /// Whether the author of one record is among the first authors of the other.
  package static func shareAuthor(_ left: BookProfile, _ right: BookProfile) -> Bool {
    AuthorMatch(left, right).sharesAuthor
  }

  /// The verdict on a book and the record that a service gave for its identifier.
  ///
  /// It is `.same(rule)` unless their titles or authors contradict each other. This is stricter than dedupe, since the
  /// reader never sees the record.
  package static func verdict(_ left: BookProfile, _ right: BookProfile, linkedBy rule: MatchRule) -> Verdict {
    if haveContradictingAuthors(left, right) { return .doubtful(.identifierOnly) }
    guard let title = left.title, let other = right.title else { return .same(rule) }

    let areTwoEditions = Conflict(left, right)?.outweighsSharedISBN == true
    guard !areTwoEditions, isOneTitle(title, other), haveRelatedTitles(left, right) else {
      return .doubtful(.identifierOnly)
    }
    return .same(rule)
  }

  /// A foreign name that is spelled by ear in Cyrillic seldom turns back into its own spelling, so names in two scripts
  /// never contradict each other.
  private static func haveContradictingAuthors(_ left: BookProfile, _ right: BookProfile) -> Bool {
    let isLeftInCyrillic = left.people.contains(where: \.isInCyrillic)
    let isRightInCyrillic = right.people.contains(where: \.isInCyrillic)
    return isLeftInCyrillic == isRightInCyrillic && AuthorMatch(left, right) == .different
  }

  /// An identifier excuses any doubt about the words, except that one title goes on as a sequel's does.
  private static func isOneTitle(_ title: Title, _ other: Title) -> Bool {
    guard let verdict = TitleMatch.byWords(title, other) else { return title.main.hash == other.main.hash }
    return verdict != .doubtful(.longerTitle)
  }
}
