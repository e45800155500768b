import Books
import Catalog

package final class ReadingLists: Stage {
  /// Puts books on a list, at its end unless `position` (from 1) says where. Returns those that were not on it yet.
  package func add(_ names: [String], toList name: String, at position: Int?) throws -> (added: [Book], present: [Book])
  {
    try catalog.write(.small) {
      let list = try Labels(library).spelling(of: .list, name)
      let listed = Set(try catalog.entries(ofList: list).map(\.book))
      let books = try library.books(named: names)
      let added = books.filter { !listed.contains($0.id) }
      try library.record(.edit) { entry in
        guard !added.isEmpty else { return }
        if try !catalog.isDeclared(.list, named: list) { try entry.add(.declare(kind: .list, name: list)) }
        try place(added.map(\.id), onList: list, at: position, in: entry)
        entry.summary = "Put \(added.historyName) on the list \(list)"
      }
      return (try library.books(added.map(\.id)), books.filter { listed.contains($0.id) })
    }
  }

  package func remove(_ names: [String], fromList list: String) throws -> [Book] {
    try catalog.write(.small) {
      let books = try books(named: names, onList: list)
      try library.record(.edit) { entry in
        for book in books { try entry.add(.list(name: list, position: nil), toBook: book.id) }
        entry.summary = "Took \(books.historyName) off the list \(list)"
      }
      return books
    }
  }

  /// A position past the end means the end.
  package func move(_ name: String, onList listName: String, to position: Int) throws -> Book {
    try catalog.write(.small) {
      let list = try Labels(library).spelling(of: .list, listName)
      let book = try books(named: [name], onList: list)[0]
      let position = min(position, try Labels(library).tally(of: .list, named: list).books)
      try library.record(.edit) { entry in
        guard book.position(onList: list) != position else { return }
        try place([book.id], onList: list, at: position, in: entry)
        entry.summary = "Moved \(book.historyName) to place \(position) of the list \(list)"
      }
      return try library.book(named: String(book.id))
    }
  }

  private func books(named names: [String], onList list: String) throws -> [Book] {
    let books = try library.books(named: names)
    if let stray = books.first(where: { $0.position(onList: list) == nil }) {
      throw StageError("\(stray.historyName) is not on the list '\(list)'")
    }
    return books
  }

  /// Books go between their neighbours' places, so that moves made on two devices both survive.
  private func place(_ books: [Int], onList list: String, at position: Int?, in entry: EntryWriter) throws {
    let others = try catalog.entries(ofList: list).filter { !books.contains($0.book) }
    let index = min((position ?? .max) - 1, others.count)
    let room = Double(books.count + 1)
    let low = index > 0 ? others[index - 1].place : (others.first?.place ?? room) - room
    let high = index < others.count ? others[index].place : low + room
    var places = zip(books, 1...).map { (book: $0, place: low + (high - low) / room * Double($1)) }
    // Neighbours that tie, or have no number left between them, have the whole list numbered again.
    let sequence = [low] + places.map(\.place) + [high]
    if !zip(sequence, sequence.dropFirst()).allSatisfy({ $0 < $1 }) {
      var order: [Int] = others.map(\.book)
      order.insert(contentsOf: books, at: index)
      places = zip(order, 1...).map { ($0, Double($1)) }
    }
    for (book, place) in places { try entry.add(.list(name: list, position: place), toBook: book) }
  }
}
