import Books

/// Labelled bars, the longest of which fills the room that there is.
struct BarChart {
  /// One row of the chart.
  struct Bar {
    let label: Text
    let value: Int
  }

  private static let widestChart: Int = 80
  private static let longestBar: Int = 40
  /// The indent, and the gaps between label, number and bar.
  private static let spacing: Int = 6
  /// The end of a bar, by the eighths of a column that it fills.
  private static let partialBlocks: [String] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"]

  let title: String
  let bars: [Bar]

  var isBlank: Bool { !bars.contains { $0.value > 0 } }

  func table(fitting width: Int?) -> Table {
    let width = min(width ?? Self.widestChart, Self.widestChart)
    let largest = max(bars.map(\.value).max() ?? 1, 1)
    let widestLabel = bars.map(\.label.width).max() ?? 0
    let labelWidth = min(widestLabel, width * 2 / 5)
    let room = width - labelWidth - largest.grouped.count - Self.spacing
    let fullLength = min(max(room, 1), Self.longestBar)

    var table = Table([.init(), .init(alignRight: true), .init()])
    table.add(heading: "")
    table.add(heading: Text(title, .bold))
    for bar in bars {
      let blocks = Self.blocks(for: bar.value, largest: largest, fullLength: fullLength)
      table.add(["  \(bar.label.truncated(to: labelWidth))", Text(bar.value.grouped), Text(blocks, .cyan)])
    }
    return table
  }

  /// Any value above zero gets at least an eighth of a column.
  private static func blocks(for value: Int, largest: Int, fullLength: Int) -> String {
    let share = Double(value) / Double(largest)
    let leastEighths = value > 0 ? 1 : 0
    let eighths = max(Int((share * Double(fullLength * 8)).rounded()), leastEighths)
    return String(repeating: "█", count: eighths / 8) + partialBlocks[eighths % 8]
  }
}
