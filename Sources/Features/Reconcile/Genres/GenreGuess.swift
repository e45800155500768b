import Books
import Glibc

/// The odds of each genre for a book of which only the title and the author are known.
///
/// Three things are multiplied: how much the model thinks that the title favours the genre, how many books the author
/// has in it by the model's table, and any of the rules' phrases in the title. So a book by an author of a dozen
/// mysteries is most likely a mystery, whatever its title, and for an unknown author the title decides.
struct GenreGuess {
  let rules: GenreRules
  let book: Book
  /// Genres of another form get no odds.
  let form: GenreRules.Form?

  /// This many points from phrases in the title double a genre's odds.
  private static var pointsToDouble: Double { 3 }
  /// An author with this many books in the table is well known to the model.
  private static var fewestBooksOfKnownAuthor: Double { 3 }

  /// The odds by section, and the total of which each is a share.
  ///
  /// The total is not simply their sum. It includes genres that were ruled out, which makes the rest less sure.
  func odds() -> (weights: [Double], total: Double) {
    var weights = [Double](repeating: 0, count: rules.sections.count)
    guard let title = book.title else { return (weights, 1) }

    let titleLift = rules.model.liftByTitle(of: book)
    let titlePoints = pointsOfPhrases(in: title)
    let hasSubtitle = title.has(":")
    let authorsGenres = genresOfFirstAuthor
    let allBooks = authorsGenres.reduce(0) { $0 + $1.books }

    var total = 0.0
    for (genre, section) in rules.modelSections.enumerated() where rules.allows(section, in: form) {
      let booksInGenre = authorsGenres.first { $0.genre == genre }?.books ?? 0
      let byAuthor = booksInGenre + rules.model.shares[genre]
      let byPhrases = 1 + titlePoints[section] / Self.pointsToDouble
      let odds = exp(titleLift[genre]) * byAuthor * byPhrases
      total += odds

      // Many a novel is called the life, the diary or the history of something. So such a genre needs a subtitle, or
      // an author with over a quarter of their books in it.
      let isUsualForAuthor = 4 * booksInGenre > allBooks
      if !rules.sections[section].needsSubtitle || hasSubtitle || isUsualForAuthor {
        weights[section] = odds
      }
    }

    // An author's second genre is mostly that of the same books, as with comic fantasy, so only half of it competes.
    if allBooks >= Self.fewestBooksOfKnownAuthor {
      let secondBest = weights.sorted(by: >).dropFirst().first ?? 0
      total -= secondBest / 2
    }
    return (weights, total)
  }

  private var genresOfFirstAuthor: [GenreModel.AuthorGenre] {
    guard let author = book.contributors.first else { return [] }
    return rules.model.genres(ofAuthor: PersonName.key(author.name))
  }

  /// The points, by section, of phrases in the title that the rules list for other places.
  ///
  /// In a title none of them is evidence, but each changes the odds. A section gets the sum from its best table.
  private func pointsOfPhrases(in title: String) -> [Double] {
    var words: [ScannedWord] = []
    ScannedWord.scan(String(title.prefix(GenreModel.longestTitle)), into: &words)

    var points = [Double](repeating: 0, count: rules.sections.count)
    for table in [rules.shelves, rules.subtitle, rules.synopsis] {
      var meanings: [PhraseTable.Meaning] = []
      table.search(words) { meanings += table.phrases[$0].meanings }

      for meaning in meanings {
        var sum = 0.0
        for other in meanings where other.section == meaning.section {
          sum += other.points
        }
        points[meaning.section] = max(points[meaning.section], sum)
      }
    }
    return points
  }
}
