import Glibc
import Imaging

/// Rows of whole covers, each in its own proportions. The rows are all as wide as the block, like justified text, as
/// long as their heights can stay alike. Otherwise they have one height, and short rows are centred.
enum RowsLayout {
  /// How many times as tall as the lowest a row may be. A book much larger than its neighbour would seem better liked.
  private static let mostUneven: Double = 1.14

  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    let choices = request.rowCounts.flatMap { arrangements(rowCount: $0, request) }
    return choices.filter(\.hasVisibleCovers).best { score($0, request) }
  }

  private static func arrangements(rowCount: Int, _ request: LayoutRequest) -> [Arrangement] {
    let rows = RowBreaks.balanced(request.aspects, into: rowCount)
    let justified = justify(rows, request)
    // With no gap, the covers must form one unbroken block, however uneven its rows.
    let isTooUneven = request.gap > 0 && evenness(of: justified) < 1 / mostUneven
    guard isTooUneven else { return [justified] }

    let nearlyLevel = level(rows, request, heightRatio: mostUneven)
    let exactlyLevel = level(rowsOfEqualCounts(request.count, into: rowCount), request, heightRatio: 1)
    return [nearlyLevel, exactlyLevel].compactMap { $0 }
  }

  /// Larger covers are better, and so are even heights and, if there are gaps, a block that fills the width.
  private static func score(_ arrangement: Arrangement, _ request: LayoutRequest) -> Double {
    var score = arrangement.coveredArea * pow(evenness(of: arrangement), 0.3)
    if request.gap > 0 {
      score *= (arrangement.width / request.width).squareRoot()
    }
    return score
  }

  /// The height of the lowest cover over that of the tallest.
  private static func evenness(of arrangement: Arrangement) -> Double {
    let heights = arrangement.covers.map(\.height)
    guard let lowest = heights.min(), let tallest = heights.max() else { return 1 }
    return lowest / tallest
  }

  /// The longer rows come first: 7 covers in 3 rows are 3, 2 and 2.
  private static func rowsOfEqualCounts(_ count: Int, into rowCount: Int) -> [Range<Int>] {
    let (length, longerRows) = count.quotientAndRemainder(dividingBy: rowCount)
    func start(of row: Int) -> Int { row * length + min(row, longerRows) }
    return (0..<rowCount).map { start(of: $0)..<start(of: $0 + 1) }
  }

  /// The height that is left for the covers of all the rows together.
  private static func heightForCovers(rowCount: Int, _ request: LayoutRequest) -> Double {
    request.height - Double(rowCount) * request.rowGap + request.gap
  }

  /// Gives each row the height at which it is exactly as wide as the block.
  private static func justify(_ rows: [Range<Int>], _ request: LayoutRequest) -> Arrangement {
    let aspectSums = rows.map { request.aspects[$0].sum }
    let gaps = rows.map(request.gapsWidth)

    // A row's height is (width - gaps) / aspectSum. Adding those up and solving for the width gives the one at which
    // the rows just fill the room's height.
    let heightLostToGaps = rows.indices.map { gaps[$0] / aspectSums[$0] }.sum
    let heightPerWidth = aspectSums.map { 1 / $0 }.sum
    let fillingWidth = (heightForCovers(rowCount: rows.count, request) + heightLostToGaps) / heightPerWidth
    let width = min(request.width, fillingWidth)

    var covers: [Rect] = []
    var y = 0.0
    for (index, row) in rows.enumerated() {
      let height = (width - gaps[index]) / aspectSums[index]
      var x = 0.0
      for aspect in request.aspects[row] {
        covers.append(Rect(x: x, y: y, width: aspect * height, height: height))
        x += aspect * height + request.gap
      }
      y += height + request.rowGap
    }
    return Arrangement(covers: covers, width: width, height: y - request.gap)
  }

  /// Rows no more than `heightRatio` times as tall as the lowest. A row that is nearly as wide as the block gets wider
  /// gaps. A shorter one is centred if all rows have one height; otherwise there is no arrangement.
  private static func level(_ rows: [Range<Int>], _ request: LayoutRequest, heightRatio: Double) -> Arrangement? {
    let aspectSums = rows.map { request.aspects[$0].sum }
    let heights = levelHeights(of: rows, aspectSums: aspectSums, request, heightRatio: heightRatio)
    let widths = rows.indices.map { heights[$0] * aspectSums[$0] + request.gapsWidth(in: rows[$0]) }

    var block = Arrangement(covers: [], width: widths.max() ?? 0, height: -request.gap)
    for (index, row) in rows.enumerated() {
      let shortfall = block.width - widths[index]
      var extraGap = shortfall / Double(max(1, row.count - 1))
      var x = 0.0
      let canBeJustified = extraGap <= request.gap * 1.2 && row.count > 1
      if !canBeJustified {
        guard heightRatio == 1 else { return nil }
        extraGap = 0
        x = shortfall / 2
      }

      let height = heights[index]
      for aspect in request.aspects[row] {
        block.covers.append(Rect(x: x, y: block.height + request.gap, width: aspect * height, height: height))
        x += aspect * height + request.gap + extraGap
      }
      block.height += height + request.rowGap
    }
    return block
  }

  /// The heights at which the rows fill the width, limited by the ratio, and then reduced together to fit the room.
  private static func levelHeights(
    of rows: [Range<Int>], aspectSums: [Double], _ request: LayoutRequest, heightRatio: Double
  ) -> [Double] {
    let filling = rows.indices.map { (request.width - request.gapsWidth(in: rows[$0])) / aspectSums[$0] }
    let lowest = filling.min() ?? 0
    let limited = filling.map { min($0, lowest * heightRatio) }
    let scale = min(1, heightForCovers(rowCount: rows.count, request) / limited.sum)
    return limited.map { $0 * scale }
  }
}
