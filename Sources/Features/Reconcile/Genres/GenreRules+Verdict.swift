import Books

/// A book's genres, best supported first.
package struct GenreVerdict: Equatable, Sendable {
  package var genres: [String]
  /// Whether its one genre rests on no evidence about the book itself.
  package var isGuess: Bool

  package init(genres: [String] = [], isGuess: Bool = false) {
    self.genres = genres
    self.isGuess = isGuess
  }
}

/// From a book to its genres, in two steps: each book gets a leaning, and then its author's other books are mixed in.
///
/// So a book with nothing but a title can be guessed to be Fantasy, because the author's other books are tagged so.
extension GenreRules {
  private typealias Share = GenreLeaning.Share

  /// How sure a guess must be. docs/genres.md says how many books then get one, and how many of those are right.
  private static var leastPartsForGuess: Int { 6300 }
  /// Less will do for a guess that rests on more than the author's name and a bare title.
  private static var leastPartsForGuessAboutWork: Int { 3500 }
  /// The author's books in the catalog are better evidence than the model, so with them less will do too.
  private static var leastPartsForGuessWithOtherBooks: Int { 3500 }
  /// A guess that is this sure is not overruled by one other book.
  private static var leastPartsToHoldOut: Int { 5000 }
  /// The weight of a book's own leaning, against which `weightOfOtherBooks` is measured.
  private static var weightOfOwnLeaning: Int { 4 }
  /// The points with which `explain` shows certainty from the model or from the author's other books.
  private static var pointsForCertainty: Double { 10 }

  // MARK: The leaning

  /// `isStated` says that the book's genres are the reader's or a file's, so that they are the only evidence.
  package func leaning(of book: Book, isStated: Bool = false) -> GenreLeaning {
    guard isStated else {
      var ballot = GenreBallot(rules: self, book: book)
      return ballot.leaning()
    }

    let statedSections = book.genres.prefix(GenreLeaning.mostGenres).compactMap(section(called:))
    var weights = [Double](repeating: 0, count: sections.count)
    for (rank, section) in statedSections.enumerated() {
      weights[section] = 1 / Double(1 + rank)
    }
    return GenreLeaning(.stated, weights: weights)
  }

  // MARK: The verdict

  /// `author` must include the book's own leaning. `guesses` says whether guessing is switched on.
  package func verdict(for own: GenreLeaning, by author: AuthorLeaning, guesses: Bool) -> GenreVerdict {
    var shares = own.shares
    var leastParts = own.isAboutTheWork ? Self.leastPartsForGuessAboutWork : Self.leastPartsForGuess
    if let otherBooks = author.otherBooks(besides: own) {
      shares = self.shares(of: own, mixedWith: otherBooks)
      leastParts = Self.leastPartsForGuessWithOtherBooks
    }

    let genres = GenreLeaning.leaders(of: shares, on: own.basis).map { name(of: $0) }
    guard own.basis == .guess else { return GenreVerdict(genres: genres) }

    if guesses, let best = shares.first {
      let isSureEnough = best.parts >= leastParts
      // A guess that agrees with the fallback is not marked as a guess.
      if isSureEnough, best.section != own.fallback { return GenreVerdict(genres: genres, isGuess: true) }
    }
    guard let fallback = own.fallback else { return GenreVerdict() }
    return GenreVerdict(genres: [name(of: fallback)])
  }

  /// The weighted mean of a book's own shares and those of its author's other books, greatest first.
  private func shares(of own: GenreLeaning, mixedWith otherBooks: AuthorLeaning.OtherBooks) -> [Share] {
    // Other books can add a genre only to a guess. Where a book has evidence, they only reweigh its own genres.
    var shares = own.shares
    if own.basis == .guess {
      for section in otherBooks.partsBySection.keys where allows(section, in: own.form) {
        if own.shares.contains(where: { $0.section == section }) { continue }
        shares.append(Share(section: section, parts: 0))
      }
    }

    let ownWeight = Self.weightOfOwnLeaning
    let otherWeight = Self.weightOfOtherBooks(count: otherBooks.count, against: own)
    var mixed = shares.map { share in
      let otherParts = otherBooks.partsBySection[share.section, default: 0]
      let weightedSum = ownWeight * share.parts + otherWeight * otherParts
      return Share(section: share.section, parts: weightedSum / (ownWeight + otherWeight))
    }
    mixed.sort { ($0.parts, $0.section) > ($1.parts, $1.section) }
    return mixed
  }

  /// The other books count a quarter as much as labels, and half as much as text. Against a guess, each of up to three
  /// counts double. If the guess is sure by itself, each counts half, so that one memoir makes no novel a biography.
  private static func weightOfOtherBooks(count: Int, against own: GenreLeaning) -> Int {
    switch own.basis {
    case .labels: return 1
    case .text: return 2
    case .guess, .stated:
      let isSure = own.basis == .guess && (own.shares.first?.parts ?? 0) >= leastPartsToHoldOut
      return (isSure ? 2 : 8) * min(count, 3)
    }
  }

  // MARK: The explanation

  /// The genres of the verdict, each with its evidence. `others` are the leanings of the author's other books.
  package func findings(for book: Book, besides others: [GenreLeaning] = [], guesses: Bool = false) -> [GenreFinding] {
    var ballot = GenreBallot(rules: self, book: book)
    let own = ballot.leaning()

    var author = AuthorLeaning()
    for leaning in others + [own] {
      author.add(leaning)
    }
    let verdict = verdict(for: own, by: author, guesses: guesses)
    let isFallback = own.basis == .guess && !verdict.isGuess

    return verdict.genres.compactMap(section(called:)).map { section in
      if isFallback {
        // All that is known is that the book is fiction.
        return GenreFinding(genre: name(of: section), evidence: ballot.evidence(for: Reserved.fiction))
      }

      var evidence: [GenreFinding.Evidence] = []
      if !verdict.isGuess {
        evidence = ballot.evidence(for: section)
      }
      if let support = ballot.modelSupport(for: section) {
        let points = Self.pointsForCertainty * support.share
        evidence.append(GenreFinding.Evidence(place: .model, text: support.input, points: points))
      }
      if let ofAuthor = Self.evidence(for: section, in: author.otherBooks(besides: own)) {
        evidence.append(ofAuthor)
      }
      return GenreFinding(genre: name(of: section), evidence: evidence)
    }
  }

  private static func evidence(for section: Int, in otherBooks: AuthorLeaning.OtherBooks?) -> GenreFinding.Evidence? {
    guard let otherBooks, let parts = otherBooks.partsBySection[section], parts > 0 else { return nil }
    let points = pointsForCertainty * Double(parts) / Double(GenreLeaning.whole)
    return GenreFinding.Evidence(place: .author, text: otherBooks.count.counting("other book"), points: points)
  }
}
