import Books

/// What the name of a sheet, or the caption of a table, says about its rows.
///
/// "Read in 2024" gives the period in which the books were read. "TBR 2025" gives the status to-read and no period,
/// since its year is a plan. "Articles" says that the rows are not books.
struct SheetName {
  let text: String
  /// The year or the month in which the books were read.
  let period: PartialDate?
  let status: Status?
  /// The folded words of the name.
  private let words: [String]

  /// The year of a month must be later than this.
  private static let yearFloor: Int = 1950

  /// `year` is the year of a month that is named alone.
  init(_ text: String, year: Int? = nil) {
    let words = text.headingWordsWithNumbers.flatMap(Self.splittingAtDigits)
    let meaningful = words.filter { !Self.fillers.contains($0) }
    let status = Self.status(in: meaningful.filter { !$0.isDigits })
    let isUnread = status != nil && status != .read
    let isPlan = isUnread || words.contains(where: Self.planWords.contains)

    self.text = text
    self.words = words
    self.status = status
    period = isPlan ? nil : Self.pastPeriod(in: meaningful, year: year)
  }

  /// The one past year among the words of a name, such as "Copy of 2023 reading tracker - Sheet1.csv".
  ///
  /// Nil for a range of years, and for the day on which a file was saved, as in "books-2023-05-01.csv".
  static func year(mentionedIn name: String) -> Int? {
    let words = name.folded.pieces(between: " ").flatMap(splittingAtDigits)
    let numbers = words.filter(\.isDigits)
    let yearTexts = numbers.filter { $0.utf8.count == 4 }
    guard yearTexts.count == 1, !numbers.contains(where: { $0.utf8.count == 2 }) else { return nil }

    guard let year = Int(yearTexts[0]), year > yearFloor, let thisYear = PartialDate.tomorrow?.year else { return nil }
    return year <= thisYear ? year : nil
  }

  /// Whether this is where a template sums up or explains the other sheets.
  var namesOverview: Bool {
    hasWord(among: ["dashboard", "instructions", "readme", "stats", "statistics", "summary", "charts", "overview"])
  }

  /// Whether the name, such as "2023" or "TBR", suggests a set of sheets, each of which may number its rows from 1.
  var isOneOfSeveral: Bool {
    let hasYear = words.contains { $0.utf8.count == 4 && $0.isDigits }
    return status != nil || period != nil || hasYear
  }

  /// Whether it names only things other than books. "Films" and "Book quotes" do, but "Books and films" does not.
  var namesOtherThings: Bool {
    guard words.contains(where: Self.otherThings.contains) else { return false }

    let namesBooks = words.contains(where: Column.wordsForBooks.contains)
    return !namesBooks || hasWord(among: ["chapters", "quotes", "highlights"])
  }

  /// Whether it names a log of reading sessions.
  var namesSessions: Bool {
    hasWord(among: ["session", "sessions", "daily", "progress", "sitzungen", "sesiones"])
  }

  private func hasWord(among wanted: [String]) -> Bool {
    words.contains(where: wanted.contains)
  }

  private static func status(in words: [String]) -> Status? {
    func status(named words: ArraySlice<String>) -> Status? {
      Shelf(words.joined(separator: " ")).status
    }

    // "Reading log" is no status.
    guard words != ["reading"] else { return nil }
    if let status = status(named: words[...]) { return status }
    guard words.count > 1 else { return nil }

    // A part of the name may do, as in "irl tbr". But "read" is also a part of "read next" and "must read".
    let partialStatuses = [words.dropFirst(), words.dropLast()].compactMap(status)
    return partialStatuses.first { $0 == .toRead || $0 == .abandoned }
  }

  /// The month or the year that the words name, unless it is in the future.
  private static func pastPeriod(in words: [String], year: Int?) -> PartialDate? {
    guard let period = month(in: words, defaultYear: year) ?? wholeYear(in: words) else { return nil }
    if let tomorrow = PartialDate.tomorrow, period > tomorrow { return nil }
    return period
  }

  private static func wholeYear(in words: [String]) -> PartialDate? {
    guard let year = PlainJSON.year(named: words.joined(separator: " ")) else { return nil }
    return PartialDate(year: year)
  }

  /// Reads "Jan 2024", "April '24", "2024-03" or a month alone.
  private static func month(in words: [String], defaultYear: Int?) -> PartialDate? {
    guard words.count == 1 || words.count == 2 else { return nil }
    let numbers = words.filter(\.isDigits).compactMap { Int($0) }

    guard let month = words.lazy.compactMap(LooseDate.month).first else {
      // Of two numbers, the larger is the year.
      guard numbers.count == 2, let year = numbers.max(), year > yearFloor else { return nil }
      return PartialDate(year: year, month: numbers.min())
    }

    let year = words.count == 1 ? defaultYear : numbers.first.map(fullYear)
    guard let year, year > yearFloor else { return nil }
    return PartialDate(year: year, month: month)
  }

  /// 2024 for 24.
  private static func fullYear(_ number: Int) -> Int {
    number < 50 ? 2000 + number : number
  }

  /// Splits a word around its first run of digits, so that "Books2023" is two words, and "2023年" too.
  private static func splittingAtDigits(_ word: String) -> [String] {
    func isDigit(_ character: Character) -> Bool {
      character.isASCII && character.isNumber
    }

    let digits = word.drop { !isDigit($0) }.prefix(while: isDigit)
    let parts = [word[..<digits.startIndex], digits, word[digits.endIndex...]]
    return parts.filter { !$0.isEmpty }.map(String.init)
  }

  /// Words that say nothing about the status or the period.
  private static let fillers: Set<String> = Column.wordsForBooks.union(
    wordSet("my list pile shelf log tracker sheet journal diary liste lista reads lecturas lectures letture leituras"))

  private static let planWords: Set<String> = wordSet("to tbr want plan goal goals next")

  private static let otherThings: Set<String> = wordSet(
    """
    articles article papers journals magazines chapters films film movies tv shows games videogames boardgames podcasts
    watched watchlist music albums songs videos courses quotes highlights anime artikel filme spiele zitate citations jeux articulos
    peliculas juegos articoli artigos filmes 映画 电影 영화
    """)
}
