/// The number of pages in some books, where enough of them have a count for it to be worth showing.
package struct PageTotal: CustomStringConvertible {
  package let pages: Int
  /// Whether some books have no count.
  package let isPartial: Bool

  /// Nil unless 70% of the books have a count. `known` is how many have one.
  package init?(pages: Int, known: Int, of books: Int) {
    guard pages > 0, known * 10 >= books * 7 else { return nil }
    self.pages = pages
    isPartial = known < books
  }

  package var description: String {
    let total = pages.counting("page")
    return isPartial ? "at least \(total)" : total
  }
}
