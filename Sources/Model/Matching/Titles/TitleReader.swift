import Books

/// Reduces a title to a `Title`, one named step at a time.
///
/// `TitlePieces` cuts the text at its punctuation. Each part then gives up its volume number and is trimmed by
/// `TitleTrimming`, and each note in brackets becomes a volume, a place in a series, a remark or nothing. So "The Siege:
/// A Novel (Ember, #3)" has the one part "siege", and the place 3 in the series "ember".
struct TitleReader {
  /// Further series of a record are ignored.
  private static var mostSeries: Int { 8 }
  /// A main title up to this long may be the name of its own series.
  private static var mostWordsInSeriesName: Int { 3 }

  private let people: [Person]
  private let publisher: String?

  private var parts: [Title.Part] = []
  private var volumes: [String] = []
  /// One of the `volumes` follows a word such as "Part".
  private var hasNumberOfPart: Bool = false
  private var numberedPart: Int = 0
  private var series: [Title.Series] = []
  private var kind: BookKind = []
  private var remarks: [UInt64] = []
  private var remarkWords: [[String]] = []

  static func read(
    _ text: String, series: [SeriesPlace] = [], by people: [Person] = [], publisher: String? = nil
  ) -> Title {
    var reader = TitleReader(people: people, publisher: publisher)
    let pieces = TitlePieces(text.withoutGarbling)

    for place in series.prefix(mostSeries) {
      reader.addSeries(place)
    }
    for words in pieces.parts {
      reader.addPart(words)
    }
    for note in pieces.notes {
      reader.addNote(note)
    }
    if pieces.listsTitles { reader.kind.insert(.withOtherWorks) }

    reader.detectStudyGuideByNames()
    reader.dropAuthorPart()
    reader.takeFinalNumber()

    // Nothing is left of titles such as "Book One" and "?", so they are taken untrimmed.
    let hasNoWords = pieces.parts.allSatisfy(\.isEmpty)
    let literalParts = hasNoWords ? [[text]] : pieces.parts
    if reader.parts.isEmpty { reader.appendPart(Array(literalParts.joined())) }

    return reader.title(literalHash: literalParts.joined().joinedHash)
  }

  private func title(literalHash: UInt64) -> Title {
    let hash = if parts.count == 1 { parts[0].hash } else { parts.lazy.flatMap(\.words).joinedHash }
    let volume = volumes.isEmpty ? nil : volumes.joined(separator: " ")

    return Title(
      parts: parts,
      hash: hash,
      literalHash: literalHash,
      volume: volume,
      numberedPart: min(numberedPart, parts.count - 1),
      series: series,
      kind: kind,
      remarks: remarks,
      bag: WordBag(parts.map(\.words) + remarkWords, by: people))
  }

  // MARK: Series

  /// Adds a series that the record states in a field of its own.
  private mutating func addSeries(_ place: SeriesPlace) {
    let name = place.name.foldedWords
    kind.formUnion(BookKind.announced(by: name))

    guard let number = place.number else {
      addSeries(named: name, number: nil)
      return
    }
    let digits = number.foldedWords.map { Numbering.digits(of: $0) ?? $0 }
    let isSpan = number.dropFirst().contains("-")
    addSeries(named: name, number: digits.joined(separator: " "), isSpan: isSpan)
  }

  private mutating func addSeries(named name: [String], number: String?, isSpan: Bool = false) {
    series.append(Title.Series(name: Title.Series.hash(ofName: name), number: number, isSpan: isSpan))
  }

  // MARK: Parts

