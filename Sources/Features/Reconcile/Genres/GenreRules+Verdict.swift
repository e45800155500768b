import Books

/// A book's genres, best supported first.
package struct GenreVerdict: Equatable, Sendable {
  package var genres: [String]
  package var isGuess: Bool

  package init(genres: [String] = [], isGuess: Bool = false) { (self.genres, self.isGuess) = (genres, isGuess) }
}

extension GenreRules {
  private typealias Share = GenreLeaning.Share

  /// How sure a guess must be. On real exports about half of the books then get one, and five in six are right.
  private static var sureParts: Int { 4800 }
  /// The author's books in the catalog are better witnesses than the model, so with them less will do.
  private static var surePartsWithAuthor: Int { 3500 }

  /// With `isStated`, the book's genres are the reader's or a file's.
  package func leaning(of book: Book, isStated: Bool = false) -> GenreLeaning {
    guard isStated else {
      var ballot = GenreBallot(rules: self, book: book)
      return ballot.leaning()
    }
    var weights = [Double](repeating: 0, count: sections.count)
    for (rank, genre) in book.genres.prefix(3).compactMap(section(called:)).enumerated() {
      weights[genre] = 1 / Double(1 + rank)
    }
    return GenreLeaning(.stated, weights: weights)
  }

  /// `author` holds the book's own leaning too.
  package func verdict(for own: GenreLeaning, by author: AuthorLeaning, guesses: Bool) -> GenreVerdict {
    let others = author.mean(besides: own)
    var shares = own.shares
    if let (books, mean) = others {
      // Other books only change the order of the genres that a book has evidence for.
      if own.basis == .guess {
        shares += mean.keys.filter { genre in allows(genre, in: own.form) && !shares.contains { $0.section == genre } }
          .map { Share(section: $0, parts: 0) }
      }
      let quarters = own.basis == .labels ? 1 : own.basis == .text ? 2 : 8 * min(books, 3)
      shares = shares.map {
        Share(section: $0.section, parts: (4 * $0.parts + quarters * mean[$0.section, default: 0]) / (4 + quarters))
      }
      shares.sort { ($0.parts, $0.section) > ($1.parts, $1.section) }
    }
    let genres = GenreLeaning.leaders(of: shares, on: own.basis).map { sections[$0].name }
    guard own.basis == .guess else { return GenreVerdict(genres: genres) }
    let isSure = shares.first?.parts ?? 0 >= (others == nil ? Self.sureParts : Self.surePartsWithAuthor)
    if guesses, isSure, shares.first?.section != own.fallback { return GenreVerdict(genres: genres, isGuess: true) }
    return GenreVerdict(genres: own.fallback.map { [sections[$0].name] } ?? [])
  }

  /// The same genres, each with what speaks for it. `others` are the author's other books.
  package func findings(for book: Book, besides others: [GenreLeaning] = [], guesses: Bool = false) -> [GenreFinding] {
    var (ballot, author) = (GenreBallot(rules: self, book: book), AuthorLeaning())
    let own = ballot.leaning()
    for leaning in others + [own] { author.add(leaning) }
    let verdict = verdict(for: own, by: author, guesses: guesses)
    return verdict.genres.compactMap(section(called:)).map { genre in
      guard own.basis != .guess || verdict.isGuess else {
        return GenreFinding(genre: sections[genre].name, evidence: ballot.evidence(for: Reserved.fiction))
      }
      var evidence = verdict.isGuess ? [] : ballot.evidence(for: genre)
      if let (text, share) = ballot.modelsReading(of: genre) {
        evidence.append(.init(place: .model, text: text, points: 10 * share))
      }
      if let (books, mean) = author.mean(besides: own), let parts = mean[genre], parts > 0 {
        evidence.append(
          .init(
            place: .author, text: books.counting("other book"), points: 10 * Double(parts) / Double(GenreLeaning.whole))
        )
      }
      return GenreFinding(genre: sections[genre].name, evidence: evidence)
    }
  }

  func allows(_ genre: Int, in form: Form?) -> Bool {
    form == nil || sections[genre].form == form || sections[genre].form == .any
  }
}
