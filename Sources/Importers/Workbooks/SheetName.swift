import Books

/// What a sheet's name, such as "Read in 2024", "TBR" or "Articles", says of its rows.
struct SheetName {
  let text: String
  /// The year in which its books were read.
  let year: Int?
  let status: Status?
  private let words: [String]

  init(_ text: String) {
    self.text = text
    words = text.spacingCamelCase.folded.pieces(between: " ").flatMap(Self.partingDigits)
    let telling = words.filter { !$0.isDigits && !Self.fillers.contains($0) }
    let all =
      (telling.isEmpty ? [] : [telling[...]]) + (telling.count > 1 ? [telling.dropFirst(), telling.dropLast()] : [])
    let whole = all.first.flatMap { Shelf($0.joined(separator: " ")).status }
    // Of "irl tbr" a part tells, but "read" is also in "read next" and "must read".
    status =
      whole
      ?? all.dropFirst().lazy.compactMap { Shelf($0.joined(separator: " ")).status }.first {
        $0 == .toRead || $0 == .abandoned
      }
    let isPlanned = words.contains(where: Self.wordsOfPlans.contains)
    year =
      isPlanned || (status ?? .read) != .read
      ? nil : PlainJSON.year(named: words.filter { !Self.fillers.contains($0) }.joined(separator: " "))
  }

  /// It is one of a set of sheets, each of which may number its rows from 1.
  var isOneOfSeveral: Bool { status != nil || words.contains { $0.utf8.count == 4 && $0.isDigits } }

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
    music albums songs videos courses quotes highlights anime artikel filme spiele zitate citations jeux articulos
    peliculas juegos articoli artigos filmes 映画 电影 영화
    """)
}
