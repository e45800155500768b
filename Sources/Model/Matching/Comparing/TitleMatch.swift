/// The rules on titles. Each is symmetric, and none looks at authors. Nil stands for different titles.
enum TitleMatch {
  static func verdict(_ left: Title, _ right: Title) -> Verdict? {
    guard let verdict = byWords(left, right) else { return nil }
    if !left.differenceInKind(from: right).isEmpty {
      guard case .same = verdict, left.volume == right.volume else { return nil }
      return .doubtful(.differentContents)
    }
    let isMissingVolume = lacksVolume(left, of: right) || lacksVolume(right, of: left)
    guard case .same = verdict else { return isMissingVolume ? nil : verdict }
    if isMissingVolume { return .doubtful(.missingVolume) }
    return left.isNumberedDifferently(from: right) ? .doubtful(.differentNumbers) : verdict
  }

  private static func lacksVolume(_ title: Title, of other: Title) -> Bool {
    guard title.volume == nil, other.volume != nil, !title.series.contains(where: other.isVolume) else { return false }
    // The name that follows the number, as in "Ember, Vol. 3: The Siege", tells the volume as well as the number does.
    return !other.parts.dropFirst(other.numberedPart + 1).contains { name in
      title.parts.contains { $0.hash == name.hash } && (!name.describes || title.main.hash == name.hash)
    }
  }

  /// The verdict on the words alone, whatever the volumes and kinds.
  static func byWords(_ left: Title, _ right: Title) -> Verdict? {
    if left.hash == right.hash || left.literalHash == right.literalHash { return .same(.sameTitle) }
    if left.bag.isReworded(right.bag) { return .same(.sameWords) }
    if left.main.hash == right.main.hash { return SubtitleMatch.verdict(left, right) }
    if let verdict = afterSeries(left, in: right) ?? afterSeries(right, in: left) { return verdict }
    if haveSameLongSubtitle(left, right) { return .same(.sameSubtitle) }
    for (short, long) in [(left, right), (right, left)] where isCut(short, from: long) {
      // "Algorithms in Java" is not "Algorithms in JavaScript" cut short, so more than a word's end must be lost.
      return long.main.words.count > short.wordCount ? .same(.sameWords) : .doubtful(.longerTitle)
    }
    if misspelling(left, right) != nil { return .doubtful(.nearSpelling) }
    return goesOn(left, from: right) || goesOn(right, from: left) ? .doubtful(.longerTitle) : nil
  }

  /// "The Siege" is "Ember, Vol. 3: The Siege". But "Ember" is not "The Siege: Ember", which has the same form as
  /// "Ember: The Siege", so something must show that the main title is the series and the subtitle the book.
  private static func afterSeries(_ short: Title, in long: Title) -> Verdict? {
    guard let index = long.subtitles.firstIndex(where: { $0.hash == short.main.hash }),
      !short.main.words.allSatisfy(Vocabulary.genericWords.contains)
    else { return nil }
    let isSwapped = short.subtitles.contains { $0.hash == long.main.hash }
    if isSwapped { return .same(.seriesInTitle) }
    let isSeriesItself =
      short.isNamedAfterSeries || long.isSeriesName(long.parts[index]) || (short.volume != nil && long.volume == nil)
    let isSeriesKnown =
      (long.volume != nil && long.numberedPart < index) || long.isNamedAfterSeries || short.isSeriesName(long.main)
    let namesMore = short.subtitles.contains { part in
      !(part.describes && isSeriesKnown) && !long.parts.contains { $0.hash == part.hash }
    }
    if isSeriesItself || namesMore { return nil }
    // A series may be named after its first book, but hardly after a later one.
    let isLaterBook = short.series.contains { $0.number ?? "1" != "1" }
    return isSeriesKnown || isLaterBook || long.soundsLikeSeries ? .same(.seriesInTitle) : .doubtful(.titleAsSubtitle)
  }

  /// "The Sun Rises" and "Why the Sun Rises", both "And Other Questions About Time and Seasons".
  private static func haveSameLongSubtitle(_ left: Title, _ right: Title) -> Bool {
    guard let subtitle = left.parts.last, let other = right.subtitles.last, left.parts.count > 1,
      subtitle.hash == other.hash,
      subtitle.describes || other.describes, min(subtitle.words.count, other.words.count) >= 4
    else { return false }
    return WordLists.overlap(left.main.words, right.main.words) == 1
      && !(left.main.words + right.main.words).contains(where: \.startsWithDigit)
  }

  /// The one word in which the titles differ, if it differs by one letter.
  static func misspelling(_ left: Title, _ right: Title) -> (String, String)? {
    if let found = misspelling(left.main.words, right.main.words) { return found }
    guard left.wordCount == right.wordCount, left.parts.count + right.parts.count > 2 else { return nil }
    return misspelling(left.words, right.words)
  }

  private static func misspelling(_ left: [String], _ right: [String]) -> (String, String)? {
    guard left.count == right.count, zip(left, right).count(where: !=) == 1,
      let (word, other) = zip(left, right).first(where: !=), !word.startsWithDigit,
      Vocabulary.romanNumerals[word] == nil,
      min(word.count, other.count) >= (left.count >= 5 ? 2 : 4), word.isWithin(1, editsOf: other)
    else { return nil }
    return (word, other)
  }

  /// Old catalogues cut a title at a fixed length, in the middle of a word.
  private static func isCut(_ short: Title, from long: Title) -> Bool {
    guard short.parts.count == 1, short.wordCount >= 4, short.wordCount <= long.wordCount,
      short.main.words[0] == long.main.words[0]
    else { return false }
    let (words, whole) = (short.words, long.words)
    let (cut, word) = (words[words.count - 1], whole[words.count - 1])
    return words.dropLast().elementsEqual(whole.prefix(words.count - 1)) && word.hasPrefix(cut)
      && word.count > cut.count + 1
      && !cut.startsWithDigit && Vocabulary.romanNumerals[cut] == nil && words.joined().utf8.count >= 24
  }

  /// A subtitle that has lost its colon looks like this, but so does a sequel.
  private static func goesOn(_ long: Title, from short: Title) -> Bool {
    short.wordCount > 1 && long.main.words.starts(with: short.main.words) && long.main.words.starts(with: short.words)
      && !short.isNamedAfterSeries
      && !long.isSeriesName(short.main)
  }

  /// Whether the titles could be printed on one book. With the same ISBN, one subtitle may name the book and the other
  /// describe it; without, that is how two books of a series look.
  static func areRelated(_ left: Title, _ right: Title, sharingIdentifier: Bool) -> Bool {
    switch byWords(left, right) {
    case .doubtful(.differentSubtitles):
      let descriptions = [left, right].count { $0.parts[1].describes }
      return descriptions >= (sharingIdentifier ? 1 : 2)
        || WordLists.overlap(left.subtitles.flatMap(\.words), right.subtitles.flatMap(\.words)) > 0.5
    case .some: return true
    case nil where left.main.hash == right.main.hash:
      return sharingIdentifier && min(left.parts.count, right.parts.count) == 1
    case nil:
      return !WordLists.haveDifferentNumbers(left.words, right.words)
        && WordLists.overlap(left.words, right.words) >= 0.7
    }
  }
}
