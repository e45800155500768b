import Books
import Glibc

/// The odds of each genre for a book of which only the title and the author are known.
///
/// Three things are multiplied: how much the model thinks that the title favours the genre, how many books the author
/// has in it by the model's tables, and any of the rules' phrases in the title. So a book by an author of a dozen
/// mysteries is most likely a mystery, whatever its title, and for an unknown author the title decides.
struct GenreGuess {
  private let rules: GenreRules
  private let book: Book
  private let ofAuthor: [GenreModel.Tally]
  private let ofWork: [GenreModel.Tally]

  /// This many points from phrases in the title double a genre's odds.
  private static var pointsToDouble: Double { 3 }
  /// An author with this many books in the table is well known to the model.
  private static var fewestBooksOfKnownAuthor: Double { 3 }
  /// The power to which the title's odds are raised for an author with very many books. With none, it is 1.
  private static var leastTitlePower: Double { 0.5 }

  /// A subtitle with this many words describes its book.
  private static var fewestWordsInDescription: Int { 3 }
  /// A novel seldom has such a subtitle, so it leaves the genres of fiction this share of their odds.
  private static var oddsOfDescribedFiction: Double { 0.3 }

  init(rules: GenreRules, book: Book) {
    self.rules = rules
    self.book = book

    guard let author = book.contributors.first.map({ PersonName.key($0.name) }) else {
      ofAuthor = []
      ofWork = []
      return
    }
    ofAuthor = rules.model.genres(ofAuthor: author)
    ofWork = book.title.map { rules.model.genres(ofWork: $0, by: author) } ?? []
  }

  var knowsWork: Bool { !ofWork.isEmpty }

  /// Whether the title says what the book is about, as "Salt: How a Rock Made History" does.
  var isDescribed: Bool {
    guard book.series.isEmpty, let subtitle = book.title?.cut(at: ":")?.after else { return false }
    return subtitle.folded.pieces(between: " ").count >= Self.fewestWordsInDescription
  }

  private var booksOfAuthor: Double { ofAuthor.reduce(0) { $0 + $1.books } }

  /// How many times as likely the author and the work make one of the model's genres as it is among all books.
  func liftByAuthor(of genre: Int) -> Double {
    1 + books(in: genre) / rules.model.shares[genre]
  }

  /// The odds by section, and the total of which each is a share. Genres of another form than `form` get none.
  ///
  /// The total is not simply their sum. It includes genres that were ruled out, which makes the rest less sure.
  /// `hints` are the points by section of evidence that was too weak to decide.
  func odds(form: GenreRules.Form?, hints: [Double]) -> (weights: [Double], total: Double) {
    var weights = [Double](repeating: 0, count: rules.sections.count)
    guard let title = book.title else { return (weights, 1) }

    let allBooks = booksOfAuthor
    let titleLift = rules.model.liftByTitle(of: book)
    let titlePower = Self.leastTitlePower + (1 - Self.leastTitlePower) / (1 + allBooks / 2)
    let titlePoints = pointsOfPhrases(in: title)
    let hasSubtitle = title.has(":")
    let oddsOfFiction = isDescribed && !knowsWork ? Self.oddsOfDescribedFiction : 1

    var total = 0.0
    for (genre, section) in rules.modelSections.enumerated() where rules.allows(section, in: form) {
      let booksInGenre = books(in: genre)
      let byAuthor = booksInGenre + rules.model.shares[genre]
      let byPhrases = 1 + titlePoints[section] / Self.pointsToDouble
      let byHints = 1 + hints[section]
      let byForm = rules.sections[section].form == .fiction ? oddsOfFiction : 1
      let odds = exp(titlePower * titleLift[genre]) * byAuthor * byPhrases * byHints * byForm
      total += odds

      // Many a novel is called the life, the diary or the history of something. So such a genre needs a subtitle, or
      // an author with over a quarter of their books in it.
      let isUsualForAuthor = 4 * booksInGenre > allBooks
      if !rules.sections[section].needsSubtitle || hasSubtitle || isUsualForAuthor {
        weights[section] = odds
      }
    }

    // An author's second genre is mostly that of the same books, as with comic fantasy, so only half of it competes.
    if allBooks >= Self.fewestBooksOfKnownAuthor || knowsWork {
      let secondBest = weights.sorted(by: >).dropFirst().first ?? 0
      total -= secondBest / 2
    }
    return (weights, total)
  }

  /// The author's books in a genre. The work itself counts for more, the more other books it has to outweigh.
  private func books(in genre: Int) -> Double {
    let byAuthor = ofAuthor.first { $0.genre == genre }?.books ?? 0
    guard let byWork = ofWork.first(where: { $0.genre == genre })?.books else { return byAuthor }
    return byAuthor + byWork * (2 + booksOfAuthor / 2)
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
