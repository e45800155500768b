import Imaging

/// Books of slightly different heights, standing face out on shelves.
enum ShelfLayout {
  /// The space above a row, as a share of the tallest book.
  static let headroom: Double = 0.13
  private static let statures: [Double] = [1, 0.92, 0.97, 0.89, 0.95, 1, 0.91, 0.98, 0.94, 0.88, 0.96]

  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    // Wide books are shorter, as they are on a real shelf.
    let heights = request.aspects.enumerated().map { min(statures[$0 % statures.count], 0.82 / $1) }
    let shapes = zip(request.aspects, heights).map { Rect(width: $0 * $1, height: $1) }
    return request.rowCounts.map { stand(shapes, in: RowBreaks.balanced(shapes.map(\.width), into: $0), request) }
      .filter(\.hasVisibleCovers).best(by: \.coveredArea)
  }

  private static func stand(_ shapes: [Rect], in rows: [Range<Int>], _ request: LayoutRequest) -> Arrangement {
    let count = Double(rows.count)
    let spans = rows.map { shapes[$0].reduce(0) { $0 + $1.width } }
    let across = zip(rows, spans).map { (request.width - Double($0.count - 1) * request.gap) / $1 }
    let down = (request.height - count * request.spaceBelow) / (count + (count - 1) * headroom)
    let scale = across.reduce(down, min)
    let width = request.width
    // Spare room moves the shelves apart, up to a point.
    let air = scale * headroom + min(scale * 0.2, (down - scale) * count / max(1, count - 1))
    var arrangement = Arrangement(covers: [], width: width, height: count * (scale + request.spaceBelow + air) - air)
    for (index, row) in rows.enumerated() {
      let level = (Double(index) * (scale + request.spaceBelow + air) + scale).rounded(.up)
      let gap = request.gap
      var x = (width - spans[index] * scale - gap * Double(row.count - 1)) / 2
      for shape in shapes[row].map({ $0.scaled(by: scale) }) {
        arrangement.covers.append(shape.offset(x: x, y: level - shape.height))
        x += shape.width + gap
      }
      arrangement.shelves.append(Rect(y: level, width: width, height: request.spaceBelow))
    }
    return arrangement
  }
}
