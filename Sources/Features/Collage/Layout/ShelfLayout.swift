import Imaging

/// Books of slightly different heights, standing face out in the middle of wooden shelves.
enum ShelfLayout {
  /// The space above a row, as a share of the tallest book.
  static let headroom: Double = 0.13
  /// The heights that the books take in turn, as shares of the tallest.
  private static let relativeHeights: [Double] = [1, 0.92, 0.97, 0.89, 0.95, 1, 0.91, 0.98, 0.94, 0.88, 0.96]
  /// The greatest width, as a share of the tallest book's height. So wide books are shorter, as on a real shelf.
  private static let widest: Double = 0.82

  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    let shapes = request.aspects.enumerated().map { index, aspect in
      let height = min(relativeHeights[index % relativeHeights.count], widest / aspect)
      return Rect(width: aspect * height, height: height)
    }
    let choices = request.rowCounts.map { rowCount in
      let rows = RowBreaks.balanced(shapes.map(\.width), into: rowCount)
      return arrange(shapes, in: rows, request)
    }
    return choices.filter(\.hasVisibleCovers).best(by: \.coveredArea)
  }

  /// `shapes` are the sizes of the books, where the tallest is 1 high.
  private static func arrange(_ shapes: [Rect], in rows: [Range<Int>], _ request: LayoutRequest) -> Arrangement {
    let rowCount = Double(rows.count)
    let rowWidths = rows.map { shapes[$0].map(\.width).sum }

    // The scale is the height of the tallest book, in pixels.
    let scaleByHeight = (request.height - rowCount * request.spaceBelow) / (rowCount + (rowCount - 1) * headroom)
    var scale = scaleByHeight
    for (row, rowWidth) in zip(rows, rowWidths) {
      scale = min(scale, (request.width - request.gapsWidth(in: row)) / rowWidth)
    }

    // Unused height moves the shelves apart, up to a point.
    let unusedPerShelf = (scaleByHeight - scale) * rowCount / max(1, rowCount - 1)
    let spaceAbove = scale * headroom + min(scale * 0.2, unusedPerShelf)
    let pitch = scale + request.spaceBelow + spaceAbove

    var arrangement = Arrangement(covers: [], width: request.width, height: rowCount * pitch - spaceAbove)
    for (index, row) in rows.enumerated() {
      let shelfTop = (Double(index) * pitch + scale).rounded(.up)
      var x = (request.width - rowWidths[index] * scale - request.gapsWidth(in: row)) / 2
      for shape in shapes[row] {
        let cover = shape.scaled(by: scale)
        arrangement.covers.append(cover.offset(x: x, y: shelfTop - cover.height))
        x += cover.width + request.gap
      }
      arrangement.shelves.append(Rect(y: shelfTop, width: request.width, height: request.spaceBelow))
    }
    return arrangement
  }
}
