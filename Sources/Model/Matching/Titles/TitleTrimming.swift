import Books

/// Takes out of one part of a title the words that differ between editions of the same work. All words are folded.
///
/// `TitleReader` applies the rules in the order in which they appear here. For a book by Jane Doe, "Jane Doe's The Two
/// Gardens, 2nd Revised Edition" loses the author, then the edition, then the article, and becomes "2 gardens".
enum TitleTrimming {
  typealias Words = ArraySlice<String>

  // MARK: The author's name

  /// Only the first few people of a record are looked for in its title.
  private static var mostPeople: Int { 3 }
  /// A name in the possessive has at most this many words.
  private static var mostWordsInPossessive: Int { 4 }

  /// The words without the name of one of the book's people. The first rule that fits is the only one applied.
  static func withoutAuthor(_ words: Words, people: [Person]) -> Words {
    guard words.count > 1 else { return words }

    for person in people.prefix(mostPeople) {
      if let rest = withoutFinalCredit(words, to: person) { return rest }
      if let rest = withoutLeadingName(words, of: person) { return rest }
      if let rest = withoutSurnameBeforeSubject(words, of: person) { return rest }
      if let rest = withoutPossessive(words, of: person) { return rest }
    }
    return words
  }

  /// "The Poems of Jane Doe" becomes "The Poems", and "Garden by J. Doe" becomes "Garden".
  private static func withoutFinalCredit(_ words: Words, to person: Person) -> Words? {
    guard words.last == person.surname else { return nil }
    guard let preposition = words.dropLast().lastIndex(where: { $0 == "of" || $0 == "by" }) else { return nil }
    guard isName(words[(preposition + 1)...], of: person) else { return nil }
    return words[..<preposition]
  }

  /// "Jane Doe Collected Poems" becomes "Collected Poems". The name and the rest must each have two words or more.
  private static func withoutLeadingName(_ words: Words, of person: Person) -> Words? {
    guard person.words.count > 1, words.starts(with: person.words) else { return nil }

    let rest = words.dropFirst(person.words.count)
    guard rest.count > 1 else { return nil }
    return rest
  }

  /// "Doe on Gardens" becomes "On Gardens".
  private static func withoutSurnameBeforeSubject(_ words: Words, of person: Person) -> Words? {
    guard words.count > 2, words.first == person.surname, words.second == "on" else { return nil }
    return words.dropFirst()
  }

  /// "Jane Doe's Garden" becomes "Garden". Folding has made "does" of "Doe's".
  private static func withoutPossessive(_ words: Words, of person: Person) -> Words? {
    let length = person.surname.utf8.count + 1
    let possessive = words.dropLast().prefix(mostWordsInPossessive).firstIndex { word in
      // The length is tested first because adding the "s" makes a new string.
      word.utf8.count == length && word == person.surname + "s"
    }
    guard let possessive, isName(words[..<possessive], of: person) else { return nil }
    return words[(possessive + 1)...]
  }

  /// Whether each word is an initial, one of the person's names, or a name for one of the person's initials.
  private static func isName(_ words: Words, of person: Person) -> Bool {
    words.allSatisfy { word in
      if word.utf8.count == 1 { return true }
      return person.words.contains { name in
        if name.utf8.count == 1 { return word.hasPrefix(name) }
        return word == name
      }
    }
  }

  // MARK: The edition

  /// A subtitle such as "Heron Readers Edition" has at most this many words that name a publisher's line.
  private static var mostWordsInImprint: Int { 3 }

  /// What shops and publishers add to a title, by its last word.
  private static let formatPhrases: [String: [[String]]] = {
    let list = """
      pb, hb, hc, tr, mm, tpb, pbk, reissue, low price, large print, mass market, movie tie in, tie in, in full color
      in modern english, a dual language book, dual language, and related readings, with connections, a new translation
      a new verse translation, a modern translation, complete and unabridged, audio cassette, audio cd
      """
    let phrases = list.pieces(between: ",\n").map(\.foldedWords)
    return Dictionary(grouping: phrases) { phrase in phrase[phrase.count - 1] }
  }()

  /// Words that can end a main title and name an edition without the word "edition".
  private static let finalEditionWords: [String] = ["revised", "updated", "expanded", "illustrated", "annotated"]

  /// The words without those at their end that name an edition or a format. A subtitle may go altogether.
  static func withoutEdition(_ words: Words, isSubtitle: Bool) -> Words {
    if let rest = withoutBoardBook(words) { return rest }
    if let rest = withoutFormatPhrase(words, isSubtitle: isSubtitle) { return rest }

    if isSubtitle { return subtitleWithoutEdition(words) }
    return mainTitleWithoutEdition(words)
  }

  /// "Garden Board Book" becomes "Garden".
  private static func withoutBoardBook(_ words: Words) -> Words? {
    guard words.count > 2, words.last == "book", words[words.endIndex - 2] == "board" else { return nil }
    return words.dropLast(2)
  }

