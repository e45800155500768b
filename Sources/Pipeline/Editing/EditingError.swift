import Books

/// Why something that the reader asked for by hand was not done.
package enum EditingError: Error, CustomStringConvertible {
  case alreadyThere(Book)
  case alreadyThereButDeleted(id: Int, title: String)
  case ownIDTaken(String, by: Book)
  case unusableCover(path: String, cause: any Error)
  case noSuchReading(Int, of: Book)
  case readingEndsBeforeItStarts(Reading)
  case noSuchName(Change.Label, String, known: [String])
  case genreAllIsFixed
  case notOnList(Book, list: String)
  case notDeleted(String)
  case severalDeleted(String, [(id: Int, title: String)])

  package var description: String {
    switch self {
    case .alreadyThere(let book):
      "\(book.historyName) is already there. Change it with `shelfie edit \(book.id)`, or add a second one with --force"
    case .alreadyThereButDeleted(let id, let title):
      "\(title) is already there, but was deleted. Bring it back with `shelfie restore \(id)`, or add it anew with --force"
    case .ownIDTaken(let id, let book): "the id '\(id)' already belongs to \(book.historyName)"
    case .unusableCover(let path, let cause): "\(path): \(cause)"
    case .noSuchReading(let number, let book):
      "\(book.historyName) has no reading \(number)"
        + (book.readings.isEmpty ? "; it has none yet" : "; its readings are:")
        + book.readings.enumerated().map { "\n  \($0.offset + 1). \($0.element)" }.joined()
    case .readingEndsBeforeItStarts(let reading): "a reading cannot finish before it starts: \(reading)"
    case .noSuchName(let label, let name, let known):
      "there is no \(label.rawValue) named '\(name)'"
        + (known.isEmpty
          ? "" : ". There are: \(known.prefix(12).joined(separator: ", "))\(known.count > 12 ? ", …" : "")")
    case .genreAllIsFixed: "All stands for every book: it cannot be deleted, or given to one"
    case .notOnList(let book, let list): "\(book.historyName) is not on the list '\(list)'"
    case .notDeleted(let words): "no deleted book matches '\(words)'. `shelfie restore` lists those that there are"
    case .severalDeleted(let words, let books):
      "'\(words)' matches \(books.count) deleted books; name one by its id:"
        + books.prefix(20).map { "\n  \($0.id)  \($0.title)" }.joined()
    }
  }
}

extension Book {
  var historyName: String { "\(displayTitle) (book \(id))" }
}

extension [Book] {
  var historyName: String { count == 1 ? self[0].historyName : "\(count) books" }
}
