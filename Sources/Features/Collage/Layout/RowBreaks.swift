/// Divides a sequence of items into rows of nearly equal width, and keeps their order.
///
/// The widths 1, 1, 1, 3 in two rows give `0..<3` and `3..<4`. The best division has the least sum of squared row
/// widths. It is found one row at a time, by keeping the cheapest way to reach each place where that row may end.
enum RowBreaks {
  /// A place where a row may end, with the cheapest way to get there.
  private struct Break {
    /// The index after the row's last item.
    let end: Int
    /// The cost of this row and of all those before it.
    let cost: Double
    /// Which of the previous row's breaks this row starts at.
    let previous: Int
  }

  /// `count` rows, none empty. There must be at least `count` widths.
  static func balanced(_ widths: [Double], into count: Int) -> [Range<Int>] {
    // `edges[i]` is the width of the first i items.
    var edges = [0.0]
    var total = 0.0
    for width in widths {
      total += width
      edges.append(total)
    }

    // Rows count from 1. Row 0 only says where the first one starts.
    var breaks = [[Break(end: 0, cost: 0, previous: 0)]]
    var evenEnd = 0
    for row in 1...count {
      // Only ends near an even share of the width are tried, which keeps the time linear.
      let evenShare = total * Double(row) / Double(count)
      let latestEnd = widths.count - (count - row)
      evenEnd += 1
      while evenEnd < latestEnd, edges[evenEnd] < evenShare {
        evenEnd += 1
      }
      let ends =
        if row == count {
          widths.count...widths.count
        } else {
          max(row, evenEnd - 3)...min(widths.count, evenEnd + 2)
        }
      let starts = breaks[row - 1]
      breaks.append(ends.compactMap { cheapestBreak(ending: row, at: $0, after: starts, edges: edges) })
    }
    return traceBack(breaks)
  }

  /// Nil if the row would be empty from every start.
  private static func cheapestBreak(ending row: Int, at end: Int, after starts: [Break], edges: [Double]) -> Break? {
    // The tiny factor breaks ties, so that shorter rows come first.
    let tieBreaker = 1 - 1e-6 * Double(row)
    var choices: [Break] = []
    for (index, start) in starts.enumerated() where start.end < end {
      let width = edges[end] - edges[start.end]
      choices.append(Break(end: end, cost: start.cost + width * width * tieBreaker, previous: index))
    }
    return choices.min { $0.cost < $1.cost }
  }

  /// Follows the cheapest way back from the last row, which has only one place to end.
  private static func traceBack(_ breaks: [[Break]]) -> [Range<Int>] {
    var rows: [Range<Int>] = []
    var choice = 0
    for row in breaks.indices.dropFirst().reversed() {
      let current = breaks[row][choice]
      let start = breaks[row - 1][current.previous].end
      rows.append(start..<current.end)
      choice = current.previous
    }
    return rows.reversed()
  }
}
