import Books

/// Reduces a title to a `Title`, one named step at a time.
struct TitleReader {
  private let people: [Person]
  private var parts: [Title.Part] = []
  private var volumes: [String] = []
  private var numberedPart = 0
  private var series: [Title.Series] = []
  private var kind: BookKind = []
  private var remarks: [UInt64] = []
  private var remarkWords: [[String]] = []

  static func read(_ text: String, series: [SeriesPlace] = [], by people: [Person] = [], publisher: String? = nil)
    -> Title
  {
    var reader = TitleReader(people: people)
    let pieces = TitlePieces(text.withoutGarbling)
    for place in series.prefix(8) { reader.add(place) }
    for words in pieces.parts { reader.addPart(words) }
    for note in pieces.notes { reader.add(note, publisher: publisher) }
    if pieces.listsTitles { reader.kind.insert(.withOtherWorks) }
    for person in people { reader.kind.formUnion(BookKind.announced(by: person.words).intersection(.studyGuide)) }
    reader.kind.formUnion(BookKind.announced(by: publisher?.foldedWords ?? []).intersection(.studyGuide))
    reader.dropAuthorPart()
    reader.takeFinalNumber()
    // Nothing is left of titles such as "Book One" and "?", so they are taken as they stand.
    let literal = pieces.parts.allSatisfy(\.isEmpty) ? [[text]] : pieces.parts
    if reader.parts.isEmpty { reader.append(Array(literal.joined()), describes: false) }
    let parts = reader.parts
    var title = Title(
      parts: parts, hash: parts.count == 1 ? parts[0].hash : parts.lazy.flatMap(\.words).runTogether,
      literalHash: literal.joined().runTogether,
      volume: reader.volumes.isEmpty ? nil : reader.volumes.joined(separator: " "),
      numberedPart: min(reader.numberedPart, parts.count - 1), series: reader.series, kind: reader.kind,
      remarks: reader.remarks)
    title.bag = WordBag(parts.map(\.words) + reader.remarkWords, by: people)
    return title
  }

  private mutating func add(_ place: SeriesPlace) {
    let words = place.name.foldedWords
    let number = place.number?.foldedWords.map { Numbering.digits(of: $0) ?? $0 }.joined(separator: " ")
    kind.formUnion(BookKind.announced(by: words))
    series.append(
      .init(
        name: Title.Series.hash(ofName: words), number: number, isSpan: place.number?.dropFirst().contains("-") ?? false
      ))
  }

  private mutating func addPart(_ words: [String]) {
    let isSubtitle = !parts.isEmpty
    kind.formUnion(isSubtitle ? BookKind.announced(bySubtitle: words) : BookKind.announced(by: words))
    var rest = words[...]
    while let volume = Numbering.firstVolume(in: rest) {
      let (before, after) = (rest[..<volume.range.lowerBound], rest[volume.range.upperBound...])
      if !parts.isEmpty, after.count > 1, before.isEmpty || before.first == "being" || before.first == "the",
        after.first == "of" || after.first == "in",
        !after[after.startIndex + 1].startsWithDigit
      {
        // "Book Two of the Ember Cycle" places a whole work in a series.
        series.append(.init(name: Title.Series.hash(ofName: Array(after.dropFirst())), number: volume.number))
        return
      }
      if isSubtitle, before.count > 2, TitleTrimming.namesOnlyASort(before) {
        series.append(.init(name: Title.Series.hash(ofName: Array(before)), number: volume.number))
        return
      }
      addPlain(before)
      if volumes.isEmpty { numberedPart = max(parts.count - 1, 0) }
      volumes.append(volume.number)
      rest = after.count == 2 && after.first == "of" ? [] : after
    }
    addPlain(rest)
  }

