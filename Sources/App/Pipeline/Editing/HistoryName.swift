import Books

extension Book {
  var historyName: String { "\(displayTitle) (book \(id))" }
}

extension [Book] {
  var historyName: String { count == 1 ? self[0].historyName : "\(count) books" }
}
