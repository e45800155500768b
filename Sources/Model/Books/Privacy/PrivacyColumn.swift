/// A column in which a source says who may see a book, such as Hardcover's "Privacy" or a sheet's "Private?".
package enum PrivacyColumn: Hashable, Comparable, Sendable {
  /// "Private": yes or no.
  case asksIfPrivate
  /// "Public": yes or no.
  case asksIfPublic
  /// "Privacy": public, followers, private and the like.
  case privacy
  /// "Visibility": the same, but a yes means public.
  case visibility

  package init?(heading: String) {
    let longestHeading = 16
    guard heading.utf8.count <= longestHeading, let column = Self.headings[heading.folded] else { return nil }
    self = column
  }

  /// Nil if the cell gives no answer, as when a column headed "Private" holds notes. `flag` is the cell as yes or no.
  package func isPrivate(_ text: String, flag: Bool?) -> Bool? {
    let words = text.folded
    let isBlank = words.isEmpty && flag != true
    if isBlank || Self.wordsForEveryone.contains(words) { return false }
    if Self.wordsForNobody.contains(words) || Self.wordsOfDoubt.contains(words) { return true }

    switch self {
    case .asksIfPrivate:
      return flag ?? Self.answerBeforeRemark(in: text)
    case .asksIfPublic:
      guard let isPublic = flag ?? Self.answerBeforeRemark(in: text) else { return nil }
      return !isPublic
    case .privacy:
      // Any other word, such as "followers" or "friends", means that the book is not for everyone.
      return flag ?? true
    case .visibility:
      return flag != true
    }
  }

  /// The yes or no of a cell that goes on with a remark, such as "yes (gift)".
  private static func answerBeforeRemark(in text: String) -> Bool? {
    guard let end = text.firstIndex(where: "(,;:-–—".contains) else { return nil }
    let start = String(text[..<end]).tidied
    return start.isEmpty ? nil : start.flag
  }

  private static let headings: [String: PrivacyColumn] = wordTable([
    (
      .asksIfPrivate,
      "private, is private, isprivate, private book, keep private, hidden, hide, privat, prive, privado, privato"
    ),
    (.asksIfPublic, "public, is public, ispublic, publish, offentlich, publico, pubblico, openbaar"),
    (.privacy, "privacy, privacy setting, privacidad"),
    (.visibility, "visibility, sichtbarkeit, visibilite"),
  ])

  private static let wordsForEveryone: Set<String> = wordSet(
    "public everyone everybody anyone all visible open offentlich publico pubblico openbaar")
  /// A book that may be private is treated as private.
  private static let wordsOfDoubt: Set<String> = wordSet("maybe perhaps partly unsure")
  private static let wordsForNobody: Set<String> = wordSet("private hidden secret privat prive privado privato")
}

extension Record {
  /// Whether its source calls the book private.
  ///
  /// Rows that were stored before such columns were understood have the cell among their extras.
  package var isMarkedPrivate: Bool {
    if isPrivate || stated.has(.isPrivate) { return isPrivate }
    return extras.contains { extra in
      PrivacyColumn(heading: extra.name)?.isPrivate(extra.value, flag: extra.value.flag) == true
    }
  }
}