  /// "Garden Large Print" becomes "Garden". Only a subtitle may be left with no words.
  private static func withoutFormatPhrase(_ words: Words, isSubtitle: Bool) -> Words? {
    guard let last = words.last, let phrases = formatPhrases[last] else { return nil }

    for phrase in phrases where words.suffix(phrase.count).elementsEqual(phrase) {
      let rest = words.dropLast(phrase.count)
      if isSubtitle || !rest.isEmpty { return rest }
    }
    return nil
  }

  /// "Garden, 2nd Revised Edition" and "Garden, Fully Updated" become "Garden". "First Edition" stays as it is.
  private static func mainTitleWithoutEdition(_ words: Words) -> Words {
    guard let last = words.last else { return words }

    let rest: Words
    if Vocabulary.editionNouns.contains(last) {
      rest = withoutFinalEditionWords(words.dropLast())
    } else if finalEditionWords.contains(last) {
      rest = withoutFinalEditionWords(words)
    } else {
      return words
    }
    return rest.isEmpty ? words : rest
  }

  /// "Revised and Updated", "Heron Classics" and "Heron Readers Edition" go altogether. "A Short History of Salt, Second
  /// Edition" becomes "A Short History of Salt".
  private static func subtitleWithoutEdition(_ words: Words) -> Words {
    guard let last = words.last else { return words }

    let namesImprint = words.count == 2 && (last == "classic" || last == "classics")
    guard namesImprint || Vocabulary.editionNouns.contains(last) else {
      return onlyDescribesEdition(words) ? [] : words
    }

    let rest = withoutFinalEditionWords(words.dropLast())
    let mayBeImprint = rest.count <= mostWordsInImprint && !rest.contains(where: \.startsWithDigit)
    return mayBeImprint ? [] : rest
  }

  /// "Revised and Updated" does. "The First" does not, although each of its words could.
  private static func onlyDescribesEdition(_ words: Words) -> Bool {
    withoutFinalEditionWords(words).isEmpty && words.contains(where: Vocabulary.editionWords.contains)
  }

  private static func withoutFinalEditionWords(_ words: Words) -> Words {
    var rest = words
    while let last = rest.last, mayDescribeEdition(last) {
      rest.removeLast()
    }
    return rest
  }

  /// "Revised", "second", "50th", "the" and "and" may, but a plain number such as "50" may not.
  private static func mayDescribeEdition(_ word: String) -> Bool {
    switch Vocabulary.roles[word] {
    case .filler, .ordinal: true
    default: Vocabulary.editionWords.contains(word) || (word.startsWithDigit && Int(word) == nil)
    }
  }

  // MARK: Words that change the kind of book

  private static let otherWorksAdjectives: [String] = ["other", "selected", "related"]

  /// "The Annotated Garden" becomes "Garden". Nil if the title does not begin like that.
  static func withoutReworking(_ words: Words) -> Words? {
    guard words.count > 2, words.first == "the" else { return nil }
    guard words.second == "illustrated" || words.second == "annotated" else { return nil }
    return words.dropFirst(2)
  }

  /// "Garden and Other Stories" becomes "Garden". Nil if the title does not end like that.
  static func withoutOtherWorks(_ words: Words) -> Words? {
    guard words.count > 2, let last = words.last, Vocabulary.genericWords.contains(last) else { return nil }

    for index in words.indices.dropLast(2) where words[index] == "and" {
      if otherWorksAdjectives.contains(words[index + 1]) { return words[..<index] }
    }
    return nil
  }

  // MARK: Articles and numbers

  /// The words without articles and "and", with numbers in digits: "The Two Gardens" becomes "2 gardens". If that
  /// leaves nothing, all are kept.
  static func normalized(_ words: Words) -> [String] {
    var kept: [String] = []
    kept.reserveCapacity(words.count)

    var index = words.startIndex
    while index < words.endIndex {
      let word = words[index]
      let isFirstOrLast = index == words.startIndex || index == words.endIndex - 1
      var wordsRead = 1

      switch Vocabulary.roles[word] {
      case .filler:
        break
      case .foreignArticle where isFirstOrLast:
        break
      case .number:
        let number = Numbering.spelledNumber(startingWith: words[index...])
        kept.append(number.digits)
        wordsRead = number.length
      case .ordinal(let number):
        kept.append("\(number)th")
      default:
        kept.append(word == "boxed" ? "box" : word)
      }
      index += wordsRead
    }

    if kept.isEmpty { return Array(words) }
    return kept
  }

  // MARK: Brackets

  /// What a clause in brackets says beyond naming an edition: nothing for "Revised" or "Heron Classics", but "Japan"
  /// for "Japan Revised", and the number of "Heron Library 12".
  static func remark(in clause: [String]) -> [String] {
    let namesEdition = clause.contains(where: Vocabulary.editionNouns.contains)
    if namesEdition || SubtitleWording.namesOnlyAForm(clause[...]) { return [] }

    var words = normalized(clause[...])
    let namesImprint = words.contains(where: Vocabulary.imprintWords.contains)
    if namesImprint { return words.filter(\.startsWithDigit) }

    // Alone, "UK" may as well be the subject of a travel guide as the name of an edition.
    if words == ["uk"] || words == ["us"] { return words }

    while let last = words.last, Vocabulary.editionWords.contains(last) {
      words.removeLast()
    }
    return words
  }
}
