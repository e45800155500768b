/// The rules on titles. Each is symmetric, and none looks at authors.
enum TitleMatch {
  static func verdict(_ left: Title, _ right: Title) -> Verdict? {
    guard let verdict = byWords(left, right) else { return nil }
    if !left.differenceInKind(from: right).isEmpty {
      guard case .sure = verdict, left.volume == right.volume else { return nil }
      return .doubtful(.differentContents)
    }
    guard lacksVolume(left, of: right) || lacksVolume(right, of: left) else { return verdict }
    // A subtitle that both have names the volume as well as a number would.
    let isNamed =
      verdict == .sure(.seriesInTitle)
      || (left.hash == right.hash && min(left.parts.count, right.parts.count) > 1
        && left.parts.last?.describes == false)
    if isNamed { return verdict }
    if case .sure = verdict { return .doubtful(.missingVolume) }
    return nil
  }

  private static func lacksVolume(_ title: Title, of other: Title) -> Bool {
    guard title.volume == nil, let volume = other.volume else { return false }
    return !title.series.contains { $0.number == volume }
  }

  private static func byWords(_ left: Title, _ right: Title) -> Verdict? {
    if left.hash == right.hash || left.literalHash == right.literalHash { return .sure(.sameTitle) }
    if left.main.hash == right.main.hash { return bySubtitles(left, right) }
    let verdicts = [afterSeries(left, in: right), afterSeries(right, in: left)].compactMap { $0 }
    if let best = verdicts.min(by: { $0.rank < $1.rank }) { return best }
    if haveSameLongSubtitle(left, right) { return .sure(.sameSubtitle) }
    if isMisspelling(left.main.words, right.main.words) || isMisspelling(left.words, right.words) {
      return .doubtful(.nearSpelling)
    }
    return goesOn(left, from: right) || goesOn(right, from: left) ? .doubtful(.longerTitle) : nil
  }

  private static func bySubtitles(_ left: Title, _ right: Title) -> Verdict? {
    if left.subtitles.isEmpty || right.subtitles.isEmpty {
      let (bare, full) = left.subtitles.isEmpty ? (left, right) : (right, left)
      return isSequel(full, to: bare)
        ? nil : maybeSequel(full, to: bare) ? .doubtful(.possibleSequel) : .sure(.addedSubtitle)
    }
    let (words, otherWords) = (left.subtitles.flatMap(\.words), right.subtitles.flatMap(\.words))
    if haveDifferentNumbers(words, otherWords) { return nil }
    if areSimilar(words, otherWords) { return .sure(.similarSubtitle) }
    if left.volume != nil, left.volume == right.volume { return .sure(.sameVolume) }
    let areNames = !left.parts[1].describes && !right.parts[1].describes
    return areNames && (left.isNamedAfterSeries || right.isNamedAfterSeries) ? nil : .doubtful(.differentSubtitles)
  }

  /// One word in common is not enough: "The Siege" is not "After the Siege".
  private static func areSimilar(_ left: [String], _ right: [String]) -> Bool {
    min(left.count, right.count) > 1 && overlap(left, right) >= 0.8
  }

  /// "Ember: The Siege (Ember, #3)" is not "Ember".
  private static func isSequel(_ full: Title, to bare: Title) -> Bool {
    guard full.volume == nil, bare.volume == nil, full.isNamedAfterSeries else { return false }
    return full.series.contains { place in place.number ?? "1" != "1" && !bare.series.contains(place) }
  }

  /// "Ember: The Siege" may be "Ember", or follow it. "Ember: A Life in Fire" is "Ember".
  private static func maybeSequel(_ full: Title, to bare: Title) -> Bool {
    let subtitle = full.parts[1]
    guard full.volume == nil, !subtitle.describes, full.kind == bare.kind else { return false }
    let isPlaced = full.series.contains { $0.number == "1" || ($0.number != nil && bare.series.contains($0)) }
    let namesSeries = [subtitle.words, subtitle.words.dropLast()].contains { words in
      (full.series + bare.series).contains { $0.name == Title.Series.hash(ofName: words) }
    }
    if isPlaced || namesSeries { return false }
    return subtitle.words.count <= 2 || full.isNamedAfterSeries || bare.isNamedAfterSeries
      || subtitle.words.contains(where: \.startsWithDigit)
  }

