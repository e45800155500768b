import Books
import Matching
import Platform

/// One thing that a provider can be asked.
package enum Question: Hashable, Sendable {
  /// An ISBN of 13 digits, a Goodreads id, or the provider's own id for an edition, a work or an author.
  case id(Kind, String)
  case titled(SearchTerms)

  /// Questions of one kind can share a request. The answer to one leads only to questions of a later kind.
  package enum Kind: CaseIterable, Sendable {
    case edition, isbn, goodreads, titled, work, author
  }

  /// A work can list hundreds of editions, and if this many are unknown the rest are unlikely to help.
  private static var mostIDsOfOneKind: Int { 3 }

  /// What to ask a provider about a book, surest first.
  package static func about(_ book: Book, for provider: any Provider.Type) -> [Question] {
    let isbns = book.editions.compactMap(\.isbn).map { Identifier(.isbn, $0.description) }
    let identifiers = isbns + book.identifiers
    let byID = identifiers.compactMap(provider.question).withoutRepeats { $0 }

    var questions: [Question] = []
    for kind in [Kind.edition, .work, .isbn, .goodreads] {
      questions += byID.filter { $0.kind == kind }.prefix(mostIDsOfOneKind)
    }
    if let terms = SearchTerms(title: book.title, by: book.contributors) {
      questions.append(.titled(terms))
      if provider.searchesLiterally, let respelled = terms.respelled {
        questions.append(.titled(respelled))
      }
    }
    return questions
  }

  /// Nil unless the identifier is a valid ISBN.
  static func isbn(_ identifier: Identifier) -> Question? {
    guard identifier.scheme == .isbn, let isbn = ISBN(identifier.value) else { return nil }
    return .id(.isbn, isbn.description)
  }

  package var kind: Kind {
    switch self {
    case .id(let kind, _): kind
    case .titled: .titled
    }
  }

  /// The name under which its answer is remembered, after the provider's prefix. Catalogs hold these.
  package var key: String {
    switch self {
    case .id(.isbn, let isbn): "isbn:\(isbn)"
    case .id(.goodreads, let id): "goodreads:\(id)"
    case .id(_, let id): id
    case .titled(let terms): "title:\(terms.phrase.caseFolded)\t\(terms.surname.caseFolded)"
    }
  }
}
