import Glibc
import Imaging

/// Rows of whole covers, as wide as each other where their heights can stay alike.
enum RowsLayout {
  /// A book much larger than its neighbour would seem better liked.
  private static let mostUneven: Double = 1.14

  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    let choices = request.rowCounts.flatMap { count -> [Arrangement] in
      let rows = RowBreaks.balanced(request.aspects, into: count)
      let justified = justify(rows, request)
      // With no gap, the covers form one unbroken block.
      guard request.gap > 0, evenness(of: justified) < 1 / mostUneven else { return [justified] }
      let (length, longer) = request.count.quotientAndRemainder(dividingBy: count)
      let longFirst = (0..<count).map { $0 * length + min($0, longer)..<($0 + 1) * length + min($0 + 1, longer) }
      return [level(rows, request, spread: mostUneven), level(longFirst, request, spread: 1)].compactMap { $0 }
    }
    return choices.filter(\.hasVisibleCovers).best {
      $0.coveredArea * pow(evenness(of: $0), 0.3) * (request.gap > 0 ? ($0.width / request.width).squareRoot() : 1)
    }
  }

  private static func evenness(of arrangement: Arrangement) -> Double {
    let heights = arrangement.covers.map(\.height)
    return (heights.min() ?? 1) / (heights.max() ?? 1)
  }

  /// Rows no more than `spread` times as tall as the lowest. Rows of one height are centred; others must reach the
  /// full width with somewhat wider gaps, or there is no arrangement.
  private static func level(_ rows: [Range<Int>], _ request: LayoutRequest, spread: Double) -> Arrangement? {
    let spans = rows.map { request.aspects[$0].reduce(0, +) }
    let fitting = zip(rows, spans).map { (request.width - Double($0.count - 1) * request.gap) / $1 }
    let capped = fitting.map { min($0, (fitting.min() ?? 0) * spread) }
    let room = request.height - Double(rows.count) * request.rowGap + request.gap
    let heights = capped.map { $0 * min(1, room / capped.reduce(0, +)) }
    let widths = rows.indices.map { heights[$0] * spans[$0] + Double(rows[$0].count - 1) * request.gap }
    var block = Arrangement(covers: [], width: widths.max() ?? 0, height: -request.gap)
    for (index, row) in rows.enumerated() {
      let extra = (block.width - widths[index]) / Double(max(1, row.count - 1))
      let isJustified = extra <= request.gap * 1.2 && row.count > 1
      guard isJustified || spread == 1 else { return nil }
      var x = isJustified ? 0 : (block.width - widths[index]) / 2
      for aspect in request.aspects[row] {
        block.covers.append(
          Rect(x: x, y: block.height + request.gap, width: aspect * heights[index], height: heights[index]))
        x += aspect * heights[index] + request.gap + (isJustified ? extra : 0)
      }
      block.height += heights[index] + request.rowGap
    }
    return block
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
