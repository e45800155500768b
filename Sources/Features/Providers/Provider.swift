import Books
import HTTP
import Matching

/// A service that knows about books. It only makes requests and reads the replies: `Fetcher` paces and retries them,
/// `Finder` remembers the answers, and `Search` judges them. Only the name and the two `listings` have no default.
package protocol Provider {
  /// As the reader sees it. It is stored with every value that the provider gives.
  static var name: String { get }
  /// Keeps its remembered answers apart from other providers'.
  static var keyPrefix: String { get }
  /// All that it can give. Nil for a service that may have anything.
  static var fields: FieldSet? { get }
  /// Whether a title that it misses is worth asking for again in another spelling.
  static var searchesLiterally: Bool { get }
  /// How to ask for a book that has this identifier, or nil if the service does not know such ids.
  static func question(for identifier: Identifier) -> Question?
  /// What a book keeps of a `Listing.id`.
  static func identifier(ofListing id: String) -> Identifier?

  /// Empty if the service has no such record. `gaps` are the fields that the job is after.
  func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  func listings(titled terms: SearchTerms, with fetcher: Fetcher) throws(FetchError) -> [Listing]
  /// Answers what it can of several questions of one kind in shared requests. The rest are then asked singly.
  func answer(together questions: [Question], with fetcher: Fetcher, found: ([Question: [Listing]]) throws -> Void)
    throws
  /// Where to fetch the picture that an address names: none for a placeholder, and nil if it is not this service's.
  func covers(at address: WebAddress) -> [CoverSource]?
  /// Roughly how long it takes to look up one book whose first question is of this kind.
  func seconds(toAsk kind: Question.Kind) -> Double
}

extension Provider {
  package static var keyPrefix: String { name + "/" }
  package static var fields: FieldSet? { nil }
  package static var searchesLiterally: Bool { false }
  package static func question(for identifier: Identifier) -> Question? { .isbn(identifier) }
  package static func identifier(ofListing id: String) -> Identifier? { nil }
  package func answer(together: [Question], with: Fetcher, found: ([Question: [Listing]]) throws -> Void) {}
  package func covers(at address: WebAddress) -> [CoverSource]? { nil }
  package func seconds(toAsk kind: Question.Kind) -> Double { 1 }
}
