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

  /// What to ask a provider about a book, surest first.
  package static func about(_ book: Book, for provider: any Provider.Type) -> [Question] {
    let isbns = book.editions.compactMap { $0.isbn.map { Identifier(.isbn, $0.description) } }
    let ids = (isbns + book.identifiers).compactMap(provider.question).withoutRepeats { $0 }
    let titled = SearchTerms(title: book.title, by: book.contributors).map { [Question.titled($0)] } ?? []
    // A work can list hundreds of editions, and if three are unknown the rest are unlikely to help.
    return [Kind.edition, .work, .isbn, .goodreads].flatMap { kind in ids.filter { $0.kind == kind }.prefix(3) }
      + titled
  }

  static func isbn(_ identifier: Identifier) -> Question? {
    identifier.scheme == .isbn ? ISBN(identifier.value).map { .id(.isbn, $0.description) } : nil
  }

  package var kind: Kind { if case .id(let kind, _) = self { kind } else { .titled } }

  /// The name under which its answer is remembered, after the provider's prefix. Catalogs hold these.
  package var key: String {
    switch self {
    case .id(.isbn, let isbn): "isbn:\(isbn)"
    case .id(.goodreads, let id): "goodreads:\(id)"
    case .id(_, let id): id
    case .titled(let terms): "title:\(terms.title.caseFolded)\t\(terms.surname.caseFolded)"
    }
  }
}
