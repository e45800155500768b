import Books
import CSV

/// Puts the tabs back into a table whose columns only spaces keep apart.
struct SpacedColumns {
  private enum Layout {
    /// Every column starts under its heading. The offsets count characters.
    case aligned(starts: [Int])
    /// Each tab became this many spaces.
    case replaced(width: Int)
    /// Cells are parted by two spaces or more, so an empty cell cannot be seen.
    case loose
  }

  private let layout: Layout

  /// `lines` starts with the header.
  init(lines: [String]) {
    let header = Self.cells(of: lines.first ?? "")
    let starts = header.map(\.start)
    let gaps = Set(zip(header, header.dropFirst()).map { $1.start - $0.start - $0.text.unicodeScalars.count })
    let width = gaps.count == 1 ? gaps.first : nil
    let isReplaced = width.map { width in
      lines.allSatisfy {
        $0.stripped.isEmpty || Self.replacing(spaces: width, in: $0).count { $0 == 9 } == starts.count - 1
      }
    }
    if isReplaced != true, lines.allSatisfy({ Self.slices(of: $0, at: starts) != nil }) {
      layout = .aligned(starts: starts)
    } else {
      layout = width.map(Layout.replaced) ?? .loose
    }
  }

  /// The runs of text between gaps of two spaces or more.
  static func cells(of line: String) -> [(start: Int, text: String)] {
    var cells: [(start: Int, text: String)] = []
    var spaces = 2
    for (offset, scalar) in line.unicodeScalars.enumerated() {
      guard scalar != " " else {
        spaces += 1
        continue
      }
      if spaces >= 2 { cells.append((offset, "")) } else if spaces == 1 { cells[cells.count - 1].text += " " }
      cells[cells.count - 1].text.unicodeScalars.append(scalar)
      spaces = 0
    }
    return cells
  }

  /// The stream, which starts at its header, as tab-separated text.
  static func source(_ text: TextStream) -> CSVReader.Source {
    func lines(_ bytes: ArraySlice<UInt8>) -> [String] {
      bytes.split(separator: 10, omittingEmptySubsequences: false).map { String(decoding: $0, as: UTF8.self) }
    }
    let columns = SpacedColumns(lines: Array(lines(text.head[...]).dropLast(text.isShort ? 0 : 1).prefix(200)))
    var pending: [UInt8] = []
    return { buffer in
      let hasMore = try text.read(into: &pending)
      let isWhole = !hasMore || pending.count > Limits.entryBytes
      let end = isWhole ? pending.count : pending.lastIndex(of: 10).map { $0 + 1 } ?? 0
      buffer += lines(pending[..<end]).map { $0.isEmpty ? $0 : columns.tabbed($0) }.joined(separator: "\n").utf8
      pending.removeFirst(end)
      return hasMore
    }
  }

  private func tabbed(_ line: String) -> String {
    if case .replaced(let width) = layout {
      return String(decoding: Self.replacing(spaces: width, in: line), as: UTF8.self)
    }
    if case .aligned(let starts) = layout, let cells = Self.slices(of: line, at: starts) {
      return cells.joined(separator: "\t")
    }
    return Self.cells(of: line).map(\.text).joined(separator: "\t")
  }

  private static func replacing(spaces width: Int, in line: String) -> [UInt8] {
    var (bytes, spaces) = ([UInt8](), 0)
    for byte in line.utf8 {
      bytes.append(byte)
      spaces = byte == 32 ? spaces + 1 : 0
      guard spaces == width else { continue }
      bytes.replaceSubrange((bytes.count - width)..., with: [9])
      spaces = 0
    }
    return bytes
  }

  /// Nil if a word runs across the start of a column, or a wide gap lies inside one.
  private static func slices(of line: String, at starts: [Int]) -> [String]? {
    let scalars = Array(line.unicodeScalars)
    guard starts.dropFirst().allSatisfy({ $0 >= scalars.count || scalars[$0 - 1] == " " }) else { return nil }
    let bounds = [0] + starts.dropFirst().map { min($0, scalars.count) } + [scalars.count]
    let cells = zip(bounds, bounds.dropFirst()).map { String(String.UnicodeScalarView(scalars[$0..<$1])).stripped }
    return cells.contains { $0.includes("   ") } ? nil : cells
  }
}
