/// Runs many searches side by side, so that their questions share requests.
package struct Finder {
  private let memory: any AnswerMemory
  private let asker: Asker?

  /// Without an asker, whatever is not remembered counts as unknown.
  package init(memory: any AnswerMemory, asker: Asker?) {
    self.memory = memory
    self.asker = asker
  }

  /// How far a search gets without a request.
  package func preview(_ search: Search) throws -> Search.Step {
    try search.advance { try memory.recall($0).map { .success($0) } }
  }

  /// One finding a search, in their order.
  package func run(_ searches: [Search]) throws -> [Finding] {
    var findings = [Finding](repeating: Finding(), count: searches.count)
    var answers: [Question: Answer] = [:]
    var waiting: [Question.Kind: [(index: Int, question: Question)]] = [:]
    func answer(_ question: Question) throws -> Answer? {
      if answers[question] == nil { answers[question] = try memory.recall(question).map { .success($0) } }
      return answers[question] ?? (asker == nil ? .success([]) : nil)
    }
    func advance(_ index: Int) throws {
      switch try searches[index].advance(with: answer) {
      case .needs(let question): waiting[question.kind, default: []].append((index, question))
      case .done(let finding): findings[index] = finding
      }
    }
    try searches.indices.forEach(advance)
    // Kinds are taken in the order in which one leads to another, which keeps the batches full.
    while let asker, let group = Question.Kind.allCases.lazy.compactMap({ waiting[$0] }).first {
      waiting[group[0].question.kind] = nil
      var seen: Set<Question> = []
      let questions = group.map(\.question).filter { answers[$0] == nil && seen.insert($0).inserted }
      answers.merge(try asker.ask(questions)) { $1 }
      for (index, _) in group { try advance(index) }
    }
    return findings
  }
}
