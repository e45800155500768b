import Glibc
import Imaging

/// Justified rows: every cover whole, and every row, the last too, as wide as the others.
enum RowsLayout {
  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    request.rowCounts.map { justify(RowBreaks.balanced(request.aspects, into: $0), request) }.filter(\.hasVisibleCovers)
      .best {
        let heights = $0.covers.map(\.height)
        return $0.coveredArea * pow((heights.min() ?? 1) / (heights.max() ?? 1), 0.3)
      }
  }

  private static func justify(_ rows: [Range<Int>], _ request: LayoutRequest) -> Arrangement {
    let spans = rows.map { request.aspects[$0].reduce(0, +) }
    let gaps = rows.map { Double($0.count - 1) * request.gap }
    // A row's height is (width - gaps) / span, so the width at which the rows just fill the room has a closed form.
    let room = request.height - Double(rows.count) * request.rowGap + request.gap
    let fitting = (room + zip(gaps, spans).reduce(0) { $0 + $1.0 / $1.1 }) / spans.reduce(0) { $0 + 1 / $1 }
    let width = min(request.width, fitting)
    var covers: [Rect] = []
    var y = 0.0
    for (index, row) in rows.enumerated() {
      let height = (width - gaps[index]) / spans[index]
      var x = 0.0
      for aspect in request.aspects[row] {
        covers.append(Rect(x: x, y: y, width: aspect * height, height: height))
        x += aspect * height + request.gap
      }
      y += height + request.rowGap
    }
    return Arrangement(covers: covers, width: width, height: y - request.gap)
  }
}