  /// "The Siege" and "Ember, Vol. 3: The Siege".
  private static func afterSeries(_ short: Title, in long: Title) -> Verdict? {
    guard let index = long.subtitles.firstIndex(where: { $0.hash == short.main.hash }),
      !short.main.words.allSatisfy(Vocabulary.genericWords.contains)
    else { return nil }
    let isSwapped = short.subtitles.contains { $0.hash == long.main.hash }
    if isSwapped { return .sure(.seriesInTitle) }
    let isSeriesItself =
      short.isNamedAfterSeries || long.isSeriesName(long.parts[index]) || (short.volume != nil && long.volume == nil)
    let namesMore = short.subtitles.contains { part in !part.describes && !long.parts.contains { $0.hash == part.hash }
    }
    return isSeriesItself || namesMore ? nil : .sure(.seriesInTitle)
  }

  /// "The Sun Rises" and "Why the Sun Rises", both "And Other Questions About Time and Seasons".
  private static func haveSameLongSubtitle(_ left: Title, _ right: Title) -> Bool {
    guard let subtitle = left.parts.last, let other = right.subtitles.last, left.parts.count > 1,
      subtitle.hash == other.hash,
      subtitle.describes || other.describes, min(subtitle.words.count, other.words.count) >= 4
    else { return false }
    return overlap(left.main.words, right.main.words) == 1
      && !(left.main.words + right.main.words).contains(where: \.startsWithDigit)
  }

  private static func isMisspelling(_ left: [String], _ right: [String]) -> Bool {
    guard left.count == right.count else { return false }
    let differing = zip(left, right).filter { $0 != $1 }
    guard differing.count == 1, let (word, other) = differing.first, !word.startsWithDigit else { return false }
    return min(word.count, other.count) >= (left.count >= 5 ? 2 : 4) && word.isWithin(1, editsOf: other)
      && Vocabulary.romanNumerals[word] == nil
  }

  /// A subtitle that has lost its colon looks like this, but so does a sequel.
  private static func goesOn(_ long: Title, from short: Title) -> Bool {
    short.words.count > 1 && long.main.words.starts(with: short.words) && !short.isNamedAfterSeries
      && !long.isSeriesName(short.main)
  }

  static func haveDifferentNumbers(_ left: [String], _ right: [String]) -> Bool {
    // The last two digits, since "1936-1938" is also written "1936-38".
    func numbers(_ words: [String]) -> Set<Substring> { Set(words.filter(\.startsWithDigit).map { $0.suffix(2) }) }
    let (left, right) = (numbers(left), numbers(right))
    return !left.isEmpty && !right.isEmpty && left != right
  }

  /// The share of the shorter list's telling words that the longer has too.
  static func overlap(_ left: [String], _ right: [String]) -> Double {
    func telling(_ words: [String]) -> Set<Substring> {
      Set(words.lazy.filter { !Vocabulary.minorWords.contains($0) }.map { $0.dropLast($0.hasSuffix("s") ? 1 : 0) })
    }
    let (left, right) = (telling(left), telling(right))
    return Double(left.intersection(right).count) / Double(max(1, min(left.count, right.count)))
  }

  /// Whether the titles could be printed on one book. With the same ISBN, one subtitle may name the book and the other
  /// describe it; without, that is how two books of a series look.
  static func areRelated(_ left: Title, _ right: Title, sharingIdentifier: Bool) -> Bool {
    switch byWords(left, right) {
    case .doubtful(.differentSubtitles):
      let descriptions = [left, right].count { $0.parts[1].describes }
      return descriptions >= (sharingIdentifier ? 1 : 2)
        || overlap(left.subtitles.flatMap(\.words), right.subtitles.flatMap(\.words)) > 0.5
    case .some: return true
    case nil where left.main.hash == right.main.hash:
      return sharingIdentifier && min(left.parts.count, right.parts.count) == 1
    case nil: return !haveDifferentNumbers(left.words, right.words) && overlap(left.words, right.words) >= 0.7
    }
  }
}
