import Imaging

/// Even cells, with a short last row in the middle. Unless the columns are given, that row is at least half full.
enum GridLayout {
  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    let count = request.count
    let columns = (request.columns.map { [min($0, count)] } ?? Array(1...count)).best { columns in
      guard let lattice = lattice(columns: columns, request) else { return 0 }
      let lastRow = Double((count - 1) % columns + 1) / Double(columns)
      guard lastRow >= 0.5 else { return 0 }
      return lattice.cell.area * (0.7 + 0.3 * lastRow)
    }
    guard let columns, let lattice = lattice(columns: columns, request) else { return nil }
    let covers = (0..<lattice.rows).flatMap { row in
      let length = min(columns, count - row * columns)
      let indent = (Double(columns - length) * (lattice.cell.width + request.gap) / 2).rounded(.down)
      return (0..<length).map { lattice.rect(column: $0, row: row).offset(x: indent, y: 0) }
    }
    return Arrangement(covers: covers, width: lattice.width, height: lattice.height)
  }

  private static func lattice(columns: Int, _ request: LayoutRequest) -> Lattice? {
    Lattice(columns: columns, rows: (request.count + columns - 1) / columns, filling: request)
  }
}

/// Columns and rows of equal cells, in whole pixels.
struct Lattice {
  let columns: Int
  let rows: Int
  let cell: Rect
  let gap: Double
  let spaceBelow: Double

  var width: Double { Double(columns) * (cell.width + gap) - gap }
  var height: Double { Double(rows) * (cell.height + spaceBelow + gap) - gap }

  /// A square of `span` by `span` cells.
  func rect(column: Int, row: Int, span: Int = 1) -> Rect {
    let (across, down) = (cell.width + gap, cell.height + spaceBelow + gap)
    return Rect(
      x: Double(column) * across, y: Double(row) * down, width: Double(span) * across - gap,
      height: Double(span) * down - spaceBelow - gap)
  }
}

extension Lattice {
  /// The largest cells of a book's shape that fit; nil if they would be specks.
  init?(columns: Int, rows: Int, filling request: LayoutRequest) {
    let widest = (request.width + request.gap) / Double(columns) - request.gap
    let tallest = (request.height + request.gap) / Double(rows) - request.rowGap
    // Cells take the shape of the median cover, so that the least is trimmed from all.
    let aspect = request.usualAspect
    let cell = Rect(
      width: min(widest, tallest * aspect).rounded(.down), height: min(tallest, widest / aspect).rounded(.down))
    guard cell.width >= 2, cell.height >= 2 else { return nil }
    self.init(columns: columns, rows: rows, cell: cell, gap: request.gap, spaceBelow: request.spaceBelow)
  }
}
