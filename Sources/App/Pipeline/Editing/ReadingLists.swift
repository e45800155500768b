import Books
import Catalog

/// Puts books on reading lists, moves them and takes them off.
///
/// The reader sees positions, which count from 1. The journal stores a place for each book, which is any number that
/// sorts it correctly. A book that is moved between the places 2 and 3 gets 2.5 and no other book changes, so moves
/// that were made on two devices both survive a sync.
package final class ReadingLists: Stage {
  /// Puts books on a list, at its end unless `position` says where.
  ///
  /// Returns the books that were added, and those that were on the list already.
  package func add(
    _ names: [BookName], toList name: String, at position: Int?
  ) throws -> (added: [Book], present: [Book]) {
    try catalog.write(.small) {
      let list = try Labels(library).spelling(of: .list, name)
      let listedIDs = Set(try catalog.entries(ofList: list).map(\.book))
      let books = try library.books(named: names)
      let present = books.filter { listedIDs.contains($0.id) }
      let missing = books.filter { !listedIDs.contains($0.id) }

      try library.record(.edit) { entry in
        guard !missing.isEmpty else { return }
        if try !catalog.isDeclared(.list, named: list) {
          try entry.add(.declare(kind: .list, name: list))
        }
        try place(missing.map(\.id), onList: list, at: position, in: entry)
        entry.summary = "Put \(missing.historyName) on the list \(list)"
      }

      let added = try library.books(missing.map(\.id))
      return (added: added, present: present)
    }
  }

  package func remove(_ names: [BookName], fromList list: String) throws -> [Book] {
    try catalog.write(.small) {
      let books = try books(named: names, onList: list)
      try library.record(.edit) { entry in
        for book in books {
          try entry.add(.list(name: list, position: nil), toBook: book.id)
        }
        entry.summary = "Took \(books.historyName) off the list \(list)"
      }
      return books
    }
  }

  /// A position past the end means the end.
  package func move(_ name: String, onList listName: String, to position: Int) throws -> Book {
    try catalog.write(.small) {
      let list = try Labels(library).spelling(of: .list, listName)
      let book = try books(named: [.words(name)], onList: list)[0]
      let length = try Labels(library).tally(of: .list, named: list).books
      let position = min(position, length)

      try library.record(.edit) { entry in
        guard book.position(onList: list) != position else { return }
        try place([book.id], onList: list, at: position, in: entry)
        entry.summary = "Moved \(book.historyName) to place \(position) of the list \(list)"
      }
      return try library.book(named: String(book.id))
    }
  }

  /// Throws if one of the books is not on the list.
  private func books(named names: [BookName], onList list: String) throws -> [Book] {
    let books = try library.books(named: names)
    if let absent = books.first(where: { $0.position(onList: list) == nil }) {
      throw StageError("\(absent.historyName) is not on the list '\(list)'")
    }
    return books
  }

  /// Records places for the books, so that the first of them is at `position`, or so that they are last if it is nil.
  private func place(_ books: [Int], onList list: String, at position: Int?, in entry: EntryWriter) throws {
    let others = try catalog.entries(ofList: list).filter { !books.contains($0.book) }
    let index = if let position { min(position - 1, others.count) } else { others.count }

    if let places = Self.places(for: books.count, insertedAt: index, among: others.map(\.place)) {
      for (book, place) in zip(books, places) {
        try entry.add(.list(name: list, position: place), toBook: book)
      }
      return
    }

    // There is no room between the neighbours, so the whole list is numbered again.
    var order = others.map(\.book)
    order.insert(contentsOf: books, at: index)
    for (book, number) in zip(order, 1...) {
      try entry.add(.list(name: list, position: Double(number)), toBook: book)
    }
  }

  /// Evenly spaced places between the neighbours of `index`. At either end of the list they are 1 apart.
  ///
  /// Returns nil if the neighbours have the same place, or too few numbers are left between them.
  private static func places(for count: Int, insertedAt index: Int, among others: [Double]) -> [Double]? {
    let gapCount = Double(count + 1)
    let low: Double
    if index > 0 {
      low = others[index - 1]
    } else if let first = others.first {
      low = first - gapCount
    } else {
      low = 0
    }
    let high = index < others.count ? others[index] : low + gapCount
    let step = (high - low) / gapCount

    var places: [Double] = []
    var previous = low
    for offset in 0..<count {
      let place = low + step * Double(offset + 1)
      guard previous < place else { return nil }
      places.append(place)
      previous = place
    }
    guard previous < high else { return nil }
    return places
  }
}
