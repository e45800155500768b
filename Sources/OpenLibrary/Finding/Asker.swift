import Books
import Platform

/// Gets answers from Open Library in as few requests as it will allow, and remembers each as it arrives.
///
/// Questions go to the Books API in batches, then to searches joined with OR, and what is still open is asked singly.
/// A miss is remembered only when a documented request shows it, or a joined search that is seen to work.
package final class Asker {
  /// Only a search tells a work's average rating, so with this a work's own record is the last resort.
  package var needsRatings: Bool = false
  package var didRequest: () -> Void = {}

  private let api: API
  private let memory: any AnswerMemory
  private let decode: Decode
  private var answers: [Question: Answer] = [:]
  /// The kinds for which one joined search has answered two questions.
  private var provenJoins: Set<Question.Kind> = []
  /// Joining is given up after two failures in a row, since a server that cannot do it may answer with any error.
  private var failedJoins: [Question.Kind: Int] = [:]
  /// Questions that are known to have an answer. Added to a joined search, they show whether it works.
  private var controls: [Question.Kind: [Question]] = [:]

  package init(api: API, memory: any AnswerMemory, decode: @escaping Decode) {
    self.api = api
    self.memory = memory
    self.decode = decode
  }

  /// Answers every question, and perhaps others on the way. All must be of one kind.
  package func ask(_ questions: [Question]) throws -> [Question: Answer] {
    guard let kind = questions.first?.kind else { return [:] }
    answers = [:]
    func batches() -> [[Question]] {
      questions.filter { answers[$0] == nil }.batches(of: API.batchSize(of: kind)).map(Array.init)
    }
    if kind == .edition || kind == .isbn {
      for batch in batches() { try askBooksAPI(batch) }
    }
    if kind != .edition, kind != .author {
      for batch in batches() where batch.count > 1 && failedJoins[kind] != 2 { try askJoined(batch, of: kind) }
    }
    for question in batches().joined() { try askSingly(question) }
    return answers
  }

  private func askBooksAPI(_ batch: [Question]) throws {
    guard let body = try? api.editions(batch), let records = try? read(body).records, !records.isEmpty else { return }
    // An edition that is left out may have been merged into another, which only its own record tells.
    try settle(batch, with: records, includingMisses: batch.first?.kind == .isbn)
  }

  private func askJoined(_ batch: [Question], of kind: Question.Kind) throws {
    let asked = batch + (provenJoins.contains(kind) ? [] : controls[kind, default: []].filter { !batch.contains($0) })
    guard let page = try? api.search(anyOf: asked), let records = try? read(page.body).records else {
      failedJoins[kind, default: 0] += 1
      return
    }
    failedJoins[kind] = nil
    let isWhole = records.count >= page.total
    if isWhole, asked.count(where: { records.contains(where: $0.isAnswered) }) >= 2 { provenJoins.insert(kind) }
    // The best match for a title may be among the results that did not fit.
    guard isWhole || kind != .titled else { return }
    let isAccountedFor =
      kind == .titled || records.allSatisfy { record in asked.contains { $0.isAnswered(by: record) } }
    // A work that search does not know may have been merged, or be too new.
    try settle(
      batch, with: records, includingMisses: provenJoins.contains(kind) && isWhole && isAccountedFor && kind != .work)
  }

  private func askSingly(_ question: Question) throws {
    let answer = Result { () throws(FetchError) in try candidates(for: question) }
    answers[question] = answer
    if case .success(let candidates) = answer { try keep([question: candidates]) }
  }

  private func candidates(for question: Question) throws(FetchError) -> [Candidate] {
    guard case .record(let id) = question else {
      return try read(api.search(question).body).records.map(Candidate.init)
    }
    if id.kind == .work, needsRatings,
      let found = try? read(api.search(question).body).records.first(where: question.isAnswered)
    {
      return [Candidate(found)]
    }
    guard let body = try api.record(id) else { return [] }
    let (records, references) = try read(body)
    let own = references.filter { $0.key == id.description }.map(Candidate.init)
    return own.isEmpty ? records.prefix(1).map(Candidate.init) : own
  }

  private func settle(_ batch: [Question], with records: [Record], includingMisses: Bool) throws {
    var settled: [Question: [Candidate]] = [:]
    for question in batch {
      let found = records.filter(question.isAnswered).map(Candidate.init)
      if includingMisses || !found.isEmpty { settled[question] = found }
    }
    try keep(settled)
  }

  /// Also files each record under its own id, so that an edition which points to it needs no request.
  private func keep(_ settled: [Question: [Candidate]]) throws {
    var all = settled
    for candidate in settled.values.joined() {
      if let own = candidate.id.flatMap(Question.record(named:)), all[own] == nil { all[own] = [candidate] }
    }
    try memory.remember(all)
    answers.merge(all.mapValues { .success($0) }) { $1 }
  }

  private func read(_ body: [UInt8]) throws(FetchError) -> (records: [Record], references: [Reference]) {
    didRequest()
    guard let contents = try? decode(body) else { throw .unreadable(api.fetcher.settings.server) }
    for kind in Question.Kind.allCases {
      for record in contents.records where controls[kind, default: []].count < 2 {
        guard let control = Question.control(kind, from: record), controls[kind]?.contains(control) != true else {
          continue
        }
        controls[kind, default: []].append(control)
      }
    }
    return contents
  }
}
