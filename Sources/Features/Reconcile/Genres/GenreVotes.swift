import Books

/// The points that the rules' phrases give to one book, for `GenreBallot` to decide on.
///
/// Each phrase that is found casts a vote for a section of the rules. The tag "gothic" gives Horror 2 points, and the
/// subject "Horror fiction" gives it 10. Tags and subjects together are called labels.
struct GenreVotes {
  typealias Place = GenreFinding.Evidence.Place
  private typealias Reserved = GenreRules.Reserved

  /// The points that one phrase or label gives to one section.
  private struct Vote {
    var section: Int
    var points: Double
    let place: Place
    /// For a label, its index among the book's tags or subjects. Otherwise, the index of the phrase in its table.
    let index: Int
    var isInSubtitle: Bool = false

    var isOfLabel: Bool { place == .tag || place == .subject }
  }

  /// At most this many tags are read, and as many subjects.
  private static var mostLabels: Int { 500 }
  /// Subjects come most relevant first. After this many that have voted, a subject is worth half of the first.
  private static var halfWorthRank: Double { 7 }
  /// What a phrase is worth each time it comes again in a label, as a share of the time before.
  private static var repeatShare: Double { 0.4 }

  let rules: GenreRules
  let book: Book
  private var votes: [Vote] = []
  /// The phrases found in labels, once for each time that they were found.
  private var phrasesInLabels: [Int] = []

  /// The words of the text that was counted last. The storage is reused from text to text.
  private(set) var words: [ScannedWord] = []
  /// How many labels have voted.
  private(set) var votingLabelCount: Int = 0
  /// How many of those say that the book is about a genre rather than in it.
  private(set) var aboutLabelCount: Int = 0

  init(rules: GenreRules, book: Book) {
    self.rules = rules
    self.book = book
  }

  // MARK: Results

  var isEmpty: Bool { votes.isEmpty }

  /// The sum of the points, by section.
  var totals: [Double] {
    var totals = [Double](repeating: 0, count: rules.sections.count)
    for vote in votes {
      totals[vote.section] += vote.points
    }
    return totals
  }

  /// By how many points `[fiction]` leads `[nonfiction]`. It is negative if it trails.
  var leadOfFiction: Double {
    var lead = 0.0
    for vote in votes {
      if vote.section == Reserved.fiction {
        lead += vote.points
      } else if vote.section == Reserved.nonfiction {
        lead -= vote.points
      }
    }
    return lead
  }

  /// How many tags and subjects have voted for a section.
  func labelCount(for section: Int) -> Int { votes.count { $0.section == section && $0.isOfLabel } }

  /// Whether the title, the publisher or the synopsis has voted for a section.
  func hasVoteOfText(for section: Int) -> Bool { votes.contains { $0.section == section && !$0.isOfLabel } }

  /// The votes for a section, strongest first.
  func evidence(for section: Int) -> [GenreFinding.Evidence] {
    let forSection = votes.filter { $0.section == section && $0.points > 0 }
    let evidence = forSection.map { vote in
      GenreFinding.Evidence(place: vote.place, text: text(of: vote), points: vote.points)
    }
    return evidence.sorted { $0.points > $1.points }
  }

  private func text(of vote: Vote) -> String {
    switch vote.place {
    case .tag: book.tags[vote.index]
    case .subject: book.subjects[vote.index]
    case .title where vote.isInSubtitle: rules.subtitle.phrases[vote.index].text
    case .title: rules.title.phrases[vote.index].text
    case .publisher: book.editions.first?.publisher ?? ""
    case .synopsis, .model, .author: rules.synopsis.phrases[vote.index].text
    }
  }

  // MARK: Tags and subjects

  mutating func countLabels() {
    for (index, tag) in book.tags.prefix(Self.mostLabels).enumerated() {
      count(label: tag, at: .tag, index: index, worth: 1)
    }

    var rank = 0.0
    for (index, subject) in book.subjects.prefix(Self.mostLabels).enumerated() {
      let votesBefore = votes.count
      let worth = 1 / (1 + rank / Self.halfWorthRank)
      count(label: subject, at: .subject, index: index, worth: worth)
      if votes.count > votesBefore {
        rank += 1
      }
    }
  }