  /// Adds the main title or a subtitle. A volume number within it splits it into further parts.
  private mutating func addPart(_ words: [String]) {
    let isSubtitle = !parts.isEmpty
    if isSubtitle {
      kind.formUnion(BookKind.announced(bySubtitle: words))
    } else {
      kind.formUnion(BookKind.announced(by: words))
    }

    var rest = words[...]
    while let volume = Numbering.firstVolume(in: rest) {
      let before = rest[..<volume.range.lowerBound]
      let after = rest[volume.range.upperBound...]

      if !parts.isEmpty, Self.namesSeriesAfterNumber(before: before, after: after) {
        addSeries(named: Array(after.dropFirst()), number: volume.number)
        return
      }
      if isSubtitle, Self.namesSeriesBeforeNumber(before) {
        addSeries(named: Array(before), number: volume.number)
        return
      }

      addTrimmed(before)
      if volumes.isEmpty { numberedPart = max(parts.count - 1, 0) }
      volumes.append(volume.number)
      if Self.isPart(rest[volume.range]) { hasNumberOfPart = true }

      // The "of 3" in "Part 2 of 3".
      let isCountOfVolumes = after.count == 2 && after.first == "of"
      rest = isCountOfVolumes ? [] : after
    }
    addTrimmed(rest)
  }

  /// "Book Two of the Ember Cycle" and "Being the Second Part of Ember" place a whole work in a series. "Book 2 of 3"
  /// does not.
  private static func namesSeriesAfterNumber(before: ArraySlice<String>, after: ArraySlice<String>) -> Bool {
    guard before.isEmpty || before.first == "being" || before.first == "the" else { return false }
    guard after.first == "of" || after.first == "in", let name = after.second else { return false }
    return !name.startsWithDigit
  }

  /// "An Inspector Lund Mystery, Book 4" places a whole work in a series.
  private static func namesSeriesBeforeNumber(_ before: ArraySlice<String>) -> Bool {
    before.count > 2 && SubtitleWording.namesOnlyAForm(before)
  }

  /// Trims words that hold no volume number, and adds what is left as a part.
  private mutating func addTrimmed(_ words: ArraySlice<String>) {
    let isSubtitle = !parts.isEmpty
    let withoutAuthor = TitleTrimming.withoutAuthor(words, people: people)
    let withoutEdition = TitleTrimming.withoutEdition(withoutAuthor, isSubtitle: isSubtitle)

    if isSubtitle {
      addSubtitle(withoutEdition)
    } else {
      addMainTitle(withoutEdition)
    }
  }

  private mutating func addMainTitle(_ title: ArraySlice<String>) {
    var words = title
    if let rest = TitleTrimming.withoutReworking(words) {
      kind.insert(.reworked)
      words = rest
    }
    if let rest = TitleTrimming.withoutOtherWorks(words) {
      kind.insert(.withOtherWorks)
      words = rest
    }

    guard !words.isEmpty else { return }
    appendPart(TitleTrimming.normalized(words))
  }

  private mutating func addSubtitle(_ subtitle: ArraySlice<String>) {
    // The "or" of "Moby-Dick; or, The Whale".
    let words = subtitle.first == "or" ? subtitle.dropFirst() : subtitle

    let namesOnlyOtherWorks = TitleTrimming.withoutOtherWorks(words)?.isEmpty == true
    if namesOnlyOtherWorks {
      kind.insert(.withOtherWorks)
      return
    }

    guard !words.isEmpty, !SubtitleWording.namesOnlyAForm(words) else { return }
    appendPart(
      TitleTrimming.normalized(words),
      isDescription: SubtitleWording.isDescription(subtitle),
      mayBeTitle: SubtitleWording.mayBeTitle(subtitle))
  }

  /// Does nothing for a part that is empty, or that repeats an earlier one.
  private mutating func appendPart(_ words: [String], isDescription: Bool = false, mayBeTitle: Bool = false) {
    guard !words.isEmpty else { return }

    let part = Title.Part(words: words, isDescription: isDescription, mayBeTitle: mayBeTitle)
    let isRepeat = parts.contains { $0.hash == part.hash }
    if !isRepeat { parts.append(part) }
  }

  // MARK: Notes in brackets

