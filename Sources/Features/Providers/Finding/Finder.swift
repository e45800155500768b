import Books

/// Keeps answers from one run to the next, by key. A miss is an answer with no listings.
package protocol AnswerStore {
  /// Nil if the question was never answered, or too long ago.
  func listings(for key: String) throws -> [Listing]?
  func remember(_ answers: [String: [Listing]]) throws
}

/// Looks up many books with one provider, so that their questions share requests, and remembers each answer at once.
package struct Finder {
  package typealias Wanted = (book: Book, gaps: FieldSet)

  package var didGetAnswer: () -> Void = {}
  private let service: any Provider.Type
  private let online: (provider: any Provider, fetcher: Fetcher)?
  private let store: any AnswerStore

  package init(asking provider: any Provider, with fetcher: Fetcher, store: any AnswerStore) {
    (service, online, self.store) = (type(of: provider), (provider, fetcher), store)
  }

  /// Makes no requests, so whatever is not remembered counts as unknown.
  package init(recalling service: any Provider.Type, from store: any AnswerStore) {
    (self.service, online, self.store) = (service, nil, store)
  }

  /// Whether the provider has any of these.
  package func canFill(_ gaps: FieldSet) -> Bool { service.fields.map { !$0.intersection(gaps).isEmpty } ?? true }

  /// How far a search gets without a request.
  package func preview(_ wanted: Wanted) throws -> Search.Step {
    try Search(for: wanted.book, gaps: wanted.gaps, in: service, answer: recall).advance()
  }

  /// One finding a book, in their order.
  package func run(_ books: [Wanted]) throws -> [Finding] {
    var findings = [Finding](repeating: Finding(), count: books.count)
    var answers: [Question: Search.Answer] = [:]
    var waiting: [Question.Kind: [(index: Int, question: Question)]] = [:]
    func answer(_ question: Question) throws -> Search.Answer? {
      if answers[question] == nil { answers[question] = try recall(question) }
      return answers[question] ?? (online == nil ? .success([]) : nil)
    }
    let searches = books.map { Search(for: $0.book, gaps: $0.gaps, in: service, answer: answer) }
    func advance(_ index: Int) throws {
      switch try searches[index].advance() {
      case .needs(let question): waiting[question.kind, default: []].append((index, question))
      case .done(let finding): findings[index] = finding
      }
    }
    try searches.indices.forEach(advance)
    let gaps = books.reduce(FieldSet()) { $0.union($1.gaps) }
    // Kinds are taken in the order in which one leads to another, which keeps the batches full.
    while let group = Question.Kind.allCases.lazy.compactMap({ waiting[$0] }).first {
      waiting[group[0].question.kind] = nil
      var seen: Set<Question> = []
      let open = try group.map(\.question).filter { try answer($0) == nil && seen.insert($0).inserted }
      answers.merge(try ask(open, gaps: gaps)) { $1 }
      for (index, _) in group { try advance(index) }
    }
    return findings
  }

  private func recall(_ question: Question) throws -> Search.Answer? {
    try store.listings(for: service.keyPrefix + question.key).map { .success($0) }
  }

  private func ask(_ questions: [Question], gaps: FieldSet) throws -> [Question: Search.Answer] {
    guard let (provider, fetcher) = online else { return [:] }
    var answers: [Question: Search.Answer] = [:]
    func keep(_ found: [Question: [Listing]]) throws {
      var rows: [String: [Listing]] = [:]
      // A listing also answers the question for its own id, so an edition that points to it needs no request.
      for var listing in found.values.joined() {
        (listing.editionTitle, listing.editionCoverURL) = (nil, nil)
        if let id = listing.id { rows[service.keyPrefix + id] = [listing] }
      }
      for (question, listings) in found {
        (rows[service.keyPrefix + question.key], answers[question]) = (listings, .success(listings))
      }
      try store.remember(rows)
      didGetAnswer()
    }
    try provider.answer(together: questions, with: fetcher, found: keep)
    for question in questions where answers[question] == nil {
      answers[question] = Result { () throws(FetchError) in
        switch question {
        case .id(let kind, let id): try provider.listings(of: kind, id: id, gaps: gaps, with: fetcher)
        case .titled(let terms): try provider.listings(titled: terms.title, by: terms.surname, with: fetcher)
        }
      }
      if case .success(let listings) = answers[question] { try keep([question: listings]) }
    }
    return answers
  }
}
