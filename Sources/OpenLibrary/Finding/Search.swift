import Books

/// Looks for one book among the answers at hand, and tells which question it needs answered to go on.
///
/// It makes no requests, so many searches can pool their questions, and a dump can stand in for the network.
package struct Search: Sendable {
  package enum Step {
    case needs(Question)
    case done(Finding)
  }

  /// What the book lacks. A work is asked for only if the edition leaves one of these open.
  package let gaps: FieldSet
  package let questions: [Question]
  let agreement: Agreement

  package init(for book: Book, gaps: FieldSet) {
    self.gaps = gaps
    questions = Question.about(book)
    agreement = Agreement(title: book.title, names: book.contributors.map(\.name))
  }

  /// `answer` gives nil for a question that has yet to be asked.
  package func advance(with answer: @escaping (Question) throws -> Answer?) throws -> Step {
    var attempt = Attempt(search: self, answer: answer)
    do {
      for question in questions where attempt.finding.match == nil { try attempt.consider(question) }
      return .done(attempt.finding)
    } catch let open as Attempt.Unanswered {
      return .needs(open.question)
    }
  }
}

private struct Attempt {
  struct Unanswered: Error {
    let question: Question
  }

  private static let mostRedirects: Int = 10
  private static let mostAuthors: Int = 6

  let search: Search
  let answer: (Question) throws -> Answer?
  var finding: Finding = Finding()

  mutating func consider(_ question: Question) throws {
    let sharingID = question.kind != .titled
    var judged: [Judged] = []
    for candidate in try resolve(question) ?? [] {
      guard let match = try complete(candidate, sharingID: sharingID), !match.titles.isEmpty else { continue }
      judged.append((match, verdict(on: match, sharingID: sharingID)))
    }
    // Of equals, the server's first is taken.
    guard let best = judged.max(by: { ($0.verdict, $0.match.richness) < ($1.verdict, $1.match.richness) }) else {
      return
    }
    let peers = judged.filter { $0.verdict == best.verdict }.map(\.match)
    let agrees = best.verdict == .exactly || best.verdict == .agrees && areOneBook(peers)
    if agrees, sharingID || !isAmbiguous(best, among: judged) {
      finding.match = best.match
      // A failure on the way no longer matters unless it left a gap.
      if best.match.fills(search.gaps) || best.match.work != nil { finding.failure = nil }
    } else if sharingID || best.verdict > .differs {
      finding.doubt = finding.doubt ?? best.match
    }
  }

  private func verdict(on match: Match, sharingID: Bool) -> Agreement.Verdict {
    search.agreement.verdict(titles: match.titles, names: match.contributors.map(\.name), sharingID: sharingID)
  }

  /// "Star Wars" agrees with every "Star Wars: …" by its author, and so names none of them.
  private func areOneBook(_ matches: [Match]) -> Bool {
    let titles = matches.compactMap(\.title).map(Title.init)
    return titles.dropFirst().allSatisfy { $0.agrees(with: titles[0], sharingID: true) }
  }

  private typealias Judged = (match: Match, verdict: Agreement.Verdict)

  /// What a record leaves out may be just what matters. "John Smith" is not settled by results from both John A. and
  /// John B., nor "Wars: Rising" by a bare "Wars" whose author also has a "Wars: Falling".
  private func isAmbiguous(_ best: Judged, among results: [Judged]) -> Bool {
    let (names, title) = (best.match.contributors.map { Name($0.name) }, Title(best.match.title ?? ""))
    return results.contains { other in
      let sharesAuthor = other.match.contributors.map { Name($0.name) }.contains { name in
        names.contains { $0.agrees(with: name, sharingID: false) }
      }
      if other.verdict == best.verdict { return !sharesAuthor }
      return best.verdict == .agrees && other.verdict == .partly && sharesAuthor
        && title.agrees(with: Title(other.match.title ?? ""), sharingID: false)
    }
  }

  /// Adds the work and the authors' names. Nil if a failure leaves the authors unknown, and so unchecked.
  private mutating func complete(_ candidate: Candidate, sharingID: Bool) throws -> Match? {
    var match = candidate.id?.hasSuffix("W") == true ? Match(work: candidate) : Match(edition: candidate)
    match.contributors = candidate.contributors.filter { !$0.name.isEmpty }
    if let question = candidate.work.flatMap(Question.record(named:)),
      !match.fills(search.gaps) || match.contributors.isEmpty || verdict(on: match, sharingID: sharingID) < .agrees
    {
      let works = try resolve(question)
      if works == nil, candidate.contributors.isEmpty { return nil }
      match.work = works?.first { Self.edition(candidate, mayBelongTo: $0) }
    }
    if match.contributors.isEmpty { match.contributors = match.work?.contributors.filter { !$0.name.isEmpty } ?? [] }
    guard match.contributors.isEmpty else { return match }
    let unnamed = candidate.contributors.isEmpty ? match.work?.contributors ?? [] : candidate.contributors
    for person in unnamed.prefix(Self.mostAuthors) {
      guard let question = person.openLibraryID.flatMap(Question.record(named:)) else { continue }
      guard let authors = try resolve(question) else { return nil }
      match.contributors += authors.prefix(1).flatMap(\.contributors)
    }
    return match
  }

  /// Editions are sometimes filed under the wrong work, which then shares neither their title nor an author.
  private static func edition(_ edition: Candidate, mayBelongTo work: Candidate) -> Bool {
    let sharesAuthor = edition.contributors.contains { person in
      work.contributors.contains {
        $0.openLibraryID != nil && $0.openLibraryID == person.openLibraryID
          || Name($0.name).agrees(with: Name(person.name), sharingID: true)
      }
    }
    guard !sharesAuthor, let title = edition.title else { return true }
    let agreement = Agreement(title: title, names: edition.contributors.map(\.name))
    return edition.contributors.isEmpty
      || agreement.verdict(titles: [work.title ?? ""], names: work.contributors.map(\.name), sharingID: true) >= .agrees
  }

  /// Follows merged records to the survivor. A loop leads to nothing, and a failed request to nil.
  private mutating func resolve(_ start: Question) throws -> [Candidate]? {
    var visited: Set<Question> = []
    var question = start
    while visited.count <= Self.mostRedirects, visited.insert(question).inserted {
      switch try answer(question) {
      case nil:
        throw Unanswered(question: question)
      case .failure(let error):
        finding.failure = finding.failure ?? error
        return nil
      case .success(let candidates):
        guard let target = candidates.first?.movedTo else { return candidates }
        guard let next = Question.record(named: target), next.kind == question.kind else { return [] }
        question = next
      }
    }
    return []
  }
}