  /// A label votes once for each section, with its strongest phrase. `worth` scales its points.
  private mutating func count(label: String, at place: Place, index: Int, worth: Double) {
    ScannedWord.scan(label, into: &words)
    let firstOfLabel = votes.count
    rules.shelves.search(words) { phrase in
      var phraseWorth = worth
      for earlier in phrasesInLabels where earlier == phrase {
        phraseWorth *= Self.repeatShare
      }
      phrasesInLabels.append(phrase)

      for meaning in rules.shelves.phrases[phrase].meanings where meaning.section != Reserved.ignore {
        let points = meaning.points * phraseWorth
        if let existing = votes[firstOfLabel...].firstIndex(where: { $0.section == meaning.section }) {
          votes[existing].points = max(votes[existing].points, points)
        } else {
          votes.append(Vote(section: meaning.section, points: points, place: place, index: index))
        }
      }
    }
    guard votes.count > firstOfLabel else { return }
    votingLabelCount += 1

    if votes[firstOfLabel...].contains(where: { $0.section == Reserved.about }) {
      aboutLabelCount += 1
      // "Science fiction -- History and criticism" is no science fiction. Only genres of nonfiction keep their votes.
      let forNonfiction = votes[firstOfLabel...].filter { rules.sections[$0.section].form == .nonfiction }
      votes.replaceSubrange(firstOfLabel..., with: forNonfiction)
    }
  }

  // MARK: Running text

  mutating func countTitle() {
    guard let title = book.title else { return }
    count(text: title, in: rules.title, at: .title)
    if let subtitle = title.cut(at: ":")?.after {
      count(subtitle: subtitle)
    }

    // A "memoir" or a "history" that has a number in a series is a novel, whatever its title says.
    if book.series.contains(where: { $0.number != nil }) {
      votes.removeAll { $0.place == .title && rules.sections[$0.section].needsSubtitle }
    }
  }

  private mutating func count(subtitle: String) {
    let firstOfSubtitle = votes.count
    count(text: subtitle, in: rules.subtitle, at: .title)
    for index in firstOfSubtitle..<votes.count {
      votes[index].isInSubtitle = true
    }

    // A phrase such as "A Memoir" is in the rules for both titles and subtitles, and counts once.
    let sectionsOfTitle = votes[..<firstOfSubtitle].filter { $0.place == .title }.map(\.section)
    votes.removeAll { $0.isInSubtitle && sectionsOfTitle.contains($0.section) }
  }

  mutating func countPublisher() {
    guard let publisher = book.editions.first?.publisher else { return }
    count(text: publisher, in: rules.publisher, at: .publisher)
  }

  /// The title is read as the start of the synopsis.
  mutating func count(synopsis: String) {
    let title = book.title ?? ""
    count(text: "\(title) \(synopsis)", in: rules.synopsis, at: .synopsis)
  }

  /// Applies the rule `yields to`. In "Perl Cookbook" the vote for Cooking goes to Technology, which has one too.
  mutating func moveYieldingTitleVotes() {
    for index in votes.indices where votes[index].place == .title {
      guard let winner = rules.sections[votes[index].section].yieldsTo else { continue }
      if votes.contains(where: { $0.section == winner }) {
        votes[index].section = winner
      }
    }
  }

  /// In running text each phrase votes once, however often it occurs.
  private mutating func count(text: String, in table: PhraseTable, at place: Place) {
    ScannedWord.scan(text, into: &words)
    let firstOfText = votes.count
    table.search(words) { phrase in
      let hasVoted = votes[firstOfText...].contains { $0.index == phrase }
      guard !hasVoted else { return }
      for meaning in table.phrases[phrase].meanings where meaning.section != Reserved.ignore {
        votes.append(Vote(section: meaning.section, points: meaning.points, place: place, index: phrase))
      }
    }
  }
}
