import Books
import Catalog
import Reconcile

/// A tag's books, divided into those that would be deleted with it and those that stay.
package struct TagRemoval: Sendable {
  package let tag: String
  /// The books that would be deleted.
  package var booksToDelete: [Book] = []
  /// The books that stay because they have another tag.
  package var withOtherTags: [Book] = []
  /// The books that stay because the reader has edited them, or added them by hand.
  package var withOwnWork: [Book] = []
}

/// Gives tags to books and takes them off, and deletes a tag together with its books.
package final class Tags: Stage {
  /// Returns the tag as the catalog spells it, the books that did not have it yet, and whether the tag is new.
  package func tag(_ names: [BookName], with name: String) throws -> (tag: String, books: [Book], isNew: Bool) {
    try catalog.write(.small) {
      let existing = try catalog.tally(of: .tag, named: name)
      let tag = existing?.name ?? name
      let books = try library.books(named: names).filter { !$0.tags.contains(tag) }

      try library.record(.edit) { entry in
        for book in books {
          try entry.add(.tag(name: tag), toBook: book.id)
        }
        entry.summary = "\(books.historyName): tagged \(tag)"
      }
      return (tag: tag, books: books, isNew: existing == nil)
    }
  }

  /// Returns the tag as the catalog spells it, and the books that had it.
  package func untag(_ names: [BookName], _ name: String) throws -> (tag: String, books: [Book]) {
    try catalog.write(.small) {
      let tag = try tally(ofTag: name).name
      let books = try library.books(named: names).filter { $0.tags.contains(tag) }

      try library.record(.edit) { entry in
        for book in books {
          try entry.add(.untag(name: tag), toBook: book.id)
        }
        entry.summary = "\(books.historyName): untagged \(tag)"
      }
      return (tag: tag, books: books)
    }
  }

  /// Divides the tag's books and changes nothing. With `keepsBooksInUse` false, all of them would be deleted.
  package func planRemoval(ofTag name: String, keepingBooksInUse keepsBooksInUse: Bool) throws -> TagRemoval {
    try library.reading {
      var removal = TagRemoval(tag: try tally(ofTag: name).name)
      var filter = Filter()
      filter.tags = [name]

      for book in try library.books(catalog.bookIDs(matching: filter)) {
        if keepsBooksInUse, book.tags.count > 1 {
          removal.withOtherTags.append(book)
        } else if keepsBooksInUse, try hasOwnWork(book, apartFromTag: removal.tag) {
          removal.withOwnWork.append(book)
        } else {
          removal.booksToDelete.append(book)
        }
      }
      return removal
    }
  }

  /// Deletes the tag and its books as one entry.
  ///
  /// The catalog may have changed since the reader confirmed the plan. So the plan is made again, and a book is deleted
  /// only if both plans say so.
  package func applyRemoval(_ confirmed: TagRemoval, keepingBooksInUse keepsBooksInUse: Bool) throws -> TagRemoval {
    try catalog.write(.small) {
      var removal = try planRemoval(ofTag: confirmed.tag, keepingBooksInUse: keepsBooksInUse)
      let confirmedIDs = Set(confirmed.booksToDelete.map(\.id))
      removal.booksToDelete.removeAll { !confirmedIDs.contains($0.id) }

      try library.record(.edit) { entry in
        for book in removal.booksToDelete {
          try entry.add(.delete, toBook: book.id)
        }
        try entry.add(.discard(kind: .tag, name: removal.tag))
        entry.summary = "Deleted the tag \(removal.tag) with \(removal.booksToDelete.historyName)"
      }
      return removal
    }
  }

  /// Throws if there is no such tag.
  private func tally(ofTag name: String) throws -> Tally { try Labels(library).tally(of: .tag, named: name) }

  /// Whether the reader added the book by hand, or did anything to it besides giving it this tag.
  private func hasOwnWork(_ book: Book, apartFromTag tag: String) throws -> Bool {
    for recorded in try library.facts(ofBook: book.id).changes {
      if case .tag(let name) = recorded.change, name.caseFolded == tag.caseFolded { continue }
      if recorded.isOwnWork { return true }
    }
    return book.sources.contains { $0.source == SourceKind.manual.name }
  }
}
