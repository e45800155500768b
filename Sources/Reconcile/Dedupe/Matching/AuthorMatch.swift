/// How far two records agree on who wrote the book.
enum AuthorMatch: Comparable {
  case different
  /// One record names nobody, or nobody in the other's script.
  case unknown
  /// They share only someone whom neither lists first, or a translator.
  case helperOnly
  /// The one whom a record lists first is among the other's people, if spelled differently.
  case likely
  case same

  init(_ left: Candidate, _ right: Candidate) {
    let canCompare = left.people.contains { person in
      right.people.contains { $0.isInLatinLetters == person.isInLatinLetters }
    }
    self = canCompare ? .different : .unknown
    let (leftLead, rightLead) = (Self.lead(of: left), Self.lead(of: right))
    for (leftIndex, person) in left.people.enumerated() {
      for (rightIndex, other) in right.people.enumerated() {
        let likeness = person.likeness(to: other)
        guard likeness != .different else { continue }
        let leads = leftIndex == leftLead || rightIndex == rightLead
        self = max(self, !leads ? .helperOnly : likeness == .same ? .same : .likely)
        if self == .same { return }
      }
    }
    // Translations of an anonymous work share no name.
    if left.isAnonymous, right.isAnonymous { self = max(self, .likely) }
  }

  private static func lead(of candidate: Candidate) -> Int {
    candidate.people.firstIndex(where: \.isAuthor) ?? 0
  }
}
