/// Whether a column writes "Jane Austen" or "Austen, Jane".
package enum NameOrder: String, CaseIterable, Sendable {
  case firstLast = "first-last"
  case lastFirst = "last-first"
}

/// How a column writes its names, which helps to read a cell that is unclear by itself.
package struct NameStyle: Sendable {
  /// Nil if the column does not show its order.
  package var order: NameOrder?
  /// Whether the reader stated the order.
  package var isOrderStated: Bool
  /// Whether some of the column's names are in the other order.
  package var isMixed: Bool = false
  /// The people that the column names with one word, such as "homer". They are folded.
  package var singleNames: Set<String> = []

  package init(given order: NameOrder? = nil) {
    self.order = order
    isOrderStated = order != nil
  }
}
