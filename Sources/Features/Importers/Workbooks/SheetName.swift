import Books

/// What a sheet's name, such as "Read in 2024", "TBR" or "Articles", says of its rows.
struct SheetName {
  let text: String
  /// The year or the month in which its books were read.
  let period: PartialDate?
  let status: Status?
  private let words: [String]

  /// `year` is the one in which a month that is named alone lies.
  init(_ text: String, year: Int? = nil) {
    self.text = text
    words = text.spacingCamelCase.folded.pieces(between: " ").flatMap(Self.partingDigits)
    let kept = words.filter { !Self.fillers.contains($0) }
    let telling = kept.filter { !$0.isDigits }
    func status(of words: ArraySlice<String>) -> Status? { Shelf(words.joined(separator: " ")).status }
    // "Reading log" is no status. Of "irl tbr" a part tells, but "read" is also in "read next" and "must read".
    let parts = telling.count > 1 ? [telling.dropFirst(), telling.dropLast()] : []
    self.status =
      telling == ["reading"]
      ? nil : status(of: telling[...]) ?? parts.compactMap(status).first { $0 == .toRead || $0 == .abandoned }
    let isPlanned = words.contains(where: Self.wordsOfPlans.contains) || (self.status ?? .read) != .read
    let named =
      isPlanned
      ? nil
      : Self.month(in: kept, of: year)
        ?? PlainJSON.year(named: kept.joined(separator: " ")).flatMap { PartialDate(year: $0) }
    period = named.flatMap { $0 <= .tomorrow ?? $0 ? $0 : nil }
  }

  /// Of "Jan 2024", "April '24", "2024-03" or a month alone.
  private static func month(in words: [String], of year: Int?) -> PartialDate? {
    let numbers = words.compactMap { $0.isDigits ? Int($0) : nil }
    guard (1...2).contains(words.count) else { return nil }
    guard let month = words.lazy.compactMap(LooseDate.month).first else {
      return numbers.count == 2 && numbers.max() ?? 0 > 1950
        ? PartialDate(year: numbers.max() ?? 0, month: numbers.min()) : nil
    }
    return (words.count == 1 ? year : numbers.first.map { $0 < 50 ? 2000 + $0 : $0 }).flatMap {
      $0 > 1950 ? PartialDate(year: $0, month: month) : nil
    }
  }

  /// It is where a template sums up or explains the other sheets.
  var namesOverview: Bool {
    words.contains {
      ["dashboard", "instructions", "readme", "stats", "statistics", "summary", "charts", "overview"].contains($0)
    }
  }

  /// It is one of a set of sheets, each of which may number its rows from 1.
  var isOneOfSeveral: Bool { status != nil || period != nil || words.contains { $0.utf8.count == 4 && $0.isDigits } }

  /// It names other things, and not books beside them as "Books and films" does.
  var namesOtherThings: Bool {
    guard words.contains(where: Self.otherThings.contains) else { return false }
    let hasBooks = words.contains { Column.wordsForBooks.contains($0) }
    return !hasBooks || words.contains { ["chapters", "quotes", "highlights"].contains($0) }
  }

  var namesSessions: Bool {
    words.contains { ["session", "sessions", "daily", "progress", "sitzungen", "sesiones"].contains($0) }
  }

  /// "Books2023" is two words, and "2023年" too.
  private static func partingDigits(_ word: String) -> [String] {
    let year = word.drop { !$0.isASCII || !$0.isNumber }.prefix { $0.isASCII && $0.isNumber }
    return [word[..<year.startIndex], year, word[year.endIndex...]].filter { !$0.isEmpty }.map(String.init)
  }

  private static let fillers: Set<String> = Column.wordsForBooks.union(
    wordSet("my list pile shelf log tracker sheet journal diary liste lista reads lecturas lectures letture leituras"))
  private static let wordsOfPlans: Set<String> = wordSet("to tbr want plan goal goals next")
  private static let otherThings: Set<String> = wordSet(
    """
    articles article papers journals magazines chapters films film movies tv shows games videogames boardgames podcasts
    watched watchlist music albums songs videos courses quotes highlights anime artikel filme spiele zitate citations jeux articulos
    peliculas juegos articoli artigos filmes 映画 电影 영화
    """)
}
