import Books

extension GenreRules {
  /// The genres that a stated one stands for: two for "Sci-Fi/Fantasy", and Thriller for "Fiction / Thrillers / Legal".
  ///
  /// A name that the rules do not know is the reader's own, and stays.
  package func genres(stated: String) -> [String] {
    if let known = genreName(for: stated) { return [known] }
    return StatedGenre(stated, rules: self).genres
  }
}

/// A genre as a file states it, which may be a list of genres or a bookseller's path.
///
/// A slash can mean either. "Sci-Fi/Fantasy" lists two genres. "Fiction / Thrillers / Legal" is a path, in which each
/// level narrows the one before it, and it means one genre. The text is divided into levels, and those into parts:
/// "Music / History & Criticism" has two levels, and the three parts "Music", "History" and "Criticism".
private struct StatedGenre {
  /// A text with more parts than this is no list of genres.
  private static var mostParts: Int { 8 }

  private let text: String
  private let rules: GenreRules
  private let levels: [String]
  private let parts: [String]

  init(_ text: String, rules: GenreRules) {
    self.text = text
    self.rules = rules

    let withSlashes = text.replacing("--", with: "/").replacing(" - ", with: "/")
    levels = withSlashes.pieces(between: "/>\\")
    parts = levels.flatMap { level in
      // A known name such as "Biography & Autobiography" stays whole.
      if rules.section(called: level) != nil { return [level] }
      return level.replacing(" and ", with: "&").pieces(between: "&+")
    }
  }

  var genres: [String] {
    guard (2...Self.mostParts).contains(parts.count) else { return [text] }

    var ballot = ballot(forSubject: text)
    let leaning = ballot.leaning()

    if isSecondLevelOnlyAnAspect || (ballot.isAboutAGenre && hasFirstLevelBesidesFiction) {
      return rules.genres(stated: levels[0])
    }
    if ballot.isAboutAGenre { return [text] }

    if isBooksellersPath, !levels.allSatisfy(isKnown) {
      let found = genres(foundIn: leaning)
      if !found.isEmpty { return found }
    }
    return genresOfParts
  }

  // MARK: Paths

  /// Catches "Music / History & Criticism" and "Politics / History & Theory", neither of which is History.
  ///
  /// The second level names no genre, and has something after an "&" that is no genre either.
  private var isSecondLevelOnlyAnAspect: Bool {
    guard levels.count == 2, !isKnown(levels[1]), !firstLevelEndsInFiction else { return false }
    let afterAmpersands = levels[1].pieces(between: "&").dropFirst()
    return !afterAmpersands.allSatisfy(isKnown)
  }

  /// Whether there are several levels, and the first is no genre of fiction.
  ///
  /// In a path about a genre, such as "Literary Criticism / Science Fiction & Fantasy", that level is the genre.
  private var hasFirstLevelBesidesFiction: Bool {
    guard levels.count > 1 else { return false }
    guard let section = rules.section(called: levels[0]) else { return true }
    return rules.sections[section].form != .fiction
  }

  /// Catches three or more levels, a form and then a genre ("Fiction / Thrillers"), and "Poetry / General".
  private var isBooksellersPath: Bool {
    guard levels.count == 2 else { return levels.count > 2 }
    let startsWithForm = firstLevelEndsInFiction && !isKnown(levels[0])
    return startsWithForm || levels[1].folded == "general"
  }

  /// True of "Fiction", "Nonfiction" and "Science Fiction" alike.
  private var firstLevelEndsInFiction: Bool { levels[0].folded.hasSuffix("fiction") }

  /// The genres that a book with the whole text as its subject would get, without guessing.
  private func genres(foundIn leaning: GenreLeaning) -> [String] {
    if leaning.basis == .labels { return leaning.leaders.map(rules.name(of:)) }
    guard let fallback = leaning.fallback else { return [] }
    return [rules.name(of: fallback)]
  }

  // MARK: Lists

  /// Each part as a genre of its own. If the rules know none of them, the text stays whole.
  private var genresOfParts: [String] {
    let knownGenres = parts.compactMap(rules.genreName(for:))
    guard !knownGenres.isEmpty else { return [text] }

    var genres: [String] = []
    for part in parts {
      if let known = rules.genreName(for: part) {
        genres.append(known)
      } else if !isCovered(part, by: knownGenres) {
        genres.append(part)
      }
    }
    return genres
  }

  /// Whether a part only repeats one of the genres, as "Personal Memoirs" repeats Biography.
  private func isCovered(_ part: String, by genres: [String]) -> Bool {
    var ballot = ballot(forSubject: part)
    let leaders = ballot.leaning().leaders
    return leaders.contains { genres.contains(rules.name(of: $0)) }
  }

  private func isKnown(_ name: String) -> Bool { rules.section(called: name) != nil }

  /// The ballot of a book of which nothing is known but one subject.
  private func ballot(forSubject subject: String) -> GenreBallot {
    var book = Book(id: 0)
    book.subjects = [subject]
    return GenreBallot(rules: rules, book: book)
  }
}
