import Books
import Glibc

/// Weighs one book's evidence, and gives its `GenreLeaning`. docs/genres.md describes the method.
///
/// There are three stages, and the first that yields a genre decides:
///
/// 1. Labels, which are tags and subjects. A book with the subjects "History", "Cooking" and "Fiction" has the form
///    fiction, which rules out History and Cooking, and leaves it Historical Fiction. Among the genres that labels
///    name, the synopsis and the author have a say too.
/// 2. Text: the title, the publisher and the synopsis, which the trained model reads with the author's name. "Salt: A Memoir" is a
///    Biography.
/// 3. A guess by the model, from the title and the author's name. A lone label such as "magic" is only a hint to it.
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
  /// A single label with fewer points than these is ambiguous.
  private static var leastPointsOfLoneLabel: Double { 5 }
  /// Labels with fewer points than these for a genre of fiction may be the topics of a book of nonfiction.
  private static var leastPointsAgainstSynopsis: Double { 9 }
  /// A synopsis is of nonfiction if such genres have this many times the odds of fiction's.
  private static var oddsOfPlainNonfiction: Double { 4 }
  /// The power to which the model's opinion is raised when it weighs genres that labels name.
  private static var powerBesideLabels: Double { 0.08 }
  /// Novels have topics too, so a topic says less about a book's form than a genre of fiction does.
  private static var topicShare: Double { 0.75 }

  /// A synopsis with fewer words that the model knows is in another language, or is no synopsis.
  private static var leastKnownWords: Int { 6 }
  /// The same holds if it is longer than this many words for each that the model knows.
  private static var mostWordsPerKnownWord: Int { 5 }
  /// A synopsis that gives no genre this share of the weight, such as a bookseller's note, is ignored.
  private static var leastShareOfBest: Double { 0.2 }
  /// The powers to which the model's odds from the synopsis, the title and the author are raised.
  private static var synopsisPower: Double { 0.9 }
  private static var titlePower: Double { 0.3 }
  private static var authorPower: Double { 0.4 }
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

    var form = statedForm
    if let leaning = leaningByLabels(form: &form) { return leaning }
    return leaningByText(form: form) ?? leaningByGuess(form: form)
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
  ///
  /// It sets `form` if the synopsis shows that the book is nonfiction.
  private func leaningByLabels(form: inout Form?) -> GenreLeaning? {
    var points = genrePoints(form: form)
    guard areLabelsEnough(for: points) else { return nil }

    let isStrong = points.contains { $0 >= Self.leastPointsAgainstSynopsis }
    let hasRivals = points.count { $0 > 0 } > 1
    guard hasRivals || !isStrong else { return GenreLeaning(.labels, weights: points) }

    let synopsisScores = scoresOfSynopsis()
    if form == nil, !isStrong, let synopsisScores, isNonfiction(synopsisScores) {
      form = .nonfiction
      points = genrePoints(form: form)
      guard areLabelsEnough(for: points) else { return nil }
    }

    let guess = GenreGuess(rules: rules, book: book)
    for (genre, section) in rules.modelSections.enumerated() where points[section] > 0 {
      let bySynopsis = synopsisScores.map { exp($0[genre] - ($0.max() ?? 0)) } ?? 1
      let byAuthor = pow(guess.liftByAuthor(of: genre), Self.authorPower)
      points[section] *= pow(bySynopsis * byAuthor, Self.powerBesideLabels)
    }
    return GenreLeaning(.labels, weights: points)
  }

  /// Whether one of the genres with points has a clear label, or several labels.
  private func areLabelsEnough(for points: [Double]) -> Bool {
    points.indices.contains { section in
      guard points[section] > 0, votes.labelCount(for: section) > 0 else { return false }
      return points[section] >= Self.leastPointsOfLoneLabel || votes.labelCount(for: section) > 1 || isLabelledFiction
    }
  }

  /// In a book that is labelled as fiction, "magic" is no longer ambiguous.
  private var isLabelledFiction: Bool { votes.labelCount(for: Reserved.fiction) > 0 }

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
    let supported = points.indices.filter { points[$0] > 0 && votes.hasVoteOfText(for: $0) }
    guard !supported.isEmpty else { return nil }
    return GenreLeaning(.text, weights: points)
  }

  private mutating func leaningByGuess(form statedForm: Form?) -> GenreLeaning {
    let totals = votes.totals
    let likelyForm = statedForm ?? likelierForm(totals)
    // A book is known to be fiction if the phrases that say so add up to the points of one ordinary rule.
    let isKnownFiction = likelyForm == .fiction && totals[Reserved.fiction] >= RulesFile.defaultPoints
    let form = isKnownFiction ? .fiction : statedForm

    let guess = GenreGuess(rules: rules, book: book)
    let odds = guess.odds(form: form, hints: totals)
    modelResult = ModelResult(input: "the title and the author's name", odds: odds.weights)

    var leaning = GenreLeaning(.guess, weights: odds.weights, outOf: odds.total)
    leaning.form = form
    leaning.isAboutTheWork = guess.knowsWork || guess.isDescribed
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

  /// The model's scores for the title and the synopsis, by its genres. Nil if it knows too few of the words.
  private func scoresOfSynopsis() -> [Double]? {
    guard let synopsis = book.description else { return nil }
    var words: [ScannedWord] = []
    ScannedWord.scan("\(book.title ?? "") \(synopsis)", into: &words)
    return scores(of: words)
  }

  private func scores(of words: [ScannedWord]) -> [Double]? {
    let scores = rules.model.synopsis.scores(of: words.map(\.singular))
    let knowsEnoughWords = scores.knownWords >= Self.leastKnownWords
    let knowsEnoughOfText = Self.mostWordsPerKnownWord * scores.knownWords >= words.count
    return knowsEnoughWords && knowsEnoughOfText ? scores.byGenre : nil
  }

  private func isNonfiction(_ synopsisScores: [Double]) -> Bool {
    var oddsByForm: [Form: Double] = [:]
    for (genre, section) in rules.modelSections.enumerated() {
      oddsByForm[rules.sections[section].form, default: 0] += exp(synopsisScores[genre])
    }
    return oddsByForm[.nonfiction, default: 0] >= Self.oddsOfPlainNonfiction * oddsByForm[.fiction, default: 0]
  }

  /// Multiplies the model's odds by the rules' points. Nil if the model knows too few of the words.
  ///
  /// The synopsis has to be the text that was counted last, since its scanned words are reused.
  private mutating func weightsWithModel(form: Form?) -> [Double]? {
    guard let synopsisScores = scores(of: votes.words) else { return nil }

    let totals = votes.totals
    let odds = modelOdds(synopsisScores: synopsisScores, totals: totals, form: form)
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
    let guess = GenreGuess(rules: rules, book: book)
    let bestScore = synopsisScores.max() ?? 0
    for (genre, section) in rules.modelSections.enumerated() {
      let bySynopsis = Self.synopsisPower * (synopsisScores[genre] - bestScore)
      let byTitle = Self.titlePower * titleLift[genre]
      odds[section] = exp(bySynopsis + byTitle) * pow(guess.liftByAuthor(of: genre), Self.authorPower)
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
