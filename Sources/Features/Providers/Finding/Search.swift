import Books
import Matching

/// Looks for one book among the answers at hand, and tells which question it needs answered to go on.
///
/// It makes no requests, so many searches can pool their questions, and a dump can stand in for the network.
package struct Search {
  package enum Step {
    case needs(Question)
    case done(Finding)
  }

  /// The listings that answer a question, none for a miss, or why it could not be asked.
  typealias Answer = Result<[Listing], FetchError>

  private struct Unanswered: Error {
    let question: Question
  }

  private static let mostRedirects: Int = 10
  private static let mostAuthors: Int = 6

  private let provider: any Provider.Type
  private let gaps: FieldSet
  private let questions: [Question]
  private let judge: MatchJudge
  private let answer: (Question) throws -> Answer?
  private var finding: Finding = Finding()

  /// `answer` gives nil for a question that has yet to be asked.
  init(for book: Book, gaps: FieldSet, in provider: any Provider.Type, answer: @escaping (Question) throws -> Answer?) {
    (self.provider, self.gaps, self.answer) = (provider, gaps, answer)
    questions = Question.about(book, for: provider)
    judge = MatchJudge(book)
  }

  /// Starts from the first question each time.
  func advance() throws -> Step {
    var attempt = self
    do {
      for question in questions where attempt.finding.match == nil { try attempt.consider(question) }
      return .done(attempt.finding)
    } catch let open as Unanswered {
      return .needs(open.question)
    }
  }

  private mutating func consider(_ question: Question) throws {
    let matches = try (resolve(question) ?? []).compactMap { try complete($0, foundBy: question.kind) }
    guard let (best, isSure) = judge.best(of: matches, foundBy: question.kind) else { return }
    guard isSure else { return finding.doubt = finding.doubt ?? best }
    finding.match = best
    // A failure on the way no longer matters, unless it kept back the work, and with it something that is wanted.
    if best.work != nil || best.listing.work == nil || best.leftOpen(of: gaps).isEmpty { finding.failure = nil }
  }

  /// Adds the work, if more is needed, and the authors' names. Nil if a failure leaves the authors unchecked.
  private mutating func complete(_ listing: Listing, foundBy kind: Question.Kind) throws -> Match? {
    var match = Match(listing: listing, provider: provider.name)
    match.contributors = listing.contributors.filter { !$0.name.isEmpty }
    if let work = listing.work,
      !match.leftOpen(of: gaps).isEmpty || match.contributors.isEmpty
        || judge.best(of: [match], foundBy: kind)?.isSure != true
    {
      let works = try resolve(.id(.work, work))
      if works == nil, listing.contributors.isEmpty { return nil }
      match.work = works?.first { MatchJudge.edition(listing, mayBelongTo: $0) }
    }
    match.identifiers = [listing.id, match.work?.id].compactMap { $0.flatMap(provider.identifier) }
    if match.contributors.isEmpty { match.contributors = match.work?.contributors.filter { !$0.name.isEmpty } ?? [] }
    guard match.contributors.isEmpty else { return match }
    let unnamed = listing.contributors.isEmpty ? match.work?.contributors ?? [] : listing.contributors
    for id in unnamed.prefix(Self.mostAuthors).compactMap(\.openLibraryID) {
      guard let authors = try resolve(.id(.author, id)) else { return nil }
      match.contributors += authors.prefix(1).flatMap(\.contributors)
    }
    return match
  }

  /// Follows merged records to the survivor. A loop leads to nothing, and a failed request to nil.
  private mutating func resolve(_ start: Question) throws -> [Listing]? {
    var visited: Set<Question> = []
    var question = start
    while visited.count <= Self.mostRedirects, visited.insert(question).inserted {
      switch try answer(question) {
      case nil:
        throw Unanswered(question: question)
      case .failure(let error):
        finding.failure = finding.failure ?? error
        return nil
      case .success(let listings):
        guard let target = listings.first?.movedTo else { return listings }
        question = .id(question.kind, target)
      }
    }
    return []
  }
}
