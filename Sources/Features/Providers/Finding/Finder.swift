import Books
import Platform

/// Looks up many books with one provider, so that their questions share requests, and remembers each answer at once.
///
/// Each book has a `Search`, which goes on until it needs an answer that is not known. The finder then asks all the
/// waiting questions of one kind together, and lets their searches go on. For fifty books with an ISBN, Open Library
/// may so get one request for the fifty editions, and one for their works.
package struct Finder {
  /// A book, and the fields that it lacks.
  package struct Wanted {
    package let book: Book
    package let gaps: FieldSet

    package init(book: Book, gaps: FieldSet) {
      self.book = book
      self.gaps = gaps
    }
  }

  /// What it takes to make requests.
  private struct Connection {
    let provider: any Provider
    let fetcher: Fetcher
  }

  /// A search that cannot go on until its question is answered.
  private struct WaitingSearch {
    let index: Int
    let question: Question
  }

  /// Called each time that new answers have been stored.
  package var didGetAnswer: () -> Void = {}
  /// The type of the provider, which is enough to form questions and to look up remembered answers.
  private let service: any Provider.Type
  /// Nil for a finder that only recalls.
  private let connection: Connection?
  private let store: any AnswerStore

  package init(asking provider: any Provider, with fetcher: Fetcher, store: any AnswerStore) {
    self.service = type(of: provider)
    self.connection = Connection(provider: provider, fetcher: fetcher)
    self.store = store
  }

  /// Makes no requests, so whatever is not remembered counts as unknown.
  package init(recalling service: any Provider.Type, from store: any AnswerStore) {
    self.service = service
    self.connection = nil
    self.store = store
  }

  /// Whether the provider can give any of these fields.
  package func canFill(_ gaps: FieldSet) -> Bool {
    guard let fields = service.fields else { return true }
    return !fields.intersection(gaps).isEmpty
  }

  /// How far a search gets without a request.
  package func preview(_ wanted: Wanted) throws -> Search.Step {
    try Search(for: wanted.book, gaps: wanted.gaps, in: service, answer: recall).advance()
  }

  /// One finding a book, in their order.
  package func run(_ books: [Wanted]) throws -> [Finding] {
    var answers: [Question: Search.Answer] = [:]
    func knownAnswer(to question: Question) throws -> Search.Answer? {
      if let answer = answers[question] { return answer }
      if let answer = try recall(question) {
        answers[question] = answer
        return answer
      }
      // With no way to ask, an unknown answer is a miss.
      return connection == nil ? .success([]) : nil
    }

    let searches = books.map { Search(for: $0.book, gaps: $0.gaps, in: service, answer: knownAnswer) }
    var findings = [Finding](repeating: Finding(), count: books.count)
    var waiting: [Question.Kind: [WaitingSearch]] = [:]
    func advance(_ index: Int) throws {
      switch try searches[index].advance() {
      case .needs(let question):
        waiting[question.kind, default: []].append(WaitingSearch(index: index, question: question))
      case .done(let finding):
        findings[index] = finding
      }
    }

    for index in searches.indices {
      try advance(index)
    }

    let allGaps = books.reduce(FieldSet()) { gaps, book in gaps.union(book.gaps) }
    while let group = Self.removeNextGroup(from: &waiting) {
      // An earlier round may have answered some of the questions along with others.
      let unanswered = try group.map(\.question).filter { try knownAnswer(to: $0) == nil }
      let newAnswers = try ask(unanswered.withoutRepeats { $0 }, gaps: allGaps)
      answers.merge(newAnswers) { _, new in new }

      for search in group {
        try advance(search.index)
      }
    }
    return findings
  }

  /// Kinds are taken in the order in which one leads to another, which keeps the batches full.
  private static func removeNextGroup(from waiting: inout [Question.Kind: [WaitingSearch]]) -> [WaitingSearch]? {
    for kind in Question.Kind.allCases {
      if let group = waiting.removeValue(forKey: kind) { return group }
    }
    return nil
  }

  // MARK: Asking

  /// Asks the questions together as far as the provider can, and the rest one by one.
  private func ask(_ questions: [Question], gaps: FieldSet) throws -> [Question: Search.Answer] {
    guard let connection else { return [:] }

    var answers: [Question: Search.Answer] = [:]
    try connection.provider.answer(together: questions, with: connection.fetcher) { found in
      for (question, listings) in found {
        answers[question] = .success(listings)
      }
      try remember(found)
    }

    for question in questions where answers[question] == nil {
      let answer = Self.askAlone(question, gaps: gaps, over: connection)
      answers[question] = answer
      if case .success(let listings) = answer {
        try remember([question: listings])
      }
    }
    return answers
  }

  private static func askAlone(_ question: Question, gaps: FieldSet, over connection: Connection) -> Search.Answer {
    let provider = connection.provider
    let fetcher = connection.fetcher

    return Result { () throws(FetchError) in
      switch question {
      case .id(let kind, let id): try provider.listings(of: kind, id: id, gaps: gaps, with: fetcher)
      case .titled(let terms): try provider.listings(titled: terms, with: fetcher)
      }
    }
  }

  // MARK: Remembering

  private func recall(_ question: Question) throws -> Search.Answer? {
    guard let listings = try store.listings(for: service.keyPrefix + question.key) else { return nil }
    return .success(listings)
  }

  private func remember(_ found: [Question: [Listing]]) throws {
    var rows: [String: [Listing]] = [:]

    // A listing also answers the question for its own id, so an edition that points to it needs no request.
    for var listing in found.values.joined() {
      guard let id = listing.id else { continue }
      // These describe the edition that one search matched, not the work itself.
      if listing.editionTitle != nil { listing.isbn = nil }
      listing.editionTitle = nil
      listing.editionCoverURL = nil
      rows[service.keyPrefix + id] = [listing]
    }
    for (question, listings) in found {
      rows[service.keyPrefix + question.key] = listings
    }

    try store.remember(rows)
    didGetAnswer()
  }
}
