/// The rules on titles. Each is symmetric, and none looks at authors. Nil stands for different titles.
///
/// `byWords` tries the rules in order, surest first, and `verdict` then allows for volumes and kinds. So "Ember" and
/// "Ember, Vol. 2" are the same by their words, but their verdict is `.doubtful(.missingVolume)`.
enum TitleMatch {
  /// A subtitle of this many words is not shared by chance.
  private static var leastWordsInLongSubtitle: Int { 4 }
  /// A title with fewer words or letters than these is too short to have been cut.
  private static var leastWordsWhenCut: Int { 4 }
  private static var leastLettersWhenCut: Int { 24 }
  /// Related titles have at least this share of their words in common.
  private static var leastRelatedOverlap: Double { 0.7 }
  /// Related subtitles have more than this share of their words in common.
  private static var relatedSubtitleOverlap: Double { 0.5 }

  static func verdict(_ left: Title, _ right: Title) -> Verdict? {
    guard let verdict = byWords(left, right) else { return nil }

    // A doubt about the words and a second doubt together make the titles different.
    if !left.differenceInKind(from: right).isEmpty {
      guard verdict.isSame, left.volume == right.volume else { return nil }
      return .doubtful(.differentContents)
    }
    if lacksVolume(left, of: right) || lacksVolume(right, of: left) {
      guard verdict.isSame else { return nil }
      return .doubtful(.missingVolume)
    }

    if verdict.isSame, left.isNumberedDifferently(from: right) { return .doubtful(.differentNumbers) }
    return verdict
  }

  /// The verdict on the words alone, whatever the volumes and kinds.
  static func byWords(_ left: Title, _ right: Title) -> Verdict? {
    if left.isIdentical(to: right) { return .same(.sameTitle) }
    if left.bag.isReworded(right.bag) { return .same(.sameWords) }
    if left.main.hash == right.main.hash { return SubtitleMatch.verdict(left, right) }

    if let verdict = asSubtitle(left, of: right) { return verdict }
    if let verdict = asSubtitle(right, of: left) { return verdict }
    if haveSameLongSubtitle(left, right) { return .same(.sameSubtitle) }

    if let verdict = asCutShort(left, from: right) { return verdict }
    if let verdict = asCutShort(right, from: left) { return verdict }
    if misspelling(left, right) != nil { return .doubtful(.nearSpelling) }
    if continues(left, from: right) || continues(right, from: left) { return .doubtful(.longerTitle) }
    return nil
  }

  /// Whether the titles could be printed on one book. With the same ISBN, one subtitle may name the book and the other
  /// describe it; without, that is how two books of a series look.
  static func areRelated(_ left: Title, _ right: Title, sharingIdentifier: Bool) -> Bool {
    switch byWords(left, right) {
    case .doubtful(.differentSubtitles):
      return haveRelatedSubtitles(left, right, sharingIdentifier: sharingIdentifier)
    case .some:
      return true
    case nil where left.main.hash == right.main.hash:
      return sharingIdentifier && (left.subtitles.isEmpty || right.subtitles.isEmpty)
    case nil:
      if WordLists.haveDifferentNumbers(left.words, right.words) { return false }
      return WordLists.overlap(left.words, right.words) >= leastRelatedOverlap
    }
  }

  /// Both titles must have a subtitle.
  private static func haveRelatedSubtitles(_ left: Title, _ right: Title, sharingIdentifier: Bool) -> Bool {
    let leftDescribes = left.firstSubtitle.isDescription
    let rightDescribes = right.firstSubtitle.isDescription

    if leftDescribes, rightDescribes { return true }
    if sharingIdentifier, leftDescribes || rightDescribes { return true }
    return WordLists.overlap(left.subtitleWords, right.subtitleWords) > relatedSubtitleOverlap
  }

  /// Whether `other` has a volume number, and nothing in `title` says which volume it is.
  private static func lacksVolume(_ title: Title, of other: Title) -> Bool {
    guard title.volume == nil, other.volume != nil else { return false }
    if title.series.contains(where: other.isVolume) { return false }

    // The name that follows the number, as in "Ember, Vol. 3: The Siege", gives the volume as well as the number does.
    let hasVolumeName = other.partsAfterVolume.contains { name in
      title.hasPart(name) && (!name.isDescription || title.main.hash == name.hash)
    }
    return !hasVolumeName
  }

  // MARK: The rules on words

  /// The main title of `short` is a subtitle of `long`.
  ///
  /// "The Siege" is "Ember, Vol. 3: The Siege". But "Ember" is not "The Siege: Ember", which has the same form as
  /// "Ember: The Siege", so something must show that the main title is the series and the subtitle the book.
  private static func asSubtitle(_ short: Title, of long: Title) -> Verdict? {
    guard let index = long.subtitles.firstIndex(where: { $0.hash == short.main.hash }) else { return nil }
    guard !short.main.isGeneric else { return nil }

    // "Ember: The Siege" and "The Siege: Ember".
    let isSwapped = short.subtitles.contains { $0.hash == long.main.hash }
    if isSwapped { return .same(.seriesInTitle) }

    if namesSeries(short, matching: long.parts[index], of: long) { return nil }

    // The main title of `long` is known to be a series if a volume number follows it, or either record has that series.
    let followsVolume = long.volume != nil && long.numberedPart < index
    let isSeriesKnown = followsVolume || long.isNamedAfterSeries || short.isSeriesName(long.main)
    if hasSubtitle(short, missingFrom: long, ignoringDescriptions: isSeriesKnown) { return nil }

    // A series may be named after its first book, but hardly after a later one.
    let isLaterBook = short.series.contains { $0.isAfterFirst }
    if isSeriesKnown || isLaterBook || long.soundsLikeSeries { return .same(.seriesInTitle) }
    return .doubtful(.titleAsSubtitle)
  }

