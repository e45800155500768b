import Imaging

/// Columns and rows of equal cells, in whole pixels.
struct Lattice {
  let columns: Int
  let rows: Int
  /// The size of one cell.
  let cell: Rect
  let gap: Double
  /// Room under each row for stars.
  let spaceBelow: Double

  /// From the left of one cell to the left of the next.
  var columnPitch: Double { cell.width + gap }
  /// From the top of one cell to the top of the next.
  var rowPitch: Double { cell.height + spaceBelow + gap }

  var width: Double { Double(columns) * columnPitch - gap }
  var height: Double { Double(rows) * rowPitch - gap }

  /// A square of `span` by `span` cells.
  func rect(column: Int, row: Int, span: Int = 1) -> Rect {
    Rect(
      x: Double(column) * columnPitch, y: Double(row) * rowPitch, width: Double(span) * columnPitch - gap,
      height: Double(span) * rowPitch - spaceBelow - gap)
  }
}

extension Lattice {
  /// The largest cells of a book's shape that fit; nil if they would be under two pixels wide or high.
  init?(columns: Int, rows: Int, filling request: LayoutRequest) {
    let widest = (request.width + request.gap) / Double(columns) - request.gap
    let tallest = (request.height + request.gap) / Double(rows) - request.rowGap

    // Cells take the shape of the median cover, so that the least is trimmed from all.
    let aspect = request.medianAspect
    let width = min(widest, tallest * aspect).rounded(.down)
    let height = min(tallest, widest / aspect).rounded(.down)
    guard width >= 2, height >= 2 else { return nil }

    let cell = Rect(width: width, height: height)
    self.init(columns: columns, rows: rows, cell: cell, gap: request.gap, spaceBelow: request.spaceBelow)
  }
}
