import Books
import Matching

/// Looks for one book among the answers at hand, and says which question it needs answered to go on.
///
/// It makes no requests, so many searches can pool their questions, and a dump can stand in for the network. For a book
/// with an ISBN, `advance` may first need that ISBN, then the work of the edition that came back, and then be done.
package struct Search {
  /// How far a search got.
  package enum Step {
    case needs(Question)
    case done(Finding)
  }

  /// The listings that answer a question, none for a miss, or why it could not be asked.
  typealias Answer = Result<[Listing], FetchError>

  /// Ends an attempt at the first question that has yet to be asked.
  private struct Unanswered: Error {
    let question: Question
  }

  private static let mostRedirects: Int = 10
  /// The names of further authors are not looked up.
  private static let mostAuthors: Int = 6

  private let provider: any Provider.Type
  private let gaps: FieldSet
  private let questions: [Question]
  private let judge: MatchJudge
  private let answer: (Question) throws -> Answer?
  private var finding: Finding = Finding()

  /// `answer` gives nil for a question that has yet to be asked.
  init(for book: Book, gaps: FieldSet, in provider: any Provider.Type, answer: @escaping (Question) throws -> Answer?) {
    self.provider = provider
    self.gaps = gaps
    self.answer = answer
    self.questions = Question.about(book, for: provider)
    self.judge = MatchJudge(book)
  }

  /// Starts from the first question each time.
  func advance() throws -> Step {
    var attempt = self
    do {
      for question in questions {
        try attempt.consider(question)
        if attempt.finding.match != nil { break }
      }
      return .done(attempt.finding)
    } catch let unanswered as Unanswered {
      return .needs(unanswered.question)
    }
  }

  /// Takes the best answer to the question as the match, or as a doubt if it is the first to come close.
  private mutating func consider(_ question: Question) throws {
    guard let listings = try resolve(question) else { return }
    let matches = try listings.compactMap { try complete($0, foundBy: question.kind) }
    guard let best = judge.best(of: matches, foundBy: question.kind) else { return }

    guard best.isSure else {
      if finding.doubt == nil { finding.doubt = best.match }
      return
    }
    finding.match = best.match

    // A failure on the way does not matter, unless it kept back the work, and with it something that is wanted.
    let lacksWork = best.match.listing.work != nil && best.match.work == nil
    if !lacksWork || fillsAllGaps(best.match) { finding.failure = nil }
  }

  /// Adds the work, if more is needed, and the authors' names. Nil if a failure leaves the authors unchecked.
  private mutating func complete(_ listing: Listing, foundBy kind: Question.Kind) throws -> Match? {
    var match = Match(listing: listing, provider: provider.name)
    match.contributors = listing.namedContributors
    if kind == .edition || kind == .goodreads {
      match.isbn = listing.isbn.flatMap { ISBN($0) }
    }

    if let workID = listing.work, needsWork(match, foundBy: kind) {
      if let works = try resolve(.id(.work, workID)) {
        match.work = works.first { MatchJudge.edition(listing, mayBelongTo: $0) }
      } else if listing.contributors.isEmpty {
        return nil
      }
    }

    for case let id? in [listing.id, match.work?.id] {
      if let identifier = provider.identifier(ofListing: id) { match.identifiers.append(identifier) }
    }

    if match.contributors.isEmpty, let work = match.work {
      match.contributors = work.namedContributors
    }
    if match.contributors.isEmpty {
      guard let authors = try lookUpAuthors(of: match) else { return nil }
      match.contributors = authors
    }
    return match
  }

  /// Whether an edition alone leaves a gap, names no author, or is not surely the book.
  private func needsWork(_ match: Match, foundBy kind: Question.Kind) -> Bool {
    guard fillsAllGaps(match), !match.contributors.isEmpty else { return true }
    return judge.best(of: [match], foundBy: kind)?.isSure != true
  }

  private func fillsAllGaps(_ match: Match) -> Bool { match.leftOpen(of: gaps).isEmpty }

  /// The authors that the edition, or else its work, gives only by id. Nil if a request failed.
  private mutating func lookUpAuthors(of match: Match) throws -> [Contributor]? {
    var unnamed = match.listing.contributors
    if unnamed.isEmpty, let work = match.work { unnamed = work.contributors }

    var authors: [Contributor] = []
    for id in unnamed.prefix(Self.mostAuthors).compactMap(\.openLibraryID) {
      guard let listings = try resolve(.id(.author, id)) else { return nil }
      if let author = listings.first { authors += author.contributors }
    }
    return authors
  }

  /// Follows merged records to the one that replaced them. A loop gives no listings, and a failed request gives nil.
  private mutating func resolve(_ start: Question) throws -> [Listing]? {
    var visited: Set<Question> = []
    var question = start

    while visited.count <= Self.mostRedirects, !visited.contains(question) {
      visited.insert(question)

      switch try answer(question) {
      case nil:
        throw Unanswered(question: question)
      case .failure(let error):
        if finding.failure == nil { finding.failure = error }
        return nil
      case .success(let listings):
        guard let target = listings.first?.movedTo else { return listings }
        question = .id(question.kind, target)
      }
    }
    return []
  }
}

extension Listing {
  fileprivate var namedContributors: [Contributor] { contributors.filter { !$0.name.isEmpty } }
}
