import Books

/// Takes out of one part of a title the words that differ between editions of the same work.
enum TitleTrimming {
  typealias Words = ArraySlice<String>

  /// "Jane Doe's Garden", "The Poems of Jane Doe" and "Garden by Jane Doe", where Jane Doe wrote it.
  static func withoutAuthor(_ words: Words, people: [Person]) -> Words {
    guard words.count > 1, let last = words.last else { return words }
    for person in people.prefix(3) {
      if last == person.surname, let link = words.dropLast().lastIndex(where: { $0 == "of" || $0 == "by" }),
        words[(link + 1)...].allSatisfy({ isPart($0, of: person) })
      {
        return words[..<link]
      }
      if words.starts(with: person.words), person.words.count > 1, words.count > person.words.count + 1 {
        return words.dropFirst(person.words.count)
      }
      if words.count > 2, words.first == person.surname, words[words.startIndex + 1] == "on" {
        return words.dropFirst()
      }
      let length = person.surname.utf8.count + 1
      if let end = words.dropLast().prefix(4).firstIndex(where: {
        $0.utf8.count == length && $0 == person.surname + "s"
      }),
        words[..<end].allSatisfy({ isPart($0, of: person) })
      {
        return words[(end + 1)...]
      }
    }
    return words
  }

  private static func isPart(_ word: String, of person: Person) -> Bool {
    word.utf8.count == 1 || person.words.contains { $0.utf8.count == 1 ? word.hasPrefix($0) : $0 == word }
  }

  /// "Garden, 2nd Revised Edition". A subtitle that names an edition, as "Heron Classics" does, goes altogether.
  static func withoutEdition(_ words: Words, isSubtitle: Bool) -> Words {
    guard let last = words.last else { return words }
    if words.count > 2, last == "book", words[words.endIndex - 2] == "board" { return words.dropLast(2) }
    if let tail = editionTails[last]?.first(where: {
      words.count > $0.count - (isSubtitle ? 1 : 0) && words.reversed().starts(with: $0.reversed())
    }) {
      return words.dropLast(tail.count)
    }
    let namesImprint = isSubtitle && words.count == 2 && (last == "classic" || last == "classics")
    let namesEdition = namesImprint || Vocabulary.editionNouns.contains(last)
    guard namesEdition || isSubtitle || ["revised", "updated", "expanded", "illustrated", "annotated"].contains(last)
    else { return words }
    var kept = namesEdition ? words.dropLast() : words
    while let word = kept.last, describesEdition(word) { kept.removeLast() }
    if !isSubtitle { return kept.isEmpty ? words : kept }
    if kept.isEmpty { return namesEdition || words.contains(where: Vocabulary.editionWords.contains) ? [] : words }
    return !namesEdition ? words : kept.count <= 3 && !kept.contains(where: \.startsWithDigit) ? [] : kept
  }

  /// What shops and publishers add to a title, by its last word.
  private static let editionTails: [String: [[String]]] = Dictionary(
    grouping: """
      pb, hb, hc, tr, mm, tpb, pbk, reissue, low price, large print, mass market, movie tie in, tie in, in full color
      in modern english, a dual language book, dual language, and related readings, with connections, a new translation
      a new verse translation, a modern translation, complete and unabridged, audio cassette, audio cd
      """.pieces(between: ",\n").map(\.foldedWords), by: { $0[$0.count - 1] })

  private static func describesEdition(_ word: String) -> Bool {
    switch Vocabulary.roles[word] {
    case .filler, .ordinal: true
    default: Vocabulary.editionWords.contains(word) || (word.startsWithDigit && Int(word) == nil)
    }
  }

  /// What a clause in brackets says beyond naming an edition: nothing for "Revised" or "Heron Classics", but "Japan"
  /// for "Japan Revised", and the number of "Heron Library 12".
  static func remark(in clause: [String]) -> [String] {
    guard !clause.contains(where: Vocabulary.editionNouns.contains), !namesOnlyASort(clause[...]) else { return [] }
    var words = essentials(of: clause[...])
    if words.contains(where: Vocabulary.imprintWords.contains) { return words.filter(\.startsWithDigit) }
    // Alone, "UK" may as well be the subject of a travel guide as the name of an edition.
    if words == ["uk"] || words == ["us"] { return words }
    while let last = words.last, Vocabulary.editionWords.contains(last) { words.removeLast() }
    return words
  }

  /// "A Novel", "Stories", "An Inspector Lund Mystery", "A Novel of Old Japan".
  static func namesOnlyASort(_ words: Words) -> Bool {
    guard let first = words.first, let last = words.last else { return false }
    guard first == "a" || first == "an" || first == "ein" else {
      return Vocabulary.sorts.contains(last) && (words.count == 1 || words.count == 2 && first == "short")
    }
    return Vocabulary.sorts.contains(last) || words.dropFirst().first == "novel"
  }

  private static let describingOpeners = wordSet("a an how why what with being including or and from one my")
  private static let describingNouns = wordSet(
    "story stories history biography life guide essays poems memoir lessons your text play novel picture classic")

  static func describes(_ words: Words) -> Bool {
    words.count > 5 || words.first.map(describingOpeners.contains) == true
      || words.contains(where: describingNouns.contains)
  }

  /// Words of subtitles that explain a book, which the names of novels seldom have.
  private static let explainingWords = wordSet(
    """
    featuring includes introduction memoirs autobiography tales fiction novels writings letters conversations interviews
    reflections portrait making art science psychology politics philosophy theory practice power myth meaning origins
    understanding handbook manual recipes techniques principles strategies version adventures journey that for
    """)

  static func explains(_ words: [String]) -> Bool { words.contains(where: explainingWords.contains) }

  /// Whether a subtitle is a few words that explain nothing.
  static func mayBeTitle(_ words: Words) -> Bool {
    guard words.first.map(describingOpeners.contains) == false,
      !words.contains(where: { describingNouns.contains($0) || explainingWords.contains($0) || $0.startsWithDigit })
    else { return false }
    return words.count { Vocabulary.roles[$0] != .filler && !Vocabulary.minorWords.contains($0) } <= 3
  }

  /// The "Garden" of "The Annotated Garden".
  static func afterReworking(_ words: Words) -> Words? {
    guard words.count > 2, words.first == "the", ["illustrated", "annotated"].contains(words[words.startIndex + 1])
    else { return nil }
    return words.dropFirst(2)
  }

  /// Where "and Other Stories" begins.
  static func startOfOtherWorks(in words: Words) -> Int? {
    guard words.count > 2, let last = words.last, Vocabulary.genericWords.contains(last) else { return nil }
    return words.indices.dropLast(2).first {
      words[$0] == "and" && ["other", "selected", "related"].contains(words[$0 + 1])
    }
  }

  /// The words without articles and "and", with numbers in digits.
  static func essentials(of words: Words) -> [String] {
    var kept: [String] = []
    kept.reserveCapacity(words.count)
    var index = words.startIndex
    while index < words.endIndex {
      defer { index += 1 }
      switch Vocabulary.roles[words[index]] {
      case .filler: break
      case .foreignArticle where index == words.startIndex || index == words.endIndex - 1: break
      case .number:
        let number = Numbering.spelledNumber(startingWith: words[index...])
        kept.append(number.digits)
        index += number.length - 1
      case .ordinal(let digits): kept.append("\(digits)th")
      default: kept.append(words[index] == "boxed" ? "box" : words[index])
      }
    }
    return kept.isEmpty ? Array(words) : kept
  }
}
