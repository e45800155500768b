import Books

/// Labelled bars, the longest of which fills the room that there is.
struct BarChart {
  let title: String
  let bars: [(label: Text, value: Int)]

  func table(fitting width: Int?) -> Table {
    let width = min(width ?? 80, 80)
    let largest = max(bars.map(\.value).max() ?? 1, 1)
    let labelWidth = min(bars.map(\.label.width).max() ?? 0, width * 2 / 5)
    let length = min(max(width - labelWidth - largest.grouped.count - 6, 1), 40)
    var table = Table([.init(), .init(alignRight: true), .init()])
    table.add(heading: "")
    table.add(heading: Text(title, .bold))
    for (label, value) in bars {
      let eighths = max(Int((Double(value) / Double(largest) * Double(length * 8)).rounded()), value > 0 ? 1 : 0)
      let bar = String(repeating: "█", count: eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
      table.add(["  \(label.truncated(to: labelWidth))", Text(value.grouped), Text(bar, .cyan)])
    }
    return table
  }
}
