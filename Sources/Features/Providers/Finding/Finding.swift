/// How the search for a book ended.
package struct Finding: Sendable {
  package var match: Match?
  /// A listing that came close, or that has the book's identifier and another title or author.
  package var doubt: Match?
  /// A request that failed, and might have brought more.
  package var failure: FetchError?

  package init() {}
}