  private mutating func addNote(_ note: TitlePieces.Note) {
    let words = note.words

    // "Ember: The Trilogy" is a box set, but "(Ember Trilogy)" is the series that a book belongs to.
    let namesSeries = words.count == 2 && words[1] == "trilogy" && words[0] != "the"
    if namesSeries {
      kind.formUnion(BookKind.announced(by: words))
    } else {
      kind.formUnion(BookKind.announced(bySubtitle: words))
    }

    if let volume = Numbering.firstVolume(in: words[...]) {
      addNumberedNote(words, volume: volume)
    } else if volumes.isEmpty, let number = Numbering.volume(inNote: words) {
      volumes.append(number)
    } else if words.count == 1, let number = Numbering.eastAsianVolume(words[0]) {
      volumes.append(number)
    } else {
      addRemark(note)
    }
  }

  /// "(Ember, #2)" is a place in a series, and "(Vol. 2)" is a volume. "(Book 2)" is a place in a series that goes
  /// unnamed. After a short title, which may be that name, it is a volume too.
  private mutating func addNumberedNote(_ words: [String], volume: Numbering.Volume) {
    let name = Array(words[..<volume.range.lowerBound])
    guard name.isEmpty else {
      addSeries(named: name, number: volume.number)
      return
    }

    if words.first == "book" {
      addSeries(named: [], number: volume.number)
      if let main = parts.first, main.words.count > Self.mostWordsInSeriesName { return }
    }

    // "Ember, Vol. 2 (Part 1)" has two numbers, but "Ember, Vol. 2 (Book 2)" only says one twice.
    let isPartOfVolume = !hasNumberOfPart && Self.isPart(words[volume.range])
    if volumes.isEmpty || isPartOfVolume { volumes.append(volume.number) }
  }

  private static func isPart(_ numbering: ArraySlice<String>) -> Bool {
    numbering.contains(where: Vocabulary.partMarkers.contains)
  }

  /// Shops put the author, the publisher or the series in brackets, and none of those distinguishes two books.
  private mutating func addRemark(_ note: TitlePieces.Note) {
    let remark = note.clauses.flatMap(TitleTrimming.remark)
    let hash = Title.Series.hash(ofName: remark)

    let publisherWords = publisher?.foldedWords ?? []
    let names = people.flatMap(\.words) + publisherWords
    let hasOnlyNames = remark.allSatisfy(names.contains)
    let isSeriesName = series.contains { $0.name == hash }
    guard !hasOnlyNames, !isSeriesName else { return }

    remarks.append(hash)
    remarkWords.append(remark)
  }

  // MARK: Last steps

  /// A study guide may have the plain title of the work, and show what it is only by its author or publisher.
  private mutating func detectStudyGuideByNames() {
    for person in people where BookKind.announced(by: person.words).contains(.studyGuide) {
      kind.insert(.studyGuide)
    }
    if let publisher, BookKind.announced(by: publisher.foldedWords).contains(.studyGuide) {
      kind.insert(.studyGuide)
    }
  }

  /// Drops a part that is only the author's name, as in "Jane Doe: The Complete Novels".
  private mutating func dropAuthorPart() {
    guard parts.count > 1, let author = people.first else { return }

    let name = author.words.joinedHash
    guard let index = parts.firstIndex(where: { $0.hash == name || $0.words == [author.surname] }) else { return }

    parts.remove(at: index)
    if numberedPart > 0, numberedPart >= index { numberedPart -= 1 }
  }

  /// A small number that ends the main title, or is a subtitle by itself, counts as a volume: "Ember 2", "Ember: II".
  private mutating func takeFinalNumber() {
    guard volumes.isEmpty, let main = parts.first else { return }

    if main.words.count > 1, let number = Self.finalNumber(of: main) {
      volumes.append(number)
      parts[0] = Title.Part(words: Array(main.words.dropLast()))
    } else if parts.count > 1, parts[1].words.count == 1, let number = Self.finalNumber(of: parts[1]) {
      volumes.append(number)
      parts.remove(at: 1)
    }
  }

  private static func finalNumber(of part: Title.Part) -> String? {
    guard let last = part.words.last, last.utf8.count <= Numbering.mostDigitsInVolume else { return nil }
    return Numbering.digits(of: last)
  }
}
