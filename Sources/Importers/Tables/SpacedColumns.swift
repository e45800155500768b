import Books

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
    if lines.allSatisfy({ Self.fits($0, starts: starts) }) {
      layout = .aligned(starts: starts)
    } else if gaps.count == 1, let width = gaps.first {
      layout = .replaced(width: width)
    } else {
      layout = .loose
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

  func tabbed(_ line: String) -> String {
    switch layout {
    case .aligned(let starts) where Self.fits(line, starts: starts):
      let scalars = Array(line.unicodeScalars)
      let bounds = [0] + starts.dropFirst().map { min($0, scalars.count) } + [scalars.count]
      return zip(bounds, bounds.dropFirst()).map { String(String.UnicodeScalarView(scalars[$0..<$1])) }
        .joined(separator: "\t")
    case .replaced(let width):
      var (bytes, spaces) = ([UInt8](), 0)
      for byte in line.utf8 {
        bytes.append(byte)
        spaces = byte == 32 ? spaces + 1 : 0
        guard spaces == width else { continue }
        bytes.replaceSubrange((bytes.count - width)..., with: [9])
        spaces = 0
      }
      return String(decoding: bytes, as: UTF8.self)
    default: return Self.cells(of: line).map(\.text).joined(separator: "\t")
    }
  }

  /// No word runs across the start of a column, and no cell starts inside one unless it is a number set to the right.
  private static func fits(_ line: String, starts: [Int]) -> Bool {
    let scalars = Array(line.unicodeScalars)
    let known = Set(starts)
    return starts.dropFirst().allSatisfy { $0 > scalars.count || scalars[$0 - 1] == " " }
      && cells(of: line).allSatisfy { cell in
        known.contains(cell.start) || LooseNumber.decimal(cell.text) != nil || cell.start < 3
          || scalars[cell.start - 3] != " " && !known.contains(cell.start + 1)
      }
  }
}
