import Imaging

/// Width over height of a usual book.
let bookAspect: Double = 2.0 / 3

extension Rect {
  var center: Pen.Point { (midX, midY) }

  /// The largest rectangle of a usual book's shape, in the middle of this one.
  var centeredBook: Rect { centered(aspect: bookAspect) }

  /// Trimmed evenly at the top and the bottom, if it is taller than `limit`.
  func limited(toHeight limit: Double) -> Rect {
    inset(x: 0, y: max(0, height - limit) / 2)
  }

  /// Moved up or down so that its bottom edge lies at `floor`.
  func standing(on floor: Double) -> Rect {
    offset(x: 0, y: floor - maxY)
  }

  /// Places for `count` covers of one size, side by side in the middle of this rectangle and as large as it holds.
  /// They are about 6% of their width apart.
  func coverSlots(_ count: Int) -> [Rect] {
    let covers = Double(max(1, count))
    let widthWithoutGaps = min(height * bookAspect, width / covers)
    let gap = max(6, min(24, widthWithoutGaps * 0.06))
    let coverWidth = min(widthWithoutGaps, (width - gap * (covers - 1)) / covers)
    let coverHeight = coverWidth / bookAspect

    let pitch = coverWidth + gap
    let left = midX - (covers * pitch - gap) / 2
    return (0..<count).map { index in
      Rect(x: left + Double(index) * pitch, y: midY - coverHeight / 2, width: coverWidth, height: coverHeight)
    }
  }
}

extension Int {
  /// For counts: 7 books in 3 columns need 3 rows.
  func dividedRoundingUp(by divisor: Int) -> Int { (self + divisor - 1) / divisor }
}

extension Sequence<Double> {
  var sum: Double { reduce(0, +) }
}

/// Where an item lies in a grid that is filled row by row, and whose short last row is centred.
/// Of 5 items in 3 columns, the last lies in row 1 and column 1.5.
struct CenteredGridPosition {
  let column: Double
  let row: Double

  init(of index: Int, among count: Int, columns: Int) {
    let (row, column) = index.quotientAndRemainder(dividingBy: columns)
    let rowLength = min(columns, count - row * columns)
    let indent = Double(columns - rowLength) / 2
    self.column = Double(column) + indent
    self.row = Double(row)
  }
}
