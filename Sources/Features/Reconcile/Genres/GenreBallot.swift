import Books
import Glibc

/// Weighs one book's evidence, and gives its `GenreLeaning`. docs/genres.md describes the method.
///
/// There are three stages, and the first that yields a genre decides:
///
/// 1. Labels, which are tags and subjects. A book with the subjects "History", "Cooking" and "Fiction" has the form
///    fiction, which rules out History and Cooking, and leaves it Historical Fiction.
/// 2. Text: the title, the publisher and the synopsis, which the trained model also reads. "Salt: A Memoir" is a
///    Biography.
/// 3. A guess by the model, from the title and the author's name.
///
/// All arrays of numbers here are indexed by the sections of the rules.
struct GenreBallot {
  private typealias Form = GenreRules.Form
  private typealias Reserved = GenreRules.Reserved

  /// What the model made of a book.
  private struct ModelResult {
    /// What it read, in words for `explain`.
    let input: String
    let odds: [Double]
  }

  /// Fewer points than these are no evidence.
  private static var leastPoints: Double { 3 }
  /// Novels have topics too, so a topic says less about a book's form than a genre of fiction does.
  private static var topicShare: Double { 0.75 }

  /// A synopsis with fewer words that the model knows is in another language, or is no synopsis.
  private static var leastKnownWords: Int { 6 }
  /// The same holds if it is longer than this many words for each that the model knows.
  private static var mostWordsPerKnownWord: Int { 5 }
  /// A synopsis that gives no genre this share of the weight, such as a bookseller's note, is ignored.
  private static var leastShareOfBest: Double { 0.2 }
  /// The powers to which the model's odds from the synopsis and from the title are raised.
  private static var synopsisPower: Double { 0.9 }
  private static var titlePower: Double { 0.3 }
  /// The logarithm of the most that phrases such as "novel" can favour the genres of one form.
  private static var mostFormBias: Double { 0.3 }
  /// A lead of this many points for one form gives about three quarters of that.
  private static var formBiasScale: Double { 12 }

  private var votes: GenreVotes
  /// Nil while the model has not been used.
  private var modelResult: ModelResult?

  private var rules: GenreRules { votes.rules }
  private var book: Book { votes.book }

  init(rules: GenreRules, book: Book) {
    votes = GenreVotes(rules: rules, book: book)
  }

  /// Counts the evidence. Call it once, and before any other member.
  mutating func leaning() -> GenreLeaning {
    votes.countLabels()
    votes.countTitle()
    let form = statedForm
    return leaningByLabels(form: form) ?? leaningByText(form: form) ?? leaningByGuess(form: form)
  }

  // MARK: What was found

  /// Whether any label says that the book is about a genre, as "History and criticism" does.
  var isAboutAGenre: Bool { votes.aboutLabelCount > 0 }

  /// The rules' votes for a section, strongest first.
  func evidence(for section: Int) -> [GenreFinding.Evidence] { votes.evidence(for: section) }

  /// What the model read, and the share of its odds that a section got. Nil if it was not used, or gave it none.
  func modelSupport(for section: Int) -> (input: String, share: Double)? {
    guard let modelResult, modelResult.odds[section] > 0 else { return nil }
    let share = modelResult.odds[section] / modelResult.odds.reduce(0, +)
    return (modelResult.input, share)
  }

  // MARK: The three stages

  /// The title adds its points here, but some tag or subject has to support one of the genres.
  private func leaningByLabels(form: Form?) -> GenreLeaning? {
    let points = genrePoints(form: form)
    guard votes.hasLabelVote(where: { points[$0] > 0 }) else { return nil }
    return GenreLeaning(.labels, weights: points)
  }

  private mutating func leaningByText(form: Form?) -> GenreLeaning? {
    votes.countPublisher()
    votes.moveYieldingTitleVotes()

    if let synopsis = book.description {
      votes.count(synopsis: synopsis)
      if let weights = weightsWithModel(form: form), Self.hasClearBest(weights) {
        return GenreLeaning(.text, weights: weights)
      }
    }

    let points = genrePoints(form: form)
    guard points.contains(where: { $0 > 0 }) else { return nil }
    return GenreLeaning(.text, weights: points)
  }

