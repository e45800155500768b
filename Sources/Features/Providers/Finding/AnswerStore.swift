/// Keeps answers from one run to the next, by key. A miss is an answer with no listings.
package protocol AnswerStore {
  /// Nil if the question was never answered, or too long ago.
  func listings(for key: String) throws -> [Listing]?
  func remember(_ answers: [String: [Listing]]) throws
}
