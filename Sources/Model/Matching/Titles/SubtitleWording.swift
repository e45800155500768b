import Books

/// Judges by its words whether a subtitle describes its book, as "A History of Salt" does, or could be the name of one
/// book of a series, as "The Siege" could.
enum SubtitleWording {
  typealias Words = ArraySlice<String>

  /// A longer subtitle is a description, whatever its words.
  private static var mostWordsInName: Int { 5 }
  /// A book's title has at most this many words besides articles and prepositions.
  private static var mostSignificantWordsInTitle: Int { 3 }

  private static let describingOpeners: Set<String> = wordSet(
    "a an how why what with being including or and from one my")

  private static let describingNouns: Set<String> = wordSet(
    "story stories history biography life guide essays poems memoir lessons your text play novel picture classic")

  /// Words of subtitles that explain a book, which the names of novels seldom have.
  private static let explainingWords: Set<String> = wordSet(
    """
    featuring includes introduction memoirs autobiography tales fiction novels writings letters conversations interviews
    reflections portrait making art science psychology politics philosophy theory practice power myth meaning origins
    understanding handbook manual recipes techniques principles strategies version adventures journey that for
    """)

  /// Whether the words only say what form of book it is: "A Novel", "Stories", "Short Stories", "An Inspector Lund
  /// Mystery", "A Novel of Old Japan".
  static func namesOnlyAForm(_ words: Words) -> Bool {
    guard let first = words.first, let last = words.last else { return false }

    let opensWithArticle = first == "a" || first == "an" || first == "ein"
    if opensWithArticle { return Vocabulary.forms.contains(last) || words.second == "novel" }

    let isBareNoun = words.count == 1 || (words.count == 2 && first == "short")
    return isBareNoun && Vocabulary.forms.contains(last)
  }

  /// Whether the subtitle is long, or opens like "How We Decide", or has a noun like that of "The Story of Salt".
  static func isDescription(_ words: Words) -> Bool {
    if words.count > mostWordsInName { return true }
    if let first = words.first, describingOpeners.contains(first) { return true }
    return words.contains(where: describingNouns.contains)
  }

  /// Whether the subtitle has a word like those of "The Science of Salt" and "Recipes for Winter".
  static func explainsBook(_ words: [String]) -> Bool { words.contains(where: explainingWords.contains) }

  /// Whether the subtitle is a few words that explain nothing, such as "The Siege of Winter".
  static func mayBeTitle(_ words: Words) -> Bool {
    guard let first = words.first, !describingOpeners.contains(first) else { return false }

    let explains = words.contains { word in
      describingNouns.contains(word) || explainingWords.contains(word) || word.startsWithDigit
    }
    guard !explains else { return false }

    let significantWords = words.count { Vocabulary.roles[$0] != .filler && !Vocabulary.minorWords.contains($0) }
    return significantWords <= mostSignificantWordsInTitle
  }
}