  /// Whether the words that the two share are the name of a series rather than of a book, as in "Ember, Vol. 2" and
  /// "The Siege: Ember".
  private static func namesSeries(_ short: Title, matching subtitle: Title.Part, of long: Title) -> Bool {
    let isOnlyShortNumbered = short.volume != nil && long.volume == nil
    return short.isNamedAfterSeries || long.isSeriesName(subtitle) || isOnlyShortNumbered
  }

  /// "The Siege: Winter" has a subtitle that is missing from "Ember: The Siege".
  private static func hasSubtitle(_ title: Title, missingFrom other: Title, ignoringDescriptions: Bool) -> Bool {
    title.subtitles.contains { subtitle in
      let isIgnored = subtitle.isDescription && ignoringDescriptions
      return !isIgnored && !other.hasPart(subtitle)
    }
  }

  /// "The Sun Rises" and "Why the Sun Rises", both "And Other Questions About Time and Seasons".
  private static func haveSameLongSubtitle(_ left: Title, _ right: Title) -> Bool {
    guard let subtitle = left.subtitles.last, let other = right.subtitles.last else { return false }
    guard subtitle.hash == other.hash, subtitle.isDescription || other.isDescription else { return false }
    guard min(subtitle.words.count, other.words.count) >= leastWordsInLongSubtitle else { return false }
    guard WordLists.overlap(left.main.words, right.main.words) == 1 else { return false }

    let mainWords = left.main.words + right.main.words
    return !mainWords.contains(where: \.startsWithDigit)
  }

  /// Old catalogues cut a title at a fixed length, in the middle of a word: "Thirteen Winters Among Northern Ligh".
  private static func asCutShort(_ short: Title, from long: Title) -> Verdict? {
    guard isCut(short, from: long) else { return nil }

    // "Algorithms in Java" is not "Algorithms in JavaScript" cut short, so more than a word's end must be lost.
    if long.main.words.count > short.wordCount { return .same(.sameWords) }
    return .doubtful(.longerTitle)
  }

  private static func isCut(_ short: Title, from long: Title) -> Bool {
    guard short.subtitles.isEmpty, short.wordCount >= leastWordsWhenCut else { return false }
    guard short.wordCount <= long.wordCount, short.main.words[0] == long.main.words[0] else { return false }

    let shortWords = short.words
    let longWords = long.words
    let last = shortWords.count - 1
    guard shortWords[..<last].elementsEqual(longWords[..<last]) else { return false }

    let cutWord = shortWords[last]
    let wholeWord = longWords[last]
    let hasLostLetters = wholeWord.hasPrefix(cutWord) && wholeWord.count > cutWord.count + 1
    guard hasLostLetters, !Numbering.isNumeral(cutWord) else { return false }

    return shortWords.joined().utf8.count >= leastLettersWhenCut
  }

  /// The one word in which the titles differ, if it differs by one letter, as "colour" and "color" do.
  static func misspelling(_ left: Title, _ right: Title) -> (word: String, otherWord: String)? {
    if let found = misspelling(left.main.words, right.main.words) { return found }

    let hasSubtitle = !left.subtitles.isEmpty || !right.subtitles.isEmpty
    guard hasSubtitle, left.wordCount == right.wordCount else { return nil }
    return misspelling(left.words, right.words)
  }

  private static func misspelling(_ left: [String], _ right: [String]) -> (word: String, otherWord: String)? {
    let pairs = zip(left, right)
    guard left.count == right.count, pairs.count(where: !=) == 1 else { return nil }
    guard let (word, otherWord) = pairs.first(where: !=), !Numbering.isNumeral(word) else { return nil }

    // Short words differ by a letter by chance, as "It" and "If" do, unless the rest of a long title agrees.
    let leastLetters = left.count >= Title.leastWordsWhenLong ? 2 : 4
    guard min(word.count, otherWord.count) >= leastLetters, word.isWithin(1, editsOf: otherWord) else { return nil }
    return (word, otherWord)
  }

  /// The main title of `long` begins with all of `short`, as "Salt Road Revisited" does with "Salt Road". A subtitle
  /// that has lost its colon looks like this, but so does a sequel.
  private static func continues(_ long: Title, from short: Title) -> Bool {
    // The main title is tested first because `words` has to join the parts.
    guard short.wordCount > 1, long.main.words.starts(with: short.main.words) else { return false }
    guard long.main.words.starts(with: short.words) else { return false }
    return !short.isNamedAfterSeries && !long.isSeriesName(short.main)
  }
}
