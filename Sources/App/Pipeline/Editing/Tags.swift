import Books
import Catalog
import Reconcile

/// A tag's books, divided into those that would be deleted with it and those that stay.
package struct TagRemoval: Sendable {
  package let tag: String
  package var doomed: [Book] = []
  package var withOtherTags: [Book] = []
  package var withOwnWork: [Book] = []
}

package final class Tags: Stage {
  /// Returns the tag as the catalog spells it, and the books that did not have it yet.
  package func tag(_ names: [String], with name: String) throws -> (tag: String, books: [Book], isNew: Bool) {
    try catalog.write(.small) {
      let known = try catalog.tally(of: .tag, named: name)
      let tag = known?.name ?? name
      let books = try library.books(named: names).filter { !$0.tags.contains(tag) }
      try library.record(.edit) { entry in
        for book in books { try entry.add(.tag(name: tag), toBook: book.id) }
        entry.summary = "\(books.historyName): tagged \(tag)"
      }
      return (tag, books, known == nil)
    }
  }

  /// Returns the tag as the catalog spells it, and the books that had it.
  package func untag(_ names: [String], _ name: String) throws -> (tag: String, books: [Book]) {
    try catalog.write(.small) {
      let tag = try Labels(library).tally(of: .tag, named: name).name
      let books = try library.books(named: names).filter { $0.tags.contains(tag) }
      try library.record(.edit) { entry in
        for book in books { try entry.add(.untag(name: tag), toBook: book.id) }
        entry.summary = "\(books.historyName): untagged \(tag)"
      }
      return (tag, books)
    }
  }

  /// Later imports that bring the old name get the new one. Renaming onto another tag merges the two.
  package func renameTag(_ old: String, to new: String) throws -> (old: Tally, new: Tally, isMerge: Bool) {
    try catalog.write(.small) {
      let before = try Labels(library).tally(of: .tag, named: old)
      let other = old.caseFolded == new.caseFolded ? nil : try catalog.tally(of: .tag, named: new)
      let name = other?.name ?? new
      try library.record(.edit) { entry in
        guard name != before.name else { return }
        try entry.add(.renameTag(from: before.name, to: name))
        entry.summary =
          "\(other == nil ? "Renamed" : "Merged") the tag \(before.name) \(other == nil ? "to" : "into") \(name)"
      }
      return (before, try Labels(library).tally(of: .tag, named: name), other != nil)
    }
  }

  package func planRemoval(ofTag name: String, sparing spares: Bool) throws -> TagRemoval {
    try library.reading {
      var removal = TagRemoval(tag: try Labels(library).tally(of: .tag, named: name).name)
      var filter = Filter()
      filter.tags = [name]
      for book in try library.books(catalog.bookIDs(matching: filter)) {
        if spares, book.tags.count > 1 {
          removal.withOtherTags.append(book)
        } else if spares, try hasOwnWork(book, apartFromTag: removal.tag) {
          removal.withOwnWork.append(book)
        } else {
          removal.doomed.append(book)
        }
      }
      return removal
    }
  }

  /// Deletes the tag and its books as one entry, and never a book that the reader was not shown.
  package func carryOut(_ shown: TagRemoval, sparing spares: Bool) throws -> TagRemoval {
    try catalog.write(.small) {
      var removal = try planRemoval(ofTag: shown.tag, sparing: spares)
      let agreed = Set(shown.doomed.map(\.id))
      removal.doomed.removeAll { !agreed.contains($0.id) }
      try library.record(.edit) { entry in
        for book in removal.doomed { try entry.add(.delete, toBook: book.id) }
        try entry.add(.discard(kind: .tag, name: removal.tag))
        entry.summary = "Deleted the tag \(removal.tag) with \(removal.doomed.historyName)"
      }
      return removal
    }
  }

  private func hasOwnWork(_ book: Book, apartFromTag tag: String) throws -> Bool {
    let changes = try library.facts(ofBook: book.id).changes.filter { recorded in
      if case .tag(let name) = recorded.change { name.caseFolded != tag.caseFolded } else { true }
    }
    return changes.contains(where: \.isOwnWork) || book.sources.contains { $0.source == SourceRank.manualSource }
  }
}
