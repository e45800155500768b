import Books
import Catalog

/// The places on reading lists that the rows of one file ask for.
///
/// If the list is Emma, Kim, Ulysses, and the row of Ulysses now says `club #1`, the list becomes Ulysses, Emma, Kim.
/// A place without a number is at the end.
struct ListMoves {
  private var movesByList: [String: [(book: Int, rank: Int)]] = [:]

  /// `place.name` is the list as the catalog spells it.
  mutating func add(_ place: ListPlace, for book: Int) {
    movesByList[place.name, default: []].append((book, place.rank > 0 ? place.rank : .max))
  }

  /// `leavers` are the books that are taken off each list, by its case-folded name.
  func store(in entry: EntryWriter, catalog: Catalog, without leavers: [String: Set<Int>]) throws {
    for (list, moves) in movesByList.sorted(by: { $0.key < $1.key }) {
      let entries = try catalog.entries(ofList: list)
      let placesBefore = Dictionary(entries.map { ($0.book, $0.place) }) { first, _ in first }
      let gone = Set(moves.map(\.book)).union(leavers[list.caseFolded] ?? [])

      var order = entries.map(\.book).filter { !gone.contains($0) }
      for move in moves.sorted(by: { $0.rank < $1.rank }) {
        order.insert(move.book, at: min(move.rank - 1, order.count))
      }

      if try !catalog.isDeclared(.list, named: list) {
        try entry.add(.declare(kind: .list, name: list))
      }
      for (book, number) in zip(order, 1...) where placesBefore[book] != Double(number) {
        try entry.add(.list(name: list, position: Double(number)), toBook: book)
      }
    }
  }
}
