/// Words that give the role of the names after them, such as "translated from the Greek by", "trans." or
/// "Illustrator:".
///
/// In "edited by Neil Gaiman", the role is "editor" and the length is 2.
struct RolePhrase {
  /// Nil for an author.
  let role: String?
  /// How many tokens the phrase takes.
  let length: Int

  /// How many words are searched for the end of a phrase.
  private static let mostWords: Int = 9

  private init(role: String?, length: Int) {
    self.role = role
    self.length = length
  }

  /// Nil unless the tokens start with such a phrase. `startsClause` is true if no name comes before them, or if a comma
  /// or a dash does.
  init?(startOf tokens: ArraySlice<CreditToken>, startsClause: Bool) {
    guard case .word(let firstWord)? = tokens.first else { return nil }
    let words = tokens.prefix(Self.mostWords).prefix(while: \.isWord).compactMap(\.foldedWord)
    guard words.count > 1 else { return nil }

    let opening = Opening(firstWord: firstWord, words: words, startsClause: startsClause)
    if let phrase = opening.byline ?? opening.idiom {
      self = phrase
    } else if let role = RoleWords.role(startingPhrase: words[0]), let length = opening.length(ofPhraseFor: role) {
      self.init(role: RoleWords.nilIfAuthor(role), length: length)
    } else {
      return nil
    }
  }

  /// The words at which a phrase may start, and the rules that recognize one.
  private struct Opening {
    /// As written.
    let firstWord: String
    /// Folded. There are at least two.
    let words: [String]
    let startsClause: Bool

    /// "by Jane Austen" or "Von: Thomas Mann". Without its colon, "von" may be part of a name.
    var byline: RolePhrase? {
      guard startsClause else { return nil }

      let isForeignByline = (words[0] == "von" || words[0] == "par") && firstWord.hasSuffix(":")
      guard words[0] == "by" || isForeignByline else { return nil }
      return RolePhrase(role: nil, length: 1)
    }

    /// Phrases that have no word for their role: "a cura di" and "aus dem Englischen von".
    var idiom: RolePhrase? {
      if words.starts(with: ["a", "cura", "di"]) { return RolePhrase(role: "editor", length: 3) }
      if words.starts(with: ["aus", "dem"]), let end = words.firstIndex(of: "von") {
        return RolePhrase(role: "translator", length: end + 1)
      }
      return nil
    }

    /// `role` is the one that the first word stands for. Nil if the words after it make no phrase.
    func length(ofPhraseFor role: String) -> Int? {
      if let length = lengthThroughBy { return length }
      if role == "translator", let length = lengthThroughLanguage { return length }
      if hasForeignBy { return 2 }
      if isLabel { return 1 }
      return nil
    }

    /// "edited by", or with more words between: "translated from the Greek by", "edited with notes by".
    private var lengthThroughBy: Int? {
      guard let end = words.firstIndex(of: "by") else { return nil }
      if end == 1 { return 2 }

      guard !isTheNameEd, words[1..<end].contains(where: RolePhrase.linkingWords.contains) else { return nil }
      return end + 1
    }

    /// "traduit de l'italien par": the fourth or fifth word means "by", and a name follows it.
    private var lengthThroughLanguage: Int? {
      let candidates = words.dropLast().dropFirst(3).prefix(2)
      guard let end = candidates.firstIndex(where: RolePhrase.wordsForByAfterLanguage.contains) else { return nil }
      return end + 1
    }

    /// "übersetzt von" or "illustré par", before a name.
    private var hasForeignBy: Bool { !isTheNameEd && words.count > 2 && RolePhrase.wordsForBy.contains(words[1]) }

    /// "Illustrator:" anywhere, or "trans." at the start of a clause.
    private var isLabel: Bool { firstWord.hasSuffix(":") || (startsClause && isAbbreviation) }

    /// "ed." or "Trans.", but not "Ed.", which may be short for a name.
    private var isAbbreviation: Bool {
      guard firstWord.hasSuffix(".") else { return false }
      return firstWord.first?.isLowercase == true || words[0].utf8.count > 3
    }

    /// As in "Ed van der Elsken".
    private var isTheNameEd: Bool { words[0] == "ed" && !isAbbreviation }
  }

  private static let linkingWords: Set<String> = wordSet("and from with into notes")
  private static let wordsForBy: Set<String> = wordSet("von par por da di de door van av af")
  private static let wordsForByAfterLanguage: [String] = ["par", "por", "von", "door", "da"]
}
