import Books

/// What a title says once edition words, the author's name and the like are out of the way. `TitleReader` makes it.
///
/// "The Ember Wars, Vol. Two: A History of Salt (Japan) (Revised Edition)" has the parts "ember wars" and
/// "history of salt", the volume "2" after the first part, and the remark "japan".
package struct Title: Sendable {
  /// The main title, or one subtitle.
  struct Part: Sendable {
    let words: [String]
    /// The `joinedHash` of the words.
    let hash: UInt64
    /// Whether it reads as a description ("How We Decide", "A History of Salt") rather than as the name of a book.
    let isDescription: Bool
    /// Whether it is a subtitle that could stand as a book's title, as "The Siege of Winter" could.
    let mayBeTitle: Bool

    init(words: [String], isDescription: Bool = false, mayBeTitle: Bool = false) {
      self.words = words
      self.hash = words.joinedHash
      self.isDescription = isDescription
      self.mayBeTitle = mayBeTitle
    }

    /// Whether it has only words such as "Selected Poems", which name no particular work.
    var isGeneric: Bool { words.allSatisfy(Vocabulary.genericWords.contains) }
  }

  /// A title of this many words is unlikely to resemble another by chance.
  static var leastWordsWhenLong: Int { 5 }
  /// Later parts get no key of their own.
  private static var mostKeyedParts: Int { 4 }

  /// The main title, then each subtitle. Never empty.
  let parts: [Part]
  /// A hash of all the parts run together.
  let hash: UInt64
  /// A hash of the untrimmed words, for titles that are trimmed differently because their records name different people.
  let literalHash: UInt64
  /// In digits; several numbers are joined with spaces.
  let volume: String?
  /// The index of the part that the volume number follows.
  let numberedPart: Int
  let series: [Series]
  let kind: BookKind
  /// Hashes of what its brackets say beyond edition, volume and series, such as "Japan" or "2018".
  let remarks: [UInt64]
  /// Its words in any order, those in brackets too, without prepositions and the author's name.
  let bag: WordBag

  // MARK: Words

  var main: Part { parts[0] }
  /// Its indices are those of `parts`.
  var subtitles: ArraySlice<Part> { parts.dropFirst() }
  /// Only for a title that has a subtitle.
  var firstSubtitle: Part { parts[1] }

  /// The words of all parts.
  var words: [String] {
    if parts.count == 1 { return main.words }
    return parts.flatMap(\.words)
  }

  /// Folded, without articles, edition words and the like.
  package var mainWords: [String] { main.words }
  var subtitleWords: [String] { subtitles.flatMap(\.words) }

  var wordCount: Int { parts.reduce(0) { count, part in count + part.words.count } }
  var isLong: Bool { wordCount >= Self.leastWordsWhenLong }

  /// Whether it is a title such as "Selected Poems", which many different books have.
  var isGeneric: Bool { parts.allSatisfy { $0.isGeneric } }

  /// Whether a subtitle suggests a book about another book, as in "Emma: A Critical Study".
  var mayBeCompanion: Bool {
    subtitles.contains { subtitle in subtitle.words.contains(where: Vocabulary.companionWords.contains) }
  }

  func hasPart(_ part: Part) -> Bool { parts.contains { $0.hash == part.hash } }

  // MARK: Keys

  /// Hashes of each part and of the whole. Two titles of one book share at least one, unless a word is misspelled.
  func forEachKey(_ use: (UInt64) -> Void) {
    for part in parts.prefix(Self.mostKeyedParts) {
      use(part.hash)
    }
    if parts.count > 1 { use(hash) }
    if literalHash != hash { use(literalHash) }
    if bag.count >= WordBag.leastWordsToReorder { use(bag.hash) }
  }

  /// The keys of `forEachKey`, as an array.
  package var keys: [UInt64] {
    var keys: [UInt64] = []
    forEachKey { keys.append($0) }
    return keys
  }

  // MARK: Comparing

  /// Whether the two have the same words, either trimmed or untrimmed.
  func isIdentical(to other: Title) -> Bool { hash == other.hash || literalHash == other.literalHash }

  /// Whether the two have no number and the same main title, and at most one has a subtitle.
  package func sharesOnlyMainTitle(with other: Title) -> Bool {
    guard main.hash == other.main.hash, subtitles.isEmpty || other.subtitles.isEmpty else { return false }
    return !isNumbered && !other.isNumbered
  }

  /// The kinds that only one of the two is of. A number such as "#1-3" is another way to say box set.
  func differenceInKind(from other: Title) -> BookKind {
    let difference = kind.symmetricDifference(other.kind)
    guard difference.contains(.boxSet) else { return difference }

    let isOtherAlsoASet = kind.contains(.boxSet) ? other.spansSeveralBooks : spansSeveralBooks
    if isOtherAlsoASet { return difference.subtracting(.boxSet) }
    return difference
  }

  /// Whether each has a remark in brackets that the other lacks. A remark on one side alone is often just left out.
  func hasOtherRemarks(than other: Title) -> Bool {
    !remarks.allSatisfy(other.remarks.contains) && !other.remarks.allSatisfy(remarks.contains)
  }
}
