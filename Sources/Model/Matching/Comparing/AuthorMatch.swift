/// How far two records agree on who wrote the book.
enum AuthorMatch: Comparable {
  case different
  /// One record names nobody, or nobody in the other's script.
  case unknown
  /// They share only a translator, or someone far down a list, as a comic shares the author of the novel.
  case helperOnly
  /// The author of one follows a stranger in the other, who may be an editor or may have written a book about it.
  case listedSecond
  /// They have the same author, if spelled differently.
  case likely
  case same

  init(_ left: BookProfile, _ right: BookProfile) {
    let canCompare = left.people.contains { person in
      right.people.contains { $0.isInLatinLetters == person.isInLatinLetters }
    }
    self = canCompare ? .different : .unknown
    let (leftLead, rightLead) = (Self.lead(of: left), Self.lead(of: right))
    var (hasLeftLead, hasRightLead) = (false, false)
    for (leftIndex, person) in left.people.enumerated() {
      for (rightIndex, other) in right.people.enumerated() {
        let likeness = person.likeness(to: other)
        guard likeness != .different else { continue }
        (hasLeftLead, hasRightLead) = (hasLeftLead || leftIndex == leftLead, hasRightLead || rightIndex == rightLead)
        let places = (leftIndex - leftLead, rightIndex - rightLead)
        if hasLeftLead, hasRightLead { self = max(self, likeness == .same ? .same : .likely) }
        self = max(self, places == (0, 1) || places == (1, 0) ? .listedSecond : .helperOnly)
        if self == .same { return }
      }
    }
    // Translations of an anonymous work share no name.
    if left.isAnonymous, right.isAnonymous { self = max(self, .likely) }
  }

  private static func lead(of profile: BookProfile) -> Int {
    profile.people.firstIndex(where: \.isAuthor) ?? 0
  }
}
