import Books

/// Counts one book's evidence. docs/genres.md gives the method in words.
struct GenreBallot {
  private typealias Place = GenreFinding.Evidence.Place
  private typealias Reserved = GenreRules.Reserved

  private struct Vote {
    let section: Int
    var points: Double
    let place: Place
    /// Of the tag or subject in the book, or else of the phrase in its table.
    let index: Int
  }

  /// Fewer points than these are no evidence.
  private static var leastPoints: Double { 3 }
  /// What a second or third genre needs, as a share of the first's points.
  private static var runnerUpShare: Double { 0.4 }
  /// A synopsis touches on many things, so there the share is higher.
  private static var synopsisRunnerUpShare: Double { 0.7 }
  /// Subjects come most telling first. The one after this many that count is worth half of the first.
  private static var halfWorthRank: Double { 7 }
  /// What a phrase is worth each time it comes again, as a share of the time before.
  private static var repeatShare: Double { 0.4 }

  /// Novels have topics too, so a topic says less about a book's form than a genre of fiction does.
  private static var topicShare: Double { 0.75 }
  private static var mostLabels: Int { 500 }

  private let rules: GenreRules
  private let book: Book
  private var votes: [Vote] = []
  private var words: [ScannedWord] = []
  private var phrasesSeen: [Int] = []

  init(rules: GenreRules, book: Book) {
    self.rules = rules
    self.book = book
  }

  mutating func findings() -> [GenreFinding] {
    for (index, tag) in book.tags.prefix(Self.mostLabels).enumerated() { count(tag, at: .tag, index: index, worth: 1) }
    var rank = 0.0
    for (index, subject) in book.subjects.prefix(Self.mostLabels).enumerated() {
      let before = votes.count
      count(subject, at: .subject, index: index, worth: 1 / (1 + rank / Self.halfWorthRank))
      if votes.count > before { rank += 1 }
    }
    if let title = book.title { count(prose: title, in: rules.title, at: .title) }
    let statedForm = formByMarkers()
    guard let description = book.description else { return ranked(form: statedForm, orGeneralFiction: true) }
    let findings = ranked(form: statedForm, orGeneralFiction: false)
    guard findings.isEmpty else { return findings }
    count(prose: "\(book.title ?? "") \(description)", in: rules.synopsis, at: .synopsis)
    return ranked(form: statedForm, orGeneralFiction: true)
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
    for vote in votes where vote.section < Reserved.count {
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

  private func ranked(form statedForm: GenreRules.Form?, orGeneralFiction: Bool) -> [GenreFinding] {
    guard !votes.isEmpty else { return [] }
    var totals = [Double](repeating: 0, count: rules.sections.count)
    for vote in votes { totals[vote.section] += vote.points }
    let form = statedForm ?? likelierForm(totals)
    var leaders = (Reserved.count..<totals.count).filter {
      totals[$0] >= Self.leastPoints && (rules.sections[$0].form == form || rules.sections[$0].form == .any)
    }
    leaders.sort { totals[$0] != totals[$1] ? totals[$0] > totals[$1] : $0 > $1 }
    guard let best = leaders.first else {
      guard orGeneralFiction, form == .fiction, totals[Reserved.fiction] >= RulesFile.defaultPoints,
        let general = rules.generalFiction
      else { return [] }
      return [finding(general, from: Reserved.fiction)]
    }
    let share = votes.last?.place == .synopsis ? Self.synopsisRunnerUpShare : Self.runnerUpShare
    return leaders.prefix(3).filter { totals[$0] >= totals[best] * share }.map { finding($0, from: $0) }
  }

  private func finding(_ genre: Int, from section: Int) -> GenreFinding {
    var evidence: [GenreFinding.Evidence] = []
    for vote in votes where vote.section == section && vote.points > 0 {
      evidence.append(.init(place: vote.place, text: text(of: vote), points: vote.points))
    }
    evidence.sort { $0.points > $1.points }
    return GenreFinding(genre: rules.sections[genre].name, evidence: evidence)
  }

  private func text(of vote: Vote) -> String {
    switch vote.place {
    case .tag: book.tags[vote.index]
    case .subject: book.subjects[vote.index]
    case .title: rules.title.phrases[vote.index].text
    case .synopsis: rules.synopsis.phrases[vote.index].text
    }
  }
}
