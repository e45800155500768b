import Books
import Matching
import Platform

/// Answers many questions in as few requests as Open Library allows: by its Books API, then by searches joined with OR.
///
/// Joining is not documented, so its finding nothing counts as a miss only once it has been seen to work. Suppose that
/// `isbn:A OR isbn:B` finds nothing. Both books may be unknown, or the server may not understand OR. So two ISBNs that
/// it is known to have, the controls, are added to the search. If they come back, then A and B are true misses.
final class BatchLookup {
  /// What a joined search found.
  private struct JoinedReply {
    let records: [Record]
    /// Whether a question that none of the records answers is known to have no answer.
    let showsMisses: Bool
  }

  /// The Books API makes one query for each key before it sends a byte, and its maintainer suggests this many.
  private static let keysInBatch: Int = 25
  private static let idsInBatch: Int = 50
  private static let titlesInBatch: Int = 10
  /// Joining is given up after this many failures in a row, since a server that cannot do it may answer with any error.
  private static let mostFailedJoins: Int = 2
  /// A joined search has been seen to work once it has answered this many questions.
  private static let answersInProof: Int = 2

  /// After a time-out, only search is used.
  private var isBooksAPISlow: Bool = false
  /// The kinds for which joining has been seen to work.
  private var provenJoins: Set<Question.Kind> = []
  /// How many joined searches in a row have failed.
  private var failedJoins: [Question.Kind: Int] = [:]
  /// Questions that are known to have an answer. Added to a joined search, they show whether it works.
  private var controls: [Question.Kind: [Question]] = [:]

  /// Passes the answers of each request to `found`. The questions are all of one kind, and some may stay unanswered.
  func answer(_ questions: [Question], with api: OpenLibraryAPI, found: ([Question: [Listing]]) throws -> Void) throws {
    guard let kind = questions.first?.kind else { return }

    switch kind {
    case .edition:
      _ = try askBooksAPI(questions, with: api, found: found) { id in "OLID:" + id }
    case .isbn:
      // An edition is found only under the spellings that it lists.
      var unanswered = try askBooksAPI(questions, with: api, found: found) { isbn in "ISBN:" + isbn }
      unanswered = try askBooksAPI(unanswered, with: api, found: found) { isbn in
        ISBN(isbn)?.isbn10.map { "ISBN:" + $0 }
      }
      try askJoinedSearches(unanswered, of: kind, with: api, found: found)
    case .goodreads, .titled, .work:
      try askJoinedSearches(questions, of: kind, with: api, found: found)
    case .author:
      break
    }
  }

  /// Keeps, as controls, the first few questions of each kind that records answer.
  func noteControls(in records: [Record]) {
    for record in records {
      let ids = record.allIdentifiers.compactMap(OpenLibrary.question)
      if let isbn = ids.first(where: { $0.kind == .isbn }) { addControl(isbn) }
      if let goodreads = ids.first(where: { $0.kind == .goodreads }) { addControl(goodreads) }
      if let terms = SearchTerms(title: record.title, by: record.contributors) { addControl(.titled(terms)) }
    }
  }

  private func addControl(_ control: Question) {
    let known = controls[control.kind] ?? []
    guard known.count < Self.answersInProof, !known.contains(control) else { return }
    controls[control.kind] = known + [control]
  }

  /// Returns the questions that are still unanswered. `key` spells a question's id for the Books API, if it can.
  ///
  /// What a reply leaves out is no miss: the edition may have been merged into another, or list another spelling.
  private func askBooksAPI(
    _ questions: [Question], with api: OpenLibraryAPI, found: ([Question: [Listing]]) throws -> Void,
    key: (String) -> String?
  ) throws -> [Question] {
    var asked: [(question: Question, key: String)] = []
    for question in questions {
      guard case .id(_, let id) = question, let key = key(id) else { continue }
      asked.append((question, key))
    }

    var answered: Set<Question> = []
    for batch in asked.batches(of: Self.keysInBatch) where !isBooksAPISlow {
      let records = editions(keys: batch.map(\.key), with: api)
      guard !records.isEmpty else { continue }
      noteControls(in: records)

      let answers = Self.answers(to: batch.map(\.question), in: records, includingMisses: false)
      answered.formUnion(answers.keys)
      try found(answers)
    }
    return questions.filter { !answered.contains($0) }
  }

  /// None if the request fails, since there are other ways to ask.
  private func editions(keys: [String], with api: OpenLibraryAPI) -> [Record] {
    do {
      return try api.editions(keys: keys)
    } catch {
      if error.cause == .timedOut { isBooksAPISlow = true }
      return []
    }
  }

  private func askJoinedSearches(
    _ questions: [Question], of kind: Question.Kind, with api: OpenLibraryAPI,
    found: ([Question: [Listing]]) throws -> Void
  ) throws {
    for batch in Self.batches(of: questions, kind: kind) where batch.count > 1 {
      guard failedJoins[kind, default: 0] < Self.mostFailedJoins else { return }
      guard let reply = searchJoined(batch, of: kind, with: api) else { continue }
      try found(Self.answers(to: batch, in: reply.records, includingMisses: reply.showsMisses))
    }
  }

  /// Nil if the request failed, or its results cannot be used.
  private func searchJoined(_ batch: [Question], of kind: Question.Kind, with api: OpenLibraryAPI) -> JoinedReply? {
    var asked = batch
    if !provenJoins.contains(kind) {
      asked += controls[kind, default: []].filter { !batch.contains($0) }
    }

    guard let page = try? api.search(anyOf: asked) else {
      failedJoins[kind, default: 0] += 1
      return nil
    }
    failedJoins[kind] = nil
    noteControls(in: page.records)

    let hasAllResults = page.records.count >= page.total
    guard hasAllResults else {
      // The best match for a title may be among the results that did not fit.
      if kind == .titled { return nil }
      return JoinedReply(records: page.records, showsMisses: false)
    }

    let answerCount = asked.count { question in page.records.contains(where: question.isAnswered) }
    if answerCount >= Self.answersInProof { provenJoins.insert(kind) }

    return JoinedReply(records: page.records, showsMisses: showsMisses(page.records, asked: asked, of: kind))
  }

  /// Whether the complete results of a joined search show that the questions which they leave out have no answer.
  private func showsMisses(_ records: [Record], asked: [Question], of kind: Question.Kind) -> Bool {
    // A work that search does not know may have been merged, or be too new.
    guard provenJoins.contains(kind), kind != .work else { return false }
    if kind == .titled { return true }

    // A result that has none of the ids may be the answer to any of the questions.
    return records.allSatisfy { record in
      asked.contains { question in question.isAnswered(by: record) }
    }
  }

  private static func batches(of questions: [Question], kind: Question.Kind) -> [[Question]] {
    let size = kind == .titled ? titlesInBatch : idsInBatch
    return questions.batches(of: size).map(Array.init)
  }

  private static func answers(
    to questions: [Question], in records: [Record], includingMisses: Bool
  ) -> [Question: [Listing]] {
    var answers: [Question: [Listing]] = [:]
    for question in questions {
      let listings = records.filter(question.isAnswered).map(Listing.init)
      if includingMisses || !listings.isEmpty { answers[question] = listings }
    }
    return answers
  }
}
