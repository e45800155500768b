/// The rules for two titles whose main parts are the same.
enum SubtitleMatch {
  static func verdict(_ left: Title, _ right: Title) -> Verdict? {
    if left.volume != nil, right.volume != nil, numberDifferentThings(left, right) { return .doubtful(.possibleSequel) }
    if left.subtitles.isEmpty || right.subtitles.isEmpty {
      let (bare, full) = left.subtitles.isEmpty ? (left, right) : (right, left)
      if isSequel(full, to: bare) { return nil }
      return maybeSequel(full, to: bare) ? .doubtful(.possibleSequel) : .same(.addedSubtitle)
    }
    let (words, otherWords) = (left.subtitles.flatMap(\.words), right.subtitles.flatMap(\.words))
    if WordLists.haveDifferentNumbers(words, otherWords) { return nil }
    if areSimilar(words, otherWords) { return .same(.similarSubtitle) }
    if left.volume != nil, left.volume == right.volume { return .same(.sameVolume) }
    let areNames = !left.parts[1].describes && !right.parts[1].describes
    let areOfASeries = left.isNamedAfterSeries || right.isNamedAfterSeries || WordLists.overlap(words, otherWords) == 0
    return areNames && areOfASeries ? nil : .doubtful(.differentSubtitles)
  }

  /// "Ember, Vol. 1" is not "Ember: Dawn, Vol. 1", nor the "Ember, Book One" that collects #1-12.
  private static func numberDifferentThings(_ left: Title, _ right: Title) -> Bool {
    func numbered(_ title: Title) -> UInt64 { title.parts.prefix(title.numberedPart + 1).flatMap(\.words).runTogether }
    return numbered(left) != numbered(right)
      || left.series.contains(where: \.isSpan) != right.series.contains(where: \.isSpan)
  }

  /// One word in common is not enough: "The Siege" is not "After the Siege". Nor is "English to French" "French to English".
  private static func areSimilar(_ left: [String], _ right: [String]) -> Bool {
    min(left.count, right.count) > 1 && WordLists.overlap(left, right) >= 0.8
      && !(left.contains("to") && left != right && left == right.reversed())
  }

  /// "Ember: The Siege (Ember, #3)" is not "Ember".
  private static func isSequel(_ full: Title, to bare: Title) -> Bool {
    guard full.volume == nil, bare.volume == nil, full.isNamedAfterSeries else { return false }
    return full.series.contains { place in place.number ?? "1" != "1" && !bare.series.contains(place) }
  }

  /// "Ember: The Siege" may be "Ember", or follow it. "Ember: A Life in Fire" is "Ember".
  private static func maybeSequel(_ full: Title, to bare: Title) -> Bool {
    let subtitle = full.parts[1]
    let namesVolume = mayNameVolume(full, of: bare)
    guard full.volume == nil, !subtitle.describes || namesVolume, full.kind == bare.kind else { return false }
    let isPlaced = full.series.contains { $0.number == "1" || ($0.number != nil && bare.series.contains($0)) }
    let namesSeries = [subtitle.words, subtitle.words.dropLast()].contains { words in
      (full.series + bare.series).contains { $0.name == Title.Series.hash(ofName: words) }
    }
    if isPlaced || namesSeries { return false }
    return (subtitle.words.count <= 2 && !TitleTrimming.explains(subtitle.words)) || namesVolume
      || full.isNamedAfterSeries || bare.isNamedAfterSeries
      || subtitle.words.contains(where: \.startsWithDigit)
  }

  /// Whether `bare` may be a series, and the subtitle of `full` one of its books.
  static func mayNameVolume(_ full: Title, of bare: Title) -> Bool {
    // A title with a place in a series of another name is one book.
    guard let subtitle = full.subtitles.first, bare.series.isEmpty || bare.isNamedAfterSeries else { return false }
    return subtitle.mayBeTitle || (bare.soundsLikeSeries && subtitle.words.count <= 5)
  }
}