  private mutating func leaningByGuess(form statedForm: Form?) -> GenreLeaning {
    let totals = votes.totals
    let likelyForm = statedForm ?? likelierForm(totals)
    // A book is known to be fiction if the phrases that say so add up to the points of one ordinary rule.
    let isKnownFiction = likelyForm == .fiction && totals[Reserved.fiction] >= RulesFile.defaultPoints
    let form = isKnownFiction ? .fiction : statedForm

    let odds = GenreGuess(rules: rules, book: book, form: form).odds()
    modelResult = ModelResult(input: "the title and the author's name", odds: odds.weights)

    var leaning = GenreLeaning(.guess, weights: odds.weights, outOf: odds.total)
    leaning.form = form
    if isKnownFiction {
      leaning.fallback = rules.generalFiction
    }
    return leaning
  }

  /// The points of each genre that has enough and fits the book's form. All other sections get 0.
  private func genrePoints(form statedForm: Form?) -> [Double] {
    var points = votes.totals
    guard !votes.isEmpty else { return points }

    let form = statedForm ?? likelierForm(points)
    for section in points.indices {
      if points[section] < Self.leastPoints || !isGenre(section, allowedIn: form) {
        points[section] = 0
      }
    }
    return points
  }

  private func isGenre(_ section: Int, allowedIn form: Form?) -> Bool {
    section >= Reserved.count && rules.allows(section, in: form)
  }

  // MARK: The model

  /// Multiplies the model's odds by the rules' points. Nil if the model knows too few of the words.
  ///
  /// The synopsis has to be the text that was counted last, since its scanned words are reused.
  private mutating func weightsWithModel(form: Form?) -> [Double]? {
    let synopsis = rules.model.synopsis.scores(of: votes.words.map(\.singular))
    let knowsEnoughWords = synopsis.knownWords >= Self.leastKnownWords
    let knowsEnoughOfText = Self.mostWordsPerKnownWord * synopsis.knownWords >= votes.words.count
    guard knowsEnoughWords, knowsEnoughOfText else { return nil }

    let totals = votes.totals
    let odds = modelOdds(synopsisScores: synopsis.byGenre, totals: totals, form: form)
    modelResult = ModelResult(input: "the wording of the title and synopsis", odds: odds)

    let leadOfFiction = totals[Reserved.fiction] - totals[Reserved.nonfiction]
    let biasToFiction = exp(Self.mostFormBias * tanh(leadOfFiction / Self.formBiasScale))
    return odds.indices.map { section in
      let bias: Double =
        switch rules.sections[section].form {
        case .any: 1
        case .fiction: biasToFiction
        case .nonfiction: 1 / biasToFiction
        }
      return odds[section] * (1 + totals[section]) * bias
    }
  }

  /// `synopsisScores` are indexed by the model's genres, and the result by section.
  private func modelOdds(synopsisScores: [Double], totals: [Double], form: Form?) -> [Double] {
    // The model does not know the reader's own genres. Those get odds of 1 if their rules have found enough.
    var odds = [Double](repeating: 0, count: totals.count)
    for section in totals.indices where totals[section] >= Self.leastPoints {
      odds[section] = 1
    }

    let titleLift = rules.model.liftByTitle(of: book)
    let bestScore = synopsisScores.max() ?? 0
    for (genre, section) in rules.modelSections.enumerated() {
      let bySynopsis = Self.synopsisPower * (synopsisScores[genre] - bestScore)
      let byTitle = Self.titlePower * titleLift[genre]
      odds[section] = exp(bySynopsis + byTitle)
    }

    for section in odds.indices where !isGenre(section, allowedIn: form) {
      odds[section] = 0
    }
    return odds
  }

  private static func hasClearBest(_ weights: [Double]) -> Bool {
    let best = weights.max() ?? 0
    return best >= leastShareOfBest * weights.reduce(0, +)
  }

  // MARK: Fiction or nonfiction

  /// The form, if the labels or the title state it outright.
  private var statedForm: Form? {
    // A book is nonfiction if half of its labels are about a genre.
    if isAboutAGenre, 2 * votes.aboutLabelCount >= votes.votingLabelCount { return .nonfiction }

    let lead = votes.leadOfFiction
    guard abs(lead) >= Self.leastPoints else { return nil }
    return lead > 0 ? .fiction : .nonfiction
  }

  /// The form that has more points, counting those for the form itself and those for its best genre.
  private func likelierForm(_ totals: [Double]) -> Form {
    func pointsOfBestGenre(in form: Form) -> Double {
      var best = 0.0
      for section in totals.indices where rules.sections[section].form == form {
        best = max(best, totals[section])
      }
      return best
    }

    let fiction = totals[Reserved.fiction] + pointsOfBestGenre(in: .fiction)
    let nonfiction = totals[Reserved.nonfiction] + pointsOfBestGenre(in: .nonfiction) * Self.topicShare
    return fiction >= nonfiction ? .fiction : .nonfiction
  }
}
