import Books
import Matching
import Platform

/// Answers many questions in as few requests as Open Library allows: by its Books API, then by searches joined with OR.
///
/// Joining is not documented, so its finding nothing counts as a miss only once it has been seen to work.
final class BatchLookup {
  /// The kinds for which one joined search has answered two questions.
  private var provenJoins: Set<Question.Kind> = []
  /// Joining is given up after two failures in a row, since a server that cannot do it may answer with any error.
  private var failedJoins: [Question.Kind: Int] = [:]
  /// Questions that are known to have an answer. Added to a joined search, they show whether it works.
  private var controls: [Question.Kind: [Question]] = [:]

  func answer(_ questions: [Question], with api: OpenLibraryAPI, found: ([Question: [Listing]]) throws -> Void) throws {
    guard let kind = questions.first?.kind else { return }
    // Fifty ISBNs in both spellings keep the URL under 2,000 characters.
    let size = kind == .titled ? 10 : 50
    var settled: Set<Question> = []
    func settle(_ batch: [Question], with records: [Record], includingMisses: Bool) throws {
      let all = batch.map { ($0, records.filter($0.isAnswered).map(Listing.init)) }
      let answers = Dictionary(all.filter { includingMisses || !$1.isEmpty }) { $1 }
      settled.formUnion(answers.keys)
      try found(answers)
    }
    for batch in questions.batches(of: size).map(Array.init) where kind == .edition || kind == .isbn {
      guard let records = try? api.editions(batch), !records.isEmpty else { continue }
      noteControls(in: records)
      // An edition that is left out may have been merged into another, which only its own record tells.
      try settle(batch, with: records, includingMisses: kind == .isbn)
    }
    guard kind != .edition, kind != .author else { return }
    for batch in questions.filter({ !settled.contains($0) }).batches(of: size).map(Array.init) {
      guard batch.count > 1, failedJoins[kind] != 2, let reply = searchJoined(batch, of: kind, with: api) else {
        continue
      }
      try settle(batch, with: reply.records, includingMisses: reply.showsMisses)
    }
  }

  /// Keeps two questions of each kind that these records answer.
  func noteControls(in records: [Record]) {
    for record in records {
      let ids = record.allIdentifiers.compactMap(OpenLibrary.question)
      let titled = SearchTerms(title: record.title, by: record.contributors).map(Question.titled)
      for case let control? in [ids.first { $0.kind == .isbn }, ids.first { $0.kind == .goodreads }, titled] {
        let known = controls[control.kind] ?? []
        if known.count < 2, !known.contains(control) { controls[control.kind] = known + [control] }
      }
    }
  }

  private func searchJoined(_ batch: [Question], of kind: Question.Kind, with api: OpenLibraryAPI) -> (
    records: [Record], showsMisses: Bool
  )? {
    let asked = batch + (provenJoins.contains(kind) ? [] : controls[kind, default: []].filter { !batch.contains($0) })
    guard let page = try? api.search(anyOf: asked) else {
      failedJoins[kind, default: 0] += 1
      return nil
    }
    failedJoins[kind] = nil
    noteControls(in: page.records)
    let isWhole = page.records.count >= page.total
    if isWhole, asked.count(where: { page.records.contains(where: $0.isAnswered) }) >= 2 { provenJoins.insert(kind) }
    // The best match for a title may be among the results that did not fit.
    guard isWhole || kind != .titled else { return nil }
    let isAccountedFor =
      kind == .titled || page.records.allSatisfy { record in asked.contains { $0.isAnswered(by: record) } }
    // A work that search does not know may have been merged, or be too new.
    return (page.records, provenJoins.contains(kind) && isWhole && isAccountedFor && kind != .work)
  }
}
