import Books
import Catalog
import Matching
import Reconcile

/// A journal entry in full, as `history N` shows it.
package struct EntryListing {
  /// One thing that the entry did, and the book that it did it to unless that was the whole catalog.
  package struct Line {
    package let text: String
    package let book: Int?
    package let title: String?
  }

  package let entry: JournalEntry
  /// The rows of an import, and the matches of a dedupe.
  package private(set) var books: [Line] = []
  package private(set) var changes: [Line] = []

  private let catalog: Catalog
  private let reader: FactReader
  /// The titles of all books, with the deleted ones, by id.
  private var titles: [Int: String] = [:]

  init(of entry: JournalEntry, in catalog: Catalog) throws {
    self.entry = entry
    self.catalog = catalog
    reader = FactReader(catalog)
    try catalog.forEachTitle { id, title in titles[id] = title.isEmpty ? "Untitled" : title }
    for book in try catalog.deletedBooks() {
      titles[book.id] = book.title
    }

    if entry.kind == .dedupe {
      books = try matches()
    } else if entry.kind == .import {
      books = try rows()
    }
    changes = try listedChanges()
  }

  private func listedChanges() throws -> [Line] {
    let booksBySequence = try catalog.books(changedByEntry: entry.number)
    return try catalog.changes(ofEntry: entry.number).map { recorded in
      let book = booksBySequence[recorded.sequence]
      return Line(text: recorded.change.description, book: book, title: book.flatMap { titles[$0] })
    }
  }

  private func rows() throws -> [Line] {
    try catalog.rowEvents(ofEntry: entry.number).map { record, event in
      switch event {
      case .new: try line("added", about: record)
      case .changed: try line("its row changed", about: record)
      case .missing: try line("no longer in the file", about: record)
      }
    }
  }

  /// Such as `"Emma (Penguin Classics)" (two:7) merged with "Emma" (one:3): the same title and author`.
  private func matches() throws -> [Line] {
    let rules = try catalog.sourceRules()
    func name(of record: Int) throws -> String {
      "\"\(try title(ofRecord: record))\" (\(rules.shown(try catalog.key(ofRecord: record))))"
    }

    return try catalog.matches(ofEntry: entry.number).map { record, partner, rule in
      guard let partner else { return try line("\(try name(of: record)) no longer matches another", about: record) }
      let reason = MatchRule(rawValue: rule)?.explanation ?? rule
      return try line("\(try name(of: record)) merged with \(try name(of: partner)): \(reason)", about: record)
    }
  }

  private func line(_ text: String, about record: Int) throws -> Line {
    let book = try catalog.book(ofRecord: record)
    return Line(text: text, book: book, title: try titles[book] ?? title(ofRecord: record))
  }

  /// It is known even if the record's import has been undone.
  private func title(ofRecord record: Int) throws -> String {
    for version in try reader.versions(of: record).versions.reversed() {
      if let title = try RecordCoding.decode(version.body).title { return title }
    }
    return "Untitled"
  }
}
