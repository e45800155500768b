/// Divides things that stand in order into rows of nearly equal width.
enum RowBreaks {
  /// `count` rows, none empty, with the least sum of squared widths. There must be at least `count` widths.
  static func balanced(_ widths: [Double], into count: Int) -> [Range<Int>] {
    let edges = widths.reduce(into: [0.0]) { $0.append($0[$0.count - 1] + $1) }
    let total = edges[widths.count]
    // For each row, the places where it may end, with the cheapest way to get there.
    var stages: [[(end: Int, cost: Double, previous: Int)]] = [[(0, 0, 0)]]
    var even = 0
    for row in 1...count {
      // Only breaks near an even share of the width are tried, which keeps the time linear.
      even += 1
      while even < widths.count - (count - row), edges[even] < total * Double(row) / Double(count) { even += 1 }
      let ends = row == count ? widths.count...widths.count : max(row, even - 3)...min(widths.count, even + 2)
      let before = stages[row - 1]
      stages.append(
        ends.compactMap { end in
          before.indices.filter { before[$0].end < end }.map { index in
            let width = edges[end] - edges[before[index].end]
            // The tiny factor breaks ties, so that shorter rows come first.
            return (end: end, cost: before[index].cost + width * width * (1 - 1e-6 * Double(row)), previous: index)
          }.min { $0.cost < $1.cost }
        })
    }
    var choice = 0
    return (1...count).reversed().map { row in
      let stage = stages[row][choice]
      choice = stage.previous
      return stages[row - 1][choice].end..<stage.end
    }.reversed()
  }
}
