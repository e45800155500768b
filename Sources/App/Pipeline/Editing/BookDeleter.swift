import Books
import Catalog
import Platform

/// Deletes books and restores them. A deleted book keeps all its facts.
package final class BookDeleter: Stage {
  package func delete(_ books: [Book]) throws {
    try library.record(.edit) { entry in
      for book in books {
        // The book may have been merged into another since the reader named it.
        let currentID = try catalog.book(ofRecord: book.id)
        try entry.add(.delete, toBook: currentID)
      }
      entry.summary = "Deleted \(books.historyName)"
    }
  }

  package func deletedBooks() throws -> [DeletedBook] { try catalog.deletedBooks() }

  /// Each name is an id, an ISBN or words of a title. A book that has left its sources comes back for good.
  package func restore(_ names: [String]) throws -> [Book] {
    try catalog.write(.small) {
      let deleted = try catalog.deletedBooks()
      let chosen = try names.map { try book(named: $0, among: deleted) }.withoutRepeats(by: \.id)

      try library.record(.edit) { entry in
        for book in chosen {
          try entry.add(.restore, toBook: book.id)
          let isInSomeSource = try library.facts(ofBook: book.id).states.contains(where: \.isListed)
          if !isInSomeSource {
            try entry.add(.keep, toBook: book.id)
          }
        }
        let restored = chosen.map { Book(id: $0.id, title: $0.title) }
        entry.summary = "Restored \(restored.historyName)"
      }
      return try library.books(chosen.map(\.id))
    }
  }

  /// Throws unless the name fits exactly one book.
  private func book(named name: String, among deleted: [DeletedBook]) throws -> DeletedBook {
    let found = try matches(for: name, among: deleted)
    if found.count == 1 { return found[0] }
    if found.isEmpty {
      throw StageError("no deleted book matches '\(name)'. `shelfie restore` lists those that there are")
    }

    let lines = found.prefix(Library.mostChoicesShown).map { "\n  \($0.id)  \($0.title)" }
    throw StageError("'\(name)' matches \(found.count) deleted books; name one by its id:" + lines.joined())
  }

  /// Reads the name as an id, a whole title, an ISBN, and words of a title or author. The first that finds a book wins.
  private func matches(for name: String, among deleted: [DeletedBook]) throws -> [DeletedBook] {
    let id = try catalog.bookID(numbered: name)
    let byID = deleted.filter { $0.id == id }
    if !byID.isEmpty { return byID }

    let title = name.composed.caseFolded
    let byTitle = deleted.filter { $0.title.caseFolded == title }
    if !byTitle.isEmpty { return byTitle }

    if let isbn = ISBN(name) {
      let byISBN = try deleted.filter { try hasEverHad(isbn, book: $0.id) }
      if !byISBN.isEmpty { return byISBN }
    }

    let words = name.folded.split(separator: " ")
    guard !name.isDigits, !words.isEmpty else { return [] }
    return deleted.filter { book in
      let text = "\(book.title) \(book.authors)".folded
      return words.allSatisfy(text.contains)
    }
  }

  /// Whether a source or an edit has ever given the book this ISBN.
  private func hasEverHad(_ isbn: ISBN, book: Int) throws -> Bool {
    let reader = FactReader(catalog)
    let records = try catalog.records(ofBook: book).map(reader.facts(of:))
    let edit = Change.set(to: Edit(.isbn, .isbn(isbn)))

    for facts in records {
      if facts.versions.contains(where: { $0.record.edition.isbn == isbn }) { return true }
      if facts.changes.contains(where: { $0.change == edit }) { return true }
    }
    return false
  }
}
