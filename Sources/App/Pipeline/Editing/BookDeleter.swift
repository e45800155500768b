import Books
import Catalog
import Platform

package final class BookDeleter: Stage {
  package func delete(_ books: [Book]) throws {
    try library.record(.edit) { entry in
      for book in books { try entry.add(.delete, toBook: catalog.book(ofRecord: book.id)) }
      entry.summary = "Deleted \(books.historyName)"
    }
  }

  package func deletedBooks() throws -> [DeletedBook] { try catalog.deletedBooks() }

  /// Each name is an id, an ISBN or words of a title. A book that has left its sources comes back for good.
  package func restore(_ names: [String]) throws -> [Book] {
    try catalog.write(.small) {
      let deleted = try catalog.deletedBooks()
      let chosen = try names.map { try find($0, among: deleted) }.withoutRepeats(by: \.id)
      try library.record(.edit) { entry in
        for book in chosen {
          try entry.add(.restore, toBook: book.id)
          if try !library.facts(ofBook: book.id).states.contains(where: \.isListed) {
            try entry.add(.keep, toBook: book.id)
          }
        }
        entry.summary = "Restored \(chosen.map { Book(id: $0.id, title: $0.title) }.historyName)"
      }
      return try library.books(chosen.map(\.id))
    }
  }

  private func find(_ name: String, among deleted: [DeletedBook]) throws -> DeletedBook {
    let id = try catalog.bookID(numbered: name)
    var found = deleted.filter { $0.id == id }
    if found.isEmpty { found = deleted.filter { $0.title.caseFolded == name.composed.caseFolded } }
    if found.isEmpty, let isbn = ISBN(name) { found = try deleted.filter { try hasISBN(isbn, book: $0.id) } }
    let words = name.folded.split(separator: " ")
    if found.isEmpty, !name.isDigits, !words.isEmpty {
      found = deleted.filter { words.allSatisfy("\($0.title) \($0.authors)".folded.contains) }
    }
    if found.count == 1 { return found[0] }
    if found.isEmpty {
      throw StageError("no deleted book matches '\(name)'. `shelfie restore` lists those that there are")
    }
    let list = found.prefix(20).map { "\n  \($0.id)  \($0.title)" }.joined()
    throw StageError("'\(name)' matches \(found.count) deleted books; name one by its id:" + list)
  }

  private func hasISBN(_ isbn: ISBN, book: Int) throws -> Bool {
    let reader = FactReader(catalog)
    return try catalog.records(ofBook: book).map(reader.facts).contains { facts in
      facts.versions.contains { $0.record.edition.isbn == isbn }
        || facts.changes.contains { $0.change == .set(to: Edit(.isbn, .isbn(isbn))) }
    }
  }
}
