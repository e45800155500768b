import Glibc
import Imaging
import Platform

/// A grid in which the best books take 2x2 or 3x3 cells, and the others fill the rest.
enum MosaicLayout {
  /// A lattice with the numbers of large covers that fill it.
  private struct Plan {
    let lattice: Lattice
    let triples: Int
    let doubles: Int
    let holes: Int
  }

  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    guard request.count > 2 || Set(request.merits).count > 1 else { return GridLayout.arrange(request) }
    let wanted = featuredCount(request.merits)
    let plans = plans(for: request).map { ($0, score($0, wanted: wanted)) }.sorted { $0.1 > $1.1 }
    for (plan, _) in plans {
      if let arrangement = fill(plan, request) { return arrangement }
    }
    return GridLayout.arrange(request)
  }

  /// All the favourites and five-star books, unless they are so many that none would stand out.
  private static func featuredCount(_ merits: [Int]) -> (count: Int, isEarned: Bool) {
    let usual = max(1, merits.count / 7)
    let bars = [CollageBook.favoriteMerit, 500, 400].map { bar in merits.count { $0 >= bar } }
    guard let earned = bars.last(where: { (1...max(1, merits.count / 4)).contains($0) }) else {
      return (bars.allSatisfy { $0 == 0 } ? usual : max(1, merits.count / 5), false)
    }
    return (earned, true)
  }

  private static func plans(for request: LayoutRequest) -> [Plan] {
    let count = request.count
    let most = count * 2 + 8
    return (request.columns.map { [$0] } ?? Array(2...most / 2)).flatMap { columns in
      stride(from: max(2, count / columns), through: most / columns, by: 1).flatMap { rows -> [Plan] in
        guard let lattice = Lattice(columns: columns, rows: rows, filling: request) else { return [] }
        return (0...3).compactMap { triples in
          let spare = columns * rows - count - 8 * triples
          guard spare >= 0, (1..<count).contains(triples + spare / 3) else { return nil }
          return Plan(lattice: lattice, triples: triples, doubles: spare / 3, holes: spare % 3)
        }
      }
    }
  }

  private static func score(_ plan: Plan, wanted: (count: Int, isEarned: Bool)) -> Double {
    let excess = Double(plan.triples + plan.doubles - wanted.count) / Double(wanted.count + 2)
    // Leaving a favourite small is worse than enlarging a book that did not earn it.
    let miss = abs(excess) * (!wanted.isEarned ? 0.15 : excess < 0 ? 2 : 0.35)
    // A 3x3 cover looks best alone, so a plan scores worse with several, or with one and empty cells.
    let crowding = Double(plan.triples) * (plan.holes > 0 ? 0.5 : 0.05 * Double(plan.triples - 1))
    return plan.lattice.width * plan.lattice.height * exp(-miss - crowding) * (plan.holes > 0 ? 0.3 : 1)
  }

  private static func fill(_ plan: Plan, _ request: LayoutRequest) -> Arrangement? {
    let spans = [Int](repeating: 3, count: plan.triples) + [Int](repeating: 2, count: plan.doubles)
    guard let board = (0..<8).lazy.compactMap({ Board(plan.lattice, scattering: spans, attempt: $0) }).first else {
      return nil
    }
    // Among books of equal merit, the large covers are spread through the order, not all taken from its start.
    let keys = (0..<request.count).map {
      (request.merits[$0], request.hasCover[$0] ? 1 : 0, -fmod(Double($0) * 0.618, 1))
    }
    let ranked = keys.indices.sorted { keys[$0] > keys[$1] }
    var covers = [Rect](repeating: plan.lattice.cell, count: request.count)
    var rest = ranked[...]
    for span in [3, 2, 1] {
      // Holes go at the top, so that two or three books stand on one line.
      let places = board.places(span: span).dropFirst(span == 1 ? plan.holes : 0)
      for (book, place) in zip(rest.prefix(places.count).sorted(), places) { covers[book] = place }
      rest = rest.dropFirst(places.count)
    }
    return Arrangement(covers: covers, width: plan.lattice.width, height: plan.lattice.height)
  }
}

/// A lattice with large squares placed on it.
private struct Board {
  private typealias Square = (column: Int, row: Int, span: Int)

  private let lattice: Lattice
  private var isTaken: [Bool]
  private var squares: [Square] = []

  /// Puts each square in the one of a few free places that is furthest from the others. Nil if the squares do not all
  /// fit that way.
  init?(_ lattice: Lattice, scattering spans: [Int], attempt: Int) {
    self.lattice = lattice
    isTaken = [Bool](repeating: false, count: lattice.columns * lattice.rows)
    var random = SeededGenerator(seed: UInt64(attempt))
    for span in spans {
      let free = isTaken.indices.lazy.map { ($0 % lattice.columns, $0 / lattice.columns, span) }
      let tried = (0..<40).map { _ in free[Int(random.next() % UInt64(free.count))] }.filter(fits).prefix(10)
      guard let square = tried.best(by: clearance) ?? free.first(where: fits) else { return nil }
      for cell in cells(of: square) { isTaken[cell] = true }
      squares.append(square)
    }
  }

  /// In reading order. The places of span 1 are the cells that are left.
  func places(span: Int) -> [Rect] {
    let free = isTaken.indices.filter { !isTaken[$0] }.map { ($0 % lattice.columns, $0 / lattice.columns, 1) }
    return (squares + free).filter { $0.span == span }.sorted { ($0.row, $0.column) < ($1.row, $1.column) }
      .map { lattice.rect(column: $0.column, row: $0.row, span: span) }
  }

  private func cells(of square: Square) -> some Sequence<Int> {
    (0..<square.span * square.span).lazy.map { [columns = lattice.columns] in
      (square.row + $0 / square.span) * columns + square.column + $0 % square.span
    }
  }

  private func fits(_ square: Square) -> Bool {
    square.column + square.span <= lattice.columns && square.row + square.span <= lattice.rows
      && !cells(of: square).contains { isTaken[$0] }
  }

  /// The distance to the nearest square. Its own mirror image in an edge counts, or all would end up at the edges.
  private func clearance(_ square: Square) -> Double {
    func center(_ square: Square) -> (x: Double, y: Double) {
      (Double(square.column) + Double(square.span) / 2, Double(square.row) + Double(square.span) / 2)
    }
    let (x, y) = center(square)
    let toEdge = min(x, y, Double(lattice.columns) - x, Double(lattice.rows) - y)
    return squares.reduce(3 * toEdge) { min($0, hypot(center($1).x - x, center($1).y - y)) }
  }
}
