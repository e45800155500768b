import Books

/// A book's title, and perhaps its author, from the name of a file or the title of a post.
///
///     Emma - Jane Austen                    Emma, by Jane Austen
///     2021-03-04-the-mill-on-the-floss      The Mill on the Floss
///     Book review: "Emma" by Jane Austen    Emma, by Jane Austen
struct NoteTitle {
  private(set) var title: String
  private(set) var author: String?

  private static let dateLength: Int = "2021-03-04".count
  private static let smallWords: Set<String> = wordSet("a an and as at but by for from in of on or the to with")
  private static let particles: Set<String> = wordSet("de del della der di du da la le van von bin al and &")
  /// A subtitle has these words, and a name does not.
  private static let wordsOfSubtitles: Set<String> = wordSet(
    "a an the part book volume vol chapter edition notes summary review highlights novel memoir list")
  private static let reviewOpenings: [String] = [
    "book review", "book notes", "book summary", "review", "rezension", "critique", "reseña", "recensione",
  ]

  /// `authors` are those that the note's properties name.
  init(fileName: String, authors: [String]) {
    var name = fileName
    if Self.startsWithDate(name) {
      name = String(name.dropFirst(Self.dateLength).drop { "-_ ".contains($0) })
    }
    if Self.isSlug(name) {
      name = Self.title(fromSlug: name)
    }
    self.init(postTitle: Self.withoutYear(name), authors: authors)

    guard author == nil else { return }
    for dash in [" - ", " – ", " — "] {
      takeAuthor(after: dash, known: authors, mayGuess: authors.isEmpty)
    }
  }

  init(postTitle: String, authors: [String]) {
    let reviewed = Self.reviewed(in: postTitle)
    title = reviewed ?? postTitle
    // Elsewhere "by" may be part of the title, as in "Death by Black Hole".
    takeAuthor(after: " by ", known: authors, mayGuess: reviewed != nil)
    if reviewed != nil {
      title = Self.unquoted(title)
    }
  }

  /// What a title such as "Review: Emma" or "Emma (book review)" is a review of. Nil for any other title.
  static func reviewed(in title: String) -> String? {
    let lowercased = title.lowercased()
    for words in reviewOpenings {
      var openings = [":", " -", " –", " —", " |"].map { words + $0 } + ["[\(words)]"]
      var endings = [": ", " - ", " – ", " — ", " | "].map { $0 + words } + [" (\(words))"]
      if words == "book review" {
        openings += ["book review of ", "book review "]
        endings.append(" book review")
      }
      if let opening = openings.first(where: lowercased.hasPrefix) {
        return String(title.dropFirst(opening.count)).stripped
      }
      if let ending = endings.first(where: lowercased.hasSuffix) {
        return String(title.dropLast(ending.count)).stripped
      }
    }
    return nil
  }

  static func callsItselfBookReview(_ title: String) -> Bool {
    reviewed(in: title) != nil && title.folded.includes("book review")
  }

  /// Whether a name is a day or a week, as those of daily notes are: "2021-03-04", "2021-03-04 Thursday", "2021-W09".
  static func isDate(_ name: String) -> Bool {
    let words = name.folded.pieces(between: " ")
    guard let year = words.first, year.isDigits else { return false }
    if words.count == 1 { return year.count == "20210304".count }

    let areNumbers = words.allSatisfy { $0.isDigits || String($0.dropFirst()).isDigits || $0.hasSuffix("day") }
    return year.count == 4 && areNumbers
  }

  /// Whether a name starts with a date and goes on, as those of posts do.
  static func startsWithDate(_ name: String) -> Bool {
    name.count > dateLength + 1 && String(name.prefix(dateLength)).pieces(between: "-").map(\.count) == [4, 2, 2]
      && isDate(String(name.prefix(dateLength)))
  }

  /// Whether a name is in lower case and has no spaces, as in an address.
  static func isSlug(_ name: String) -> Bool { !name.contains(" ") && name == name.lowercased() }

  /// Takes the author off the end of the title, or off its start if the properties name that author.
  private mutating func takeAuthor(after separator: String, known authors: [String], mayGuess: Bool) {
    let parts = title.split(separator: separator).map { String($0).stripped }
    guard author == nil, parts.count > 1, let first = parts.first, let last = parts.last else { return }

    func isKnown(_ name: String) -> Bool {
      let words = Set(name.folded.pieces(between: " "))
      let knownWords = Set(authors.flatMap { $0.folded.pieces(between: " ") } + ["and"])
      return !authors.isEmpty && !words.isEmpty && words.isSubset(of: knownWords)
    }

    if isKnown(last) || (mayGuess && Self.looksLikeName(last)) {
      author = last
      title = parts.dropLast().joined(separator: separator)
    } else if separator != " by ", isKnown(first) {
      author = first
      title = parts.dropFirst().joined(separator: separator)
    }
  }

  private static func looksLikeName(_ text: String) -> Bool {
    let words = text.pieces(between: " ")
    guard (2...7).contains(words.count), !text.contains(where: \.isNumber) else { return false }
    return words.allSatisfy { word in
      if wordsOfSubtitles.contains(word.lowercased()) { return false }
      return word.first?.isUppercase == true || particles.contains(word)
    }
  }

  private static func title(fromSlug slug: String) -> String {
    let words = slug.pieces(between: "-_").enumerated().map { index, word in
      index > 0 && smallWords.contains(word) ? word : word.withInitialCapital
    }
    return words.joined(separator: " ")
  }

  /// Vaults tell notes of one name apart as "Emma (1815)" or "Emma (book)".
  private static func withoutYear(_ name: String) -> String {
    guard name.hasSuffix(")"), let bracket = name.lastIndex(of: "("), bracket != name.startIndex else { return name }
    let remark = String(name[bracket...].dropFirst().dropLast())
    let isYear = remark.isDigits && remark.count == 4
    return isYear || remark.lowercased() == "book" ? String(name[..<bracket]).stripped : name
  }

  private static func unquoted(_ text: String) -> String {
    let marks = "\"“”'‘’*_«»"
    let title = text.hasSuffix(",") ? String(text.dropLast()) : text
    guard title.count > 2, let first = title.first, let last = title.last else { return title }
    guard marks.contains(first), marks.contains(last) else { return title }
    return String(title.dropFirst().dropLast())
  }
}
