import Books

/// The words that mean something in a title, in folded spelling.
enum Vocabulary {
  enum Role: Equatable {
    /// Left out everywhere, since catalogues add and drop them freely.
    case filler
    /// Left out at the start of a title, and after it as in "Prozess, Der".
    case foreignArticle
    case volumeMarker
    case number(Int)
    case ordinal(Int)
  }

  static let roles: [String: Role] = {
    var roles: [String: Role] = [:]
    for word in TitleKey.englishArticles + ["and"] { roles[word] = .filler }
    // The other languages' articles are too often English words, such as "I" and "as".
    for word in ["de", "fr", "es"].flatMap({ TitleKey.foreignArticles[$0] ?? [] }) + ["il"] {
      roles[word] = .foreignArticle
    }
    let markers = """
      vol vols volume volumes volumen book books bk part parts pt tome tomo band bd teil buch livre libro no nr number
      issue episode season parte partie deel boek tom czesc cilt kotet том часть книга
      """
    for word in wordSet(markers) { roles[word] = .volumeMarker }
    let numbers = """
      one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen \
      eighteen nineteen twenty
      """
    for (index, word) in numbers.split(separator: " ").enumerated() { roles[String(word)] = .number(index + 1) }
    let tens = "thirty forty fifty sixty seventy eighty ninety hundred"
    for (index, word) in tens.split(separator: " ").enumerated() { roles[String(word)] = .number(30 + index * 10) }
    roles["thousand"] = .number(1000)
    let ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
    for (index, word) in ordinals.split(separator: " ").enumerated() {
      roles[String(word)] = .ordinal(index + 1)
      roles["\(index + 1)\(index < 3 ? ["st", "nd", "rd"][index] : "th")"] = .ordinal(index + 1)
    }
    let foreignOrdinals = [
      "erster erstes premier premiere primera primero prima primo первый первая",
      "zweiter zweites deuxieme seconde segunda segundo seconda secondo второй вторая",
      "dritter drittes troisieme tercera tercero terza terzo третий третья",
    ]
    for (index, words) in foreignOrdinals.enumerated() {
      for word in words.foldedWords { roles[word] = .ordinal(index + 1) }
    }
    return roles
  }()

  /// The digits of a number up to 39 in Roman numerals, which is as far as volumes are numbered that way.
  static let romanNumerals: [String: String] = {
    let units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
    return Dictionary(
      uniqueKeysWithValues: (1...39).map { (number: Int) -> (String, String) in
        let tens = String(repeating: "x", count: number / 10)
        return (tens + units[number % 10], String(number))
      })
  }()

  /// Words that end the name of an edition.
  static let editionNouns = wordSet(
    """
    edition editions ed edn anniversary translation unabridged ausgabe auflage edicion edizione edicao editie edisi
    wydanie baski kiadas utgave upplaga издание
    """)

  /// Words by which a remark in brackets names a publisher's line or a binding, as "(Heron Classics)" does.
  static let imprintWords: Set<String> = wordSet(
    "classic classics classical library books press paperback paperbacks hardcover hardback taschenbuch")

  /// Words that describe an edition.
  static let editionWords = wordSet(
    """
    revised rev updated expanded enlarged new anniversary deluxe special collectors gift signature illustrated annotated
    unabridged complete definitive original international student limited large print movie film tv tie in paperback
    hardcover kindle ebook reissue classic classics centennial library trade mass market export authorized uncut fully
    newly completely restored commemorative ultimate uk us bilingual standard
    """)

  /// What a subtitle calls a book when it says only what sort of book it is.
  static let sorts = wordSet(
    """
    novel novella roman romanzo novela mystery thriller romance memoir stories story poems essays play biography
    autobiography fable tale tales adventure book krimi kriminalroman fiction
    """)

  /// Titles made only of these words name no particular work.
  static let genericWords = wordSet(
    """
    poems poetry poetical stories short tales essays letters works plays writings prose selected collected complete new
    best of other autobiography memoirs diaries journals untitled unknown gedichte poemas poesies cuentos novels
    """)

  /// What a book about another book calls itself.
  static let companionWords = wordSet("guide companion handbook notes journal cookbook making analysis study")

  static let cycleNouns = wordSet("series trilogy saga cycle chronicles sequence quartet")
  static let seriesNouns = cycleNouns.union(wordSet("novels novel mysteries"))

  /// Words that carry too little to show that two titles are alike.
  static let minorWords = wordSet("of in on to for with from by at or de du des von und et y its is")
}
