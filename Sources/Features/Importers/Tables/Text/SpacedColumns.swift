import Books
import CSV

/// Puts the tabs back into a table whose columns only spaces keep apart, as after a copy from a terminal.
///
///     Title        Author
///     Emma         Jane Austen
///     The Warden   Anthony Trollope
///
/// The first lines show which `Layout` the table has, and every line is then converted by that layout.
struct SpacedColumns {
  /// A run of text between gaps of two spaces or more.
  struct Run {
    /// The offset in its line, in Unicode scalars.
    let start: Int
    var text: String = ""

    var end: Int { start + text.unicodeScalars.count }
  }

  /// How the spaces keep the columns apart.
  private enum Layout {
    /// Every column starts under its heading. The offsets count Unicode scalars.
    case aligned(starts: [Int])
    /// Each tab became this many spaces.
    case replaced(width: Int)
    /// Cells are separated by two spaces or more, so an empty cell cannot be seen.
    case loose
  }

  private static let sampledLines: Int = 200
  private static let narrowestGap: Int = 2

  private let layout: Layout

  /// `lines` starts with the header.
  private init(lines: [String]) {
    let headings = Self.runs(in: lines.first ?? "")
    let starts = headings.map(\.start)
    let gapWidth = Self.commonGapWidth(between: headings)

    if let gapWidth, lines.allSatisfy({ Self.has(gaps: headings.count - 1, ofWidth: gapWidth, line: $0) }) {
      layout = .replaced(width: gapWidth)
    } else if lines.allSatisfy({ Self.slices(of: $0, at: starts) != nil }) {
      layout = .aligned(starts: starts)
    } else if let gapWidth {
      layout = .replaced(width: gapWidth)
    } else {
      layout = .loose
    }
  }

  /// The stream, which starts at its header, as tab-separated text.
  static func source(_ text: TextStream) -> CSVReader.Source {
    var firstLines = lines(in: text.head[...])
    if !text.isShort {
      // The head may end in the middle of a line.
      firstLines.removeLast()
    }
    let columns = SpacedColumns(lines: Array(firstLines.prefix(sampledLines)))

    var pending: [UInt8] = []
    return { buffer in
      let hasMore = try text.read(into: &pending)
      let takesAll = !hasMore || pending.count > Limits.entryBytes
      let end = takesAll ? pending.count : endOfWholeLines(in: pending)

      let converted = lines(in: pending[..<end]).map(columns.tabbed)
      buffer += converted.joined(separator: "\n").utf8
      pending.removeFirst(end)
      return hasMore
    }
  }

  static func runs(in line: String) -> [Run] {
    var runs: [Run] = []
    // The start of the line counts as a gap.
    var spaces = narrowestGap
    for (offset, scalar) in line.unicodeScalars.enumerated() {
      if scalar == " " {
        spaces += 1
        continue
      }

      if spaces >= narrowestGap {
        runs.append(Run(start: offset))
      } else if spaces == 1 {
        runs[runs.count - 1].text += " "
      }
      runs[runs.count - 1].text.unicodeScalars.append(scalar)
      spaces = 0
    }
    return runs
  }

  private func tabbed(_ line: String) -> String {
    guard !line.isEmpty else { return line }
    if case .replaced(let width) = layout {
      return String(decoding: Self.replacingWithTabs(spaces: width, in: line), as: UTF8.self)
    }
    if case .aligned(let starts) = layout, let cells = Self.slices(of: line, at: starts) {
      return cells.joined(separator: "\t")
    }
    return Self.runs(in: line).map(\.text).joined(separator: "\t")
  }

  private static func lines(in bytes: ArraySlice<UInt8>) -> [String] {
    let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return lines.map { String(decoding: $0, as: UTF8.self) }
  }

  private static func endOfWholeLines(in bytes: [UInt8]) -> Int {
    guard let lastBreak = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return 0 }
    return lastBreak + 1
  }

  /// Nil unless all gaps have the same width.
  private static func commonGapWidth(between runs: [Run]) -> Int? {
    var widths: Set<Int> = []
    for (left, right) in zip(runs, runs.dropFirst()) {
      widths.insert(right.start - left.end)
    }
    return widths.count == 1 ? widths.first : nil
  }

  /// A blank line passes too.
  private static func has(gaps: Int, ofWidth width: Int, line: String) -> Bool {
    if line.stripped.isEmpty { return true }
    let tabs = replacingWithTabs(spaces: width, in: line).count { $0 == UInt8(ascii: "\t") }
    return tabs == gaps
  }

  private static func replacingWithTabs(spaces width: Int, in line: String) -> [UInt8] {
    var bytes: [UInt8] = []
    var spaces = 0
    for byte in line.utf8 {
      bytes.append(byte)
      spaces = byte == UInt8(ascii: " ") ? spaces + 1 : 0
      if spaces == width {
        bytes.removeLast(width)
        bytes.append(UInt8(ascii: "\t"))
        spaces = 0
      }
    }
    return bytes
  }

  /// The line cut at the starts of the columns. Nil if a word runs across one, or a wide gap lies inside a column.
  private static func slices(of line: String, at starts: [Int]) -> [String]? {
    let scalars = Array(line.unicodeScalars)
    var bounds = [0]
    for start in starts.dropFirst() {
      guard start >= scalars.count || scalars[start - 1] == " " else { return nil }
      bounds.append(min(start, scalars.count))
    }
    bounds.append(scalars.count)

    var cells: [String] = []
    for (start, end) in zip(bounds, bounds.dropFirst()) {
      let cell = String(String.UnicodeScalarView(scalars[start..<end])).stripped
      guard !cell.includes("   ") else { return nil }
      cells.append(cell)
    }
    return cells
  }
}
