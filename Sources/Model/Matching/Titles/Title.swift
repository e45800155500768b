import Books

/// What a title says once edition words, the author's name and the like are out of the way.
package struct Title: Sendable {
  struct Part: Sendable {
    let words: [String]
    let hash: UInt64
    /// Whether it reads as a description ("How We Decide", "A History of Salt") rather than as the name of a book.
    let describes: Bool
    /// Whether it is a subtitle that could stand as a book's title, as "The Siege of Winter" could.
    var mayBeTitle = false
  }

  struct Series: Hashable, Sendable {
    let name: UInt64
    let number: String?
    var isSpan = false
  }

  /// The main title, then each subtitle. Never empty.
  let parts: [Part]
  /// A hash of all the parts run together.
  let hash: UInt64
  /// A hash of the words as they stand, for titles that are trimmed differently because their records name different people.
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
  var bag: WordBag = WordBag()

  var main: Part { parts[0] }
  var subtitles: ArraySlice<Part> { parts.dropFirst() }
  var words: [String] { parts.count == 1 ? main.words : parts.flatMap(\.words) }
  var wordCount: Int { parts.reduce(0) { $0 + $1.words.count } }

  /// Hashes of each part and of the whole. Two titles of one book share at least one, unless a word is misspelled.
  func forEachKey(_ use: (UInt64) -> Void) {
    for part in parts.prefix(4) { use(part.hash) }
    if parts.count > 1 { use(hash) }
    if literalHash != hash { use(literalHash) }
    if bag.count >= WordBag.least { use(bag.hash) }
  }

  package var keys: [UInt64] {
    var keys: [UInt64] = []
    forEachKey { keys.append($0) }
    return keys
  }

  /// Folded, without articles, edition words and the like.
  package var mainWords: [String] { main.words }

  package var isNumbered: Bool { volume != nil || series.contains { $0.number != nil } }

  /// The number of the volume, where it follows the main title.
  package var serialNumber: Int? { isVolumeOfSubtitle ? nil : volume.flatMap { Int($0) } }

  /// Whether the two have no number and the same main title, and at most one has more.
  package func sharesOnlyMainTitle(with other: Title) -> Bool {
    main.hash == other.main.hash && (subtitles.isEmpty || other.subtitles.isEmpty) && !isNumbered && !other.isNumbered
  }

  /// Whether the number follows a subtitle, which may then be the name of a series, as in "Thaw: Ember Tales, Vol. 3".
  var isVolumeOfSubtitle: Bool { numberedPart > 0 }

  var mayBeCompanion: Bool { subtitles.contains { $0.words.contains(where: Vocabulary.companionWords.contains) } }

  /// Whether it is a title such as "Selected Poems", which many different books have.
  var isGeneric: Bool { parts.allSatisfy { $0.words.allSatisfy(Vocabulary.genericWords.contains) } }

  /// The kinds that only one of the two is of. A number such as "#1-3" is another way to say box set.
  func differenceInKind(from other: Title) -> BookKind {
    let difference = kind.symmetricDifference(other.kind)
    guard difference.contains(.boxSet), (kind.contains(.boxSet) ? other : self).series.contains(where: \.isSpan) else {
      return difference
    }
    return difference.subtracting(.boxSet)
  }

  /// Whether the main title calls itself a series, as "The Ember Chronicles" does.
  var soundsLikeSeries: Bool { main.words.count > 1 && main.words.contains(where: Vocabulary.cycleNouns.contains) }

  /// Whether the main title is only the name of the book's series.
  var isNamedAfterSeries: Bool { isSeriesName(main) }

  /// Whether this title's "Ember, Vol. 2" says the same as a place "Ember, #2".
  func isVolume(at place: Series) -> Bool {
    if place.number == volume, series.contains(Series(name: Series.hash(ofName: []), number: volume)) { return true }
    let numbered = parts.prefix(numberedPart + 1)
    return place.number == volume
      && [numbered, numbered.suffix(1)].contains { place.name == Series.hash(ofName: $0.flatMap(\.words)) }
  }

  /// Whether a series gives the two different numbers, and none gives them the same.
  func isNumberedDifferently(from other: Title) -> Bool {
    !series.contains { $0.number != nil && other.series.contains($0) }
      && series.contains { place in
        place.number != nil
          && other.series.contains { $0.name == place.name && $0.number ?? place.number != place.number }
      }
  }

  /// Whether each has a remark in brackets that the other lacks. A remark on one side alone is often just left out.
  func hasOtherRemarks(than other: Title) -> Bool {
    !remarks.allSatisfy(other.remarks.contains) && !other.remarks.allSatisfy(remarks.contains)
  }

  func isSeriesName(_ part: Part) -> Bool { series.contains { $0.name == Series.hash(ofName: part.words) } }
}

extension Title.Series {
  static func hash(ofName words: [String]) -> UInt64 {
    words.lazy.filter { Vocabulary.roles[$0] != .filler && !Vocabulary.seriesNouns.contains($0) }.runTogether
  }
}
