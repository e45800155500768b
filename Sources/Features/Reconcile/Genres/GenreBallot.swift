import Books
import Glibc

/// Counts one book's evidence. docs/genres.md gives the method in words.
struct GenreBallot {
  private typealias Place = GenreFinding.Evidence.Place
  private typealias Reserved = GenreRules.Reserved

  private struct Vote {
    var section: Int
    var points: Double
    let place: Place
    /// Of the tag or subject in the book, or else of the phrase in its table.
    let index: Int
    var isInSubtitle: Bool = false
  }

  /// Fewer points than these are no evidence.
  private static var leastPoints: Double { 3 }
  /// Subjects come most telling first. The one after this many that count is worth half of the first.
  private static var halfWorthRank: Double { 7 }
  /// What a phrase is worth each time it comes again, as a share of the time before.
  private static var repeatShare: Double { 0.4 }

  /// Novels have topics too, so a topic says less about a book's form than a genre of fiction does.
  private static var topicShare: Double { 0.75 }
  private static var mostLabels: Int { 500 }
  /// A synopsis with fewer words that the model knows is in another language, or is none.
  private static var leastKnownWords: Int { 6 }
  /// A synopsis that gives no genre this share, such as a bookseller's note, says nothing.
  private static var leastShare: Double { 0.2 }

  private let rules: GenreRules
  private let book: Book
  private var votes: [Vote] = []
  private var words: [ScannedWord] = []
  private var phrasesSeen: [Int] = []
  /// The labels that speak for anything, and those of them that are about a genre rather than in it.
  private var labelCounts: (telling: Int, about: Int) = (0, 0)
  /// What the model read, and its odds for each section.
  private var reading: (text: String, odds: [Double])?

  init(rules: GenreRules, book: Book) {
    self.rules = rules
    self.book = book
  }

  mutating func leaning() -> GenreLeaning {
    for (index, tag) in book.tags.prefix(Self.mostLabels).enumerated() { count(tag, at: .tag, index: index, worth: 1) }
    var rank = 0.0
    for (index, subject) in book.subjects.prefix(Self.mostLabels).enumerated() {
      let before = votes.count
      count(subject, at: .subject, index: index, worth: 1 / (1 + rank / Self.halfWorthRank))
      if votes.count > before { rank += 1 }
    }
    let labels = votes.count
    countTitle()
    let form = 2 * labelCounts.about >= max(1, labelCounts.telling) ? .nonfiction : formByMarkers()
    let byRules = points(ofForm: form)
    if votes[..<labels].contains(where: { byRules[$0.section] > 0 }) { return GenreLeaning(.labels, weights: byRules) }
    if let publisher = book.editions.first?.publisher { count(prose: publisher, in: rules.publisher, at: .publisher) }
    yieldPoints()
    if let description = book.description {
      count(prose: "\(book.title ?? "") \(description)", in: rules.synopsis, at: .synopsis)
      if let weights = blendWithModel(form: form), weights.max() ?? 0 >= Self.leastShare * weights.reduce(0, +) {
        return GenreLeaning(.text, weights: weights)
      }
    }
    let byText = points(ofForm: form)
    if byText.contains(where: { $0 > 0 }) { return GenreLeaning(.text, weights: byText) }
    let isFiction = form ?? likelierForm(totals) == .fiction && totals[Reserved.fiction] >= RulesFile.defaultPoints
    let odds = GenreGuess(rules: rules, book: book, form: isFiction ? .fiction : form).odds()
    reading = ("the title and the author's name", odds.weights)
    var guess = GenreLeaning(.guess, weights: odds.weights, outOf: odds.total)
    (guess.form, guess.fallback) = (isFiction ? .fiction : form, isFiction ? rules.generalFiction : nil)
    return guess
  }

  /// Call it after `leaning`.
  var isAboutAGenre: Bool { labelCounts.about > 0 }

  /// The rules' votes for a section, strongest first.
  func evidence(for section: Int) -> [GenreFinding.Evidence] {
    votes.filter { $0.section == section && $0.points > 0 }.map {
      .init(place: $0.place, text: text(of: $0), points: $0.points)
    }.sorted { $0.points > $1.points }
  }

  /// Nil if the model had no say.
  func modelsReading(of section: Int) -> (text: String, share: Double)? {
    guard let (text, odds) = reading, odds[section] > 0 else { return nil }
    return (text, odds[section] / odds.reduce(0, +))
  }

  private var totals: [Double] {
    var totals = [Double](repeating: 0, count: rules.sections.count)
    for vote in votes { totals[vote.section] += vote.points }
    return totals
  }

  /// By section, and 0 for all but the genres of the book's form that have enough.
  private func points(ofForm stated: GenreRules.Form?) -> [Double] {
    var totals = totals
    guard !votes.isEmpty else { return totals }
    let form = stated ?? likelierForm(totals)
    for index in totals.indices
    where index < Reserved.count || totals[index] < Self.leastPoints || !rules.allows(index, in: form) {
      totals[index] = 0
    }
    return totals
  }

