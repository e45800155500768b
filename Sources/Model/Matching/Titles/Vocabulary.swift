import Books

/// The words that mean something in a title, in folded spelling.
enum Vocabulary {
  /// What a word does in a title, other than name the book.
  enum Role: Equatable {
    /// Left out everywhere, since catalogues add and drop them freely.
    case filler
    /// Left out at the start of a title, and after it as in "Prozess, Der".
    case foreignArticle
    /// Comes before or after the number of a volume, as "Vol." and "Book" do.
    case volumeMarker
    case number(Int)
    case ordinal(Int)
  }

  /// Each group of words replaces any role that an earlier group gave.
  static let roles: [String: Role] = {
    var roles: [String: Role] = [:]
    func assign(_ role: Role, to words: some Sequence<String>) {
      for word in words {
        roles[word] = role
      }
    }

    assign(.filler, to: TitleKey.englishArticles + ["and"])

    // The other languages' articles are too often English words, such as "I" and "as".
    for language in ["de", "fr", "es"] {
      assign(.foreignArticle, to: TitleKey.foreignArticles[language] ?? [])
    }
    assign(.foreignArticle, to: ["il"])

    assign(.volumeMarker, to: volumeMarkers)
    for (word, number) in numbers {
      roles[word] = .number(number)
    }
    for (number, words) in ordinals {
      assign(.ordinal(number), to: words.foldedWords)
    }
    return roles
  }()

  /// The markers of volumes that may also divide one.
  static let partMarkers: Set<String> = wordSet("part pt teil parte partie deel czesc часть")

  private static let volumeMarkers: Set<String> = wordSet(
    """
    vol vols volume volumes volumen book books bk part parts pt tome tomo band bd teil buch livre libro no nr number
    issue episode season parte partie deel boek tom czesc cilt kotet том часть книга
    """)

  private static let numbers: [String: Int] = [
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
    "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17,
    "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70,
    "eighty": 80, "ninety": 90, "hundred": 100, "thousand": 1000,
  ]

  private static let ordinals: [Int: String] = [
    1: "first 1st erster erstes premier premiere primera primero prima primo первый первая",
    2: "second 2nd zweiter zweites deuxieme seconde segunda segundo seconda secondo второй вторая",
    3: "third 3rd dritter drittes troisieme tercera tercero terza terzo третий третья",
    4: "fourth 4th", 5: "fifth 5th", 6: "sixth 6th", 7: "seventh 7th", 8: "eighth 8th", 9: "ninth 9th",
    10: "tenth 10th", 11: "eleventh 11th", 12: "twelfth 12th",
  ]

  /// The digits of a number up to 39 in Roman numerals, which is as far as volumes are numbered that way.
  static let romanNumerals: [String: String] = {
    let units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
    var numerals: [String: String] = [:]
    for number in 1...39 {
      let tens = String(repeating: "x", count: number / 10)
      numerals[tens + units[number % 10]] = String(number)
    }
    return numerals
  }()

  /// Words that end the name of an edition.
  static let editionNouns: Set<String> = wordSet(
    """
    edition editions ed edn anniversary translation unabridged ausgabe auflage edicion edizione edicao editie edisi
    wydanie baski kiadas utgave upplaga издание
    """)

  /// Words by which a remark in brackets names a publisher's line or a binding, as "(Heron Classics)" does.
  static let imprintWords: Set<String> = wordSet(
    "classic classics classical library books press paperback paperbacks hardcover hardback taschenbuch")

  /// Words that describe an edition.
  static let editionWords: Set<String> = wordSet(
    """
    revised rev updated expanded enlarged new anniversary deluxe special collectors gift signature illustrated annotated
    unabridged complete definitive original international student limited large print movie film tv tie in paperback
    hardcover kindle ebook reissue classic classics centennial library trade mass market export authorized uncut fully
    newly completely restored commemorative ultimate uk us bilingual standard
    """)

  /// What a subtitle calls a book when it says only what form of book it is.
  static let forms: Set<String> = wordSet(
    """
    novel novella roman romanzo novela mystery thriller romance memoir stories story poems essays play biography
    autobiography fable tale tales adventure book krimi kriminalroman fiction
    """)

  /// Titles made only of these words name no particular work.
  static let genericWords: Set<String> = wordSet(
    """
    poems poetry poetical stories short tales essays letters works plays writings prose selected collected complete new
    best of other autobiography memoirs diaries journals untitled unknown gedichte poemas poesies cuentos novels
    """)

  /// What a book about another book calls itself.
  static let companionWords: Set<String> = wordSet(
    "guide companion handbook notes journal cookbook making analysis study")

  /// Words by which a title calls itself a series.
  static let cycleNouns: Set<String> = wordSet("series trilogy saga cycle chronicles sequence quartet")
  /// Words that the name of a series may have or lack.
  static let seriesNouns: Set<String> = cycleNouns.union(wordSet("novels novel mysteries"))

  /// Words that carry too little to show that two titles are alike.
  static let minorWords: Set<String> = wordSet("of in on to for with from by at or de du des von und et y its is")
}
