/// The rules for two titles whose main parts are the same. Nil stands for different titles.
///
/// A subtitle may describe the book, and then editions add, drop and reword it freely: "Ember: A Life in Fire" is
/// "Ember". Or it may name one book of a series: "Ember: The Siege" is not "Ember: The Thaw".
///
/// Where only one title has a subtitle, `full` is that title and `bare` is the other.
enum SubtitleMatch {
  /// The share of their words that similar subtitles have in common.
  private static var leastOverlap: Double { 0.8 }
  /// A subtitle up to this long looks like a name, unless its words explain the book.
  private static var mostWordsInName: Int { 2 }
  /// After a title such as "The Ember Chronicles", a subtitle up to this long looks like a name.
  private static var mostWordsAfterSeries: Int { 5 }

  static func verdict(_ left: Title, _ right: Title) -> Verdict? {
    if left.volume != nil, right.volume != nil, numberDifferentThings(left, right) {
      return .doubtful(.possibleSequel)
    }

    if left.subtitles.isEmpty { return verdict(addingSubtitle: right, to: left) }
    if right.subtitles.isEmpty { return verdict(addingSubtitle: left, to: right) }
    return verdict(withTwoSubtitles: left, right)
  }

  /// Whether `bare` may be a series, and the subtitle of `full` one of its books.
  static func mayNameVolume(_ full: Title, of bare: Title) -> Bool {
    guard let subtitle = full.subtitles.first else { return false }
    // A title with a place in a series of another name is one book.
    guard bare.series.isEmpty || bare.isNamedAfterSeries else { return false }

    return subtitle.mayBeTitle || (bare.soundsLikeSeries && subtitle.words.count <= mostWordsAfterSeries)
  }

  /// "Ember, Vol. 1" is not "Ember: Dawn, Vol. 1", nor the "Ember, Book One" that collects #1-12.
  private static func numberDifferentThings(_ left: Title, _ right: Title) -> Bool {
    let leftName = left.partsBeforeVolume.flatMap(\.words).joinedHash
    let rightName = right.partsBeforeVolume.flatMap(\.words).joinedHash
    return leftName != rightName || left.spansSeveralBooks != right.spansSeveralBooks
  }

  // MARK: Both have a subtitle

  private static func verdict(withTwoSubtitles left: Title, _ right: Title) -> Verdict? {
    let words = left.subtitleWords
    let otherWords = right.subtitleWords

    if WordLists.haveDifferentNumbers(words, otherWords) { return nil }
    if areSimilar(words, otherWords) { return .same(.similarSubtitle) }
    if left.volume != nil, left.volume == right.volume { return .same(.sameVolume) }

    let areNames = !left.firstSubtitle.isDescription && !right.firstSubtitle.isDescription
    let isMainTitleASeries = left.isNamedAfterSeries || right.isNamedAfterSeries
    // Two names are two books if they follow the name of a series, or have no word in common.
    if areNames, isMainTitleASeries || WordLists.overlap(words, otherWords) == 0 { return nil }
    return .doubtful(.differentSubtitles)
  }

  /// One word in common is not enough: "The Siege" is not "After the Siege". Nor is "English to French" "French to
  /// English".
  private static func areSimilar(_ left: [String], _ right: [String]) -> Bool {
    guard left.count > 1, right.count > 1, WordLists.overlap(left, right) >= leastOverlap else { return false }

    let isOppositeDirection = left.contains("to") && left != right && left == right.reversed()
    return !isOppositeDirection
  }

  // MARK: Only one has a subtitle

  private static func verdict(addingSubtitle full: Title, to bare: Title) -> Verdict? {
    if isSequel(full, to: bare) { return nil }
    if mayBeSequel(full, to: bare) { return .doubtful(.possibleSequel) }
    return .same(.addedSubtitle)
  }

  /// "Ember: The Siege (Ember, #3)" is not "Ember".
  private static func isSequel(_ full: Title, to bare: Title) -> Bool {
    guard full.volume == nil, bare.volume == nil, full.isNamedAfterSeries else { return false }
    return full.series.contains { $0.isAfterFirst && !bare.series.contains($0) }
  }

  /// "Ember: The Siege" may be "Ember", or follow it. "Ember: A Life in Fire" is "Ember".
  private static func mayBeSequel(_ full: Title, to bare: Title) -> Bool {
    let subtitle = full.firstSubtitle
    let namesVolume = mayNameVolume(full, of: bare)

    // Signs that it is no sequel.
    guard full.volume == nil, full.kind == bare.kind else { return false }
    guard !subtitle.isDescription || namesVolume else { return false }
    if isFirstOrInSamePlace(full, as: bare) || isSeriesName(subtitle, of: full, or: bare) { return false }

    // Signs that it may be one.
    let isShortName = subtitle.words.count <= mostWordsInName && !SubtitleWording.explainsBook(subtitle.words)
    if isShortName || namesVolume { return true }
    return full.isNamedAfterSeries || bare.isNamedAfterSeries || subtitle.words.contains(where: \.startsWithDigit)
  }

  /// "Ember: The Siege (Ember, #1)" is no sequel, and nor is a title that has the same place in a series as the other.
  private static func isFirstOrInSamePlace(_ full: Title, as bare: Title) -> Bool {
    full.series.contains { place in
      place.number == "1" || (place.number != nil && bare.series.contains(place))
    }
  }

  /// Whether the subtitle, with or without its last word, is a series of either title, as in "Thaw: Ember Tales".
  private static func isSeriesName(_ subtitle: Title.Part, of full: Title, or bare: Title) -> Bool {
    let withoutLastWord = Array(subtitle.words.dropLast())
    for words in [subtitle.words, withoutLastWord] {
      if full.isInSeries(named: words) || bare.isInSeries(named: words) { return true }
    }
    return false
  }
}