  /// Call it with the words of the title and synopsis scanned. Nil if the model knows too few of them.
  private mutating func blendWithModel(form: GenreRules.Form?) -> [Double]? {
    let (scores, known) = rules.model.synopsis.scores(of: words.map(\.singular))
    guard known >= Self.leastKnownWords, 5 * known >= words.count else { return nil }
    let (ofTitle, top, totals) = (rules.model.liftByTitle(of: book), scores.max() ?? 0, totals)
    // The model does not know the reader's own genres, so their rules alone speak for them.
    var odds = totals.map { $0 >= Self.leastPoints ? 1.0 : 0 }
    for (genre, section) in rules.modelSections.enumerated() {
      odds[section] = exp(0.9 * (scores[genre] - top) + 0.3 * ofTitle[genre])
    }
    let lean = exp(0.3 * tanh((totals[Reserved.fiction] - totals[Reserved.nonfiction]) / 12))
    for index in odds.indices where index < Reserved.count || !rules.allows(index, in: form) { odds[index] = 0 }
    reading = ("the wording of the title and synopsis", odds)
    return odds.indices.map { index in
      let form = rules.sections[index].form
      return odds[index] * (1 + totals[index]) * (form == .any ? 1 : form == .fiction ? lean : 1 / lean)
    }
  }

  private mutating func countTitle() {
    guard let title = book.title else { return }
    // A "memoir" or a "history" with a number in a series is a novel's conceit.
    defer {
      if book.series.contains(where: { $0.number != nil }) {
        votes.removeAll { $0.place == .title && rules.sections[$0.section].needsSubtitle }
      }
    }
    count(prose: title, in: rules.title, at: .title)
    guard let subtitle = title.cut(at: ":")?.after else { return }
    let first = votes.count
    count(prose: subtitle, in: rules.subtitle, at: .title)
    for index in first..<votes.count { votes[index].isInSubtitle = true }
    // "A Memoir" is in both lists, and counts once.
    let own = votes[..<first].filter { $0.place == .title }.map(\.section)
    votes.removeAll { $0.isInSubtitle && own.contains($0.section) }
  }

  /// A cookbook for programmers is about no food.
  private mutating func yieldPoints() {
    for index in votes.indices where votes[index].place == .title {
      guard let other = rules.sections[votes[index].section].yieldsTo, votes.contains(where: { $0.section == other })
      else { continue }
      votes[index].section = other
    }
  }

  /// A tag or subject votes once for each section, with its strongest phrase.
  private mutating func count(_ label: String, at place: Place, index: Int, worth: Double) {
    ScannedWord.scan(label, into: &words)
    let first = votes.count
    rules.shelves.search(words) { phrase in
      let worth = phrasesSeen.reduce(worth) { $1 == phrase ? $0 * Self.repeatShare : $0 }
      phrasesSeen.append(phrase)
      for meaning in rules.shelves.phrases[phrase].meanings where meaning.section != Reserved.ignore {
        if let same = votes[first...].firstIndex(where: { $0.section == meaning.section }) {
          votes[same].points = max(votes[same].points, meaning.points * worth)
        } else {
          votes.append(Vote(section: meaning.section, points: meaning.points * worth, place: place, index: index))
        }
      }
    }
    guard votes.count > first else { return }
    labelCounts.telling += 1
    guard votes[first...].contains(where: { $0.section == Reserved.about }) else { return }
    labelCounts.about += 1
    // "Science fiction -- History and criticism" is no science fiction, and no history.
    let own = votes[first...].filter { rules.sections[$0.section].form == .nonfiction }
    votes.replaceSubrange(first..., with: own)
  }

  /// In running text each phrase votes once, however often it occurs.
  private mutating func count(prose: String, in table: PhraseTable, at place: Place) {
    ScannedWord.scan(prose, into: &words)
    let first = votes.count
    table.search(words) { phrase in
      guard !votes[first...].contains(where: { $0.index == phrase }) else { return }
      for meaning in table.phrases[phrase].meanings where meaning.section != Reserved.ignore {
        votes.append(Vote(section: meaning.section, points: meaning.points, place: place, index: phrase))
      }
    }
  }

  /// Whether the labels say outright that the book is fiction, or that it is not.
  private func formByMarkers() -> GenreRules.Form? {
    var lead = 0.0
    for vote in votes where vote.section == Reserved.fiction || vote.section == Reserved.nonfiction {
      lead += vote.section == Reserved.fiction ? vote.points : -vote.points
    }
    return abs(lead) < Self.leastPoints ? nil : lead > 0 ? .fiction : .nonfiction
  }

  /// Weighs the markers and the best genre of each form against each other.
  private func likelierForm(_ totals: [Double]) -> GenreRules.Form {
    func best(_ form: GenreRules.Form) -> Double {
      totals.indices.reduce(0) { rules.sections[$1].form == form ? max($0, totals[$1]) : $0 }
    }
    let nonfiction = totals[Reserved.nonfiction] + best(.nonfiction) * Self.topicShare
    return totals[Reserved.fiction] + best(.fiction) >= nonfiction ? .fiction : .nonfiction
  }

  private func text(of vote: Vote) -> String {
    switch vote.place {
    case .tag: book.tags[vote.index]
    case .subject: book.subjects[vote.index]
    case .title: (vote.isInSubtitle ? rules.subtitle : rules.title).phrases[vote.index].text
    case .publisher: book.editions.first?.publisher ?? ""
    case .synopsis, .model, .author: rules.synopsis.phrases[vote.index].text
    }
  }
}
