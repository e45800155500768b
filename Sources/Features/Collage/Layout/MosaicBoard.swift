import Glibc
import Imaging
import Platform

/// A mosaic's lattice with its large squares placed, far from one another.
struct MosaicBoard {
  /// `span` by `span` cells, given by the one at the top left.
  private struct Square {
    let column: Int
    let row: Int
    let span: Int

    var centerX: Double { Double(column) + Double(span) / 2 }
    var centerY: Double { Double(row) + Double(span) / 2 }
  }

  /// How many random places are drawn for each square.
  private static let draws: Int = 40
  /// How many of those that are free are compared.
  private static let mostCompared: Int = 10

  private let lattice: Lattice
  /// One a cell, row by row.
  private var isTaken: [Bool]
  private var squares: [Square] = []

  /// Puts a square of each span in turn. Nil if the earlier ones leave no room for a later one.
  init?(_ lattice: Lattice, scattering spans: [Int], seed: UInt64) {
    self.lattice = lattice
    isTaken = [Bool](repeating: false, count: lattice.columns * lattice.rows)

    var random = SeededGenerator(seed: seed)
    for span in spans {
      let place = bestRandomPlace(span: span, using: &random) ?? firstFreePlace(span: span)
      guard let place else { return nil }
      for cell in cells(of: place) {
        isTaken[cell] = true
      }
      squares.append(place)
    }
  }

  /// The squares of one span, in reading order. The places of span 1 are the cells that are left.
  func places(span: Int) -> [Rect] {
    let freeCells = isTaken.indices.filter { !isTaken[$0] }
    let all = squares + freeCells.map { square(at: $0, span: 1) }
    let inReadingOrder = all.filter { $0.span == span }.sorted { ($0.row, $0.column) < ($1.row, $1.column) }
    return inReadingOrder.map { lattice.rect(column: $0.column, row: $0.row, span: span) }
  }

  /// Of a few free places drawn at random, the one that is furthest from the other squares.
  private func bestRandomPlace(span: Int, using random: inout SeededGenerator) -> Square? {
    let drawn = (0..<Self.draws).map { _ in
      let cell = Int(random.next() % UInt64(isTaken.count))
      return square(at: cell, span: span)
    }
    return drawn.filter(fits).prefix(Self.mostCompared).best(by: clearance)
  }

  private func firstFreePlace(span: Int) -> Square? {
    isTaken.indices.lazy.map { square(at: $0, span: span) }.first(where: fits)
  }

  private func square(at cell: Int, span: Int) -> Square {
    Square(column: cell % lattice.columns, row: cell / lattice.columns, span: span)
  }

  /// The indices in `isTaken` that a square covers.
  private func cells(of square: Square) -> some Sequence<Int> {
    let columns = lattice.columns
    return (0..<square.span * square.span).lazy.map { index in
      let (down, across) = index.quotientAndRemainder(dividingBy: square.span)
      return (square.row + down) * columns + square.column + across
    }
  }

  private func fits(_ square: Square) -> Bool {
    let isInside = square.column + square.span <= lattice.columns && square.row + square.span <= lattice.rows
    return isInside && !cells(of: square).contains { isTaken[$0] }
  }

  /// The distance to the nearest other square. Three times the distance to the nearest edge counts too, or all the
  /// squares would end up at the edges.
  private func clearance(_ square: Square) -> Double {
    let x = square.centerX
    let y = square.centerY
    let toEdge = min(x, y, Double(lattice.columns) - x, Double(lattice.rows) - y)

    var nearest = 3 * toEdge
    for other in squares {
      nearest = min(nearest, hypot(other.centerX - x, other.centerY - y))
    }
    return nearest
  }
}
