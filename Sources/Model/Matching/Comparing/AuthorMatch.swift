/// How far two records agree on who wrote the book, from least to most.
///
/// Each record's lead is its first person who is no translator or the like. Authors agree when both leads appear
/// in the other record: "Ann Lee, Bo Dee" and "Bo Dee, Ann Lee" are `same`, but "Ann Lee" and "Bo Dee, Ann Lee" are
/// only `listedSecond`.
enum AuthorMatch: Comparable {
  case different
  /// One record names nobody, or nobody in the other's script.
  case unknown
  /// They share only a translator, or someone far down a list, as a comic shares the author of the novel.
  case helperOnly
  /// The author of one record is second in the other. The first there may be an editor, or may have written a book
  /// about this one.
  case listedSecond
  /// They have the same author, if spelled differently.
  case likely
  case same

  /// Whether the author of one record is among the first authors of the other.
  var sharesAuthor: Bool {
    switch self {
    case .listedSecond, .likely, .same: true
    case .different, .unknown, .helperOnly: false
    }
  }

  init(_ left: BookProfile, _ right: BookProfile) {
    self = Self.shareScript(left, right) ? .different : .unknown

    let leftLead = Self.indexOfLead(in: left)
    let rightLead = Self.indexOfLead(in: right)
    var isLeftLeadMatched = false
    var isRightLeadMatched = false

    // Each pair of alike names may raise the result. It reaches `likely` or `same` once both leads have been matched,
    // though not necessarily with each other.
    for (leftIndex, person) in left.people.enumerated() {
      for (rightIndex, other) in right.people.enumerated() {
        let likeness = person.likeness(to: other)
        guard likeness != .different else { continue }

        if leftIndex == leftLead { isLeftLeadMatched = true }
        if rightIndex == rightLead { isRightLeadMatched = true }

        if isLeftLeadMatched, isRightLeadMatched {
          raise(to: likeness == .same ? .same : .likely)
        } else if Self.areLeadAndSecond(leftIndex - leftLead, rightIndex - rightLead) {
          raise(to: .listedSecond)
        } else {
          raise(to: .helperOnly)
        }
        if self == .same { return }
      }
    }

    // Translations of an anonymous work share no name.
    if left.isAnonymous, right.isAnonymous { raise(to: .likely) }
  }

  private mutating func raise(to match: AuthorMatch) {
    self = max(self, match)
  }

  /// Whether any two of their names can be compared, being both in Latin letters or both in others.
  private static func shareScript(_ left: BookProfile, _ right: BookProfile) -> Bool {
    left.people.contains { person in
      right.people.contains { other in other.isInLatinLetters == person.isInLatinLetters }
    }
  }

  private static func indexOfLead(in profile: BookProfile) -> Int {
    profile.people.firstIndex(where: \.isAuthor) ?? 0
  }

  /// Whether a person is the lead of one record and the next in the other. Places count from each record's lead.
  private static func areLeadAndSecond(_ place: Int, _ otherPlace: Int) -> Bool {
    (place == 0 && otherPlace == 1) || (place == 1 && otherPlace == 0)
  }
}