  private mutating func addPlain(_ words: ArraySlice<String>) {
    let isSubtitle = !parts.isEmpty
    var words = TitleTrimming.withoutEdition(TitleTrimming.withoutAuthor(words, people: people), isSubtitle: isSubtitle)
    let describes = isSubtitle && TitleTrimming.describes(words)
    let mayBeTitle = isSubtitle && TitleTrimming.mayBeTitle(words)
    if isSubtitle, words.first == "or" { words = words.dropFirst() }
    if !isSubtitle, let rest = TitleTrimming.afterReworking(words) {
      kind.insert(.reworked)
      words = rest
    }
    if let start = TitleTrimming.startOfOtherWorks(in: words), !isSubtitle || start == words.startIndex {
      kind.insert(.withOtherWorks)
      words = words[..<start]
    }
    guard !words.isEmpty, !(isSubtitle && TitleTrimming.namesOnlyASort(words)) else { return }
    append(TitleTrimming.essentials(of: words), describes: describes, mayBeTitle: mayBeTitle)
  }

  private mutating func add(_ note: TitlePieces.Note, publisher: String?) {
    let words = note.words
    // "Ember: The Trilogy" is a box set, but "(Ember Trilogy)" is the series that a book belongs to.
    let namesSeries = words.count == 2 && words[1] == "trilogy" && words[0] != "the"
    kind.formUnion(namesSeries ? BookKind.announced(by: words) : BookKind.announced(bySubtitle: words))
    if let volume = Numbering.firstVolume(in: words[...]) {
      let name = Array(words[..<volume.range.lowerBound])
      // "(Book 2)" is a place in a series that goes unnamed. After a short title, which may be that name, it is a volume too.
      let isPlace = !name.isEmpty || words.first == "book"
      if isPlace { series.append(.init(name: Title.Series.hash(ofName: name), number: volume.number)) }
      if name.isEmpty, volumes.isEmpty, !isPlace || parts.first?.words.count ?? 0 < 4 { volumes.append(volume.number) }
    } else if volumes.isEmpty, let number = Numbering.volume(inNote: words) {
      volumes.append(number)
    } else if words.count == 1, let number = Numbering.eastAsianVolume(words[0]) {
      volumes.append(number)
    } else {
      // Shops put the author, the publisher or the series in brackets, and none of those tells two books apart.
      let known = people.flatMap(\.words) + (publisher?.foldedWords ?? [])
      let remark = note.clauses.flatMap(TitleTrimming.remark)
      let hash = Title.Series.hash(ofName: remark)
      if !remark.allSatisfy(known.contains), !series.contains(where: { $0.name == hash }) {
        remarks.append(hash)
        remarkWords.append(remark)
      }
    }
  }

  private mutating func append(_ words: [String], describes: Bool, mayBeTitle: Bool = false) {
    guard !words.isEmpty else { return }
    let hash = words.runTogether
    if !parts.contains(where: { $0.hash == hash }) {
      parts.append(.init(words: words, hash: hash, describes: describes, mayBeTitle: mayBeTitle))
    }
  }

  /// "Jane Doe: The Complete Novels", by Jane Doe.
  private mutating func dropAuthorPart() {
    guard parts.count > 1, let author = people.first else { return }
    let name = author.words.runTogether
    if let index = parts.firstIndex(where: { $0.hash == name || $0.words == [author.surname] }) {
      parts.remove(at: index)
      if numberedPart >= max(index, 1) { numberedPart -= 1 }
    }
  }

  /// A small number that ends the main title, or is a subtitle by itself, counts as a volume: "Akira 2", "Akira: II".
  private mutating func takeFinalNumber() {
    guard volumes.isEmpty else { return }
    for (index, part) in parts.prefix(2).enumerated() {
      guard index == 0 ? part.words.count > 1 : part.words.count == 1, let last = part.words.last,
        last.utf8.count < 4, let number = Numbering.digits(of: last)
      else { continue }
      let rest = Array(part.words.dropLast())
      volumes.append(number)
      parts.replaceSubrange(
        index...index, with: rest.isEmpty ? [] : [.init(words: rest, hash: rest.runTogether, describes: false)])
      return
    }
  }
}
