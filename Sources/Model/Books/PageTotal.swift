/// A number of pages that is worth showing.
package struct PageTotal: CustomStringConvertible {
  package let pages: Int
  /// Whether some books have no count.
  package let isPartial: Bool

  /// Nil unless 70% of the books have a count.
  package init?(pages: Int, known: Int, of books: Int) {
    guard pages > 0, known * 10 >= books * 7 else { return nil }
    (self.pages, isPartial) = (pages, known < books)
  }

  package var description: String { (isPartial ? "at least " : "") + pages.counting("page") }
}
