import Imaging

/// Covers in equal cells, with a short last row centred. Unless the columns are given, that row is at least half full.
enum GridLayout {
  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    let choices = columnChoices(count: request.count, asked: request.columns)
    guard let columns = choices.best(by: { score(columns: $0, request) }) else { return nil }
    guard let lattice = lattice(columns: columns, request) else { return nil }

    var covers: [Rect] = []
    for row in 0..<lattice.rows {
      let length = min(columns, request.count - row * columns)
      let emptyWidth = Double(columns - length) * lattice.columnPitch
      let indent = (emptyWidth / 2).rounded(.down)
      for column in 0..<length {
        covers.append(lattice.rect(column: column, row: row).offset(x: indent, y: 0))
      }
    }
    return Arrangement(covers: covers, width: lattice.width, height: lattice.height)
  }

  /// The numbers of columns to try for `count` covers: the one that was asked for, or else all.
  static func columnChoices(count: Int, asked: Int?) -> [Int] {
    if let asked { return [min(asked, count)] }
    return Array(1...count)
  }

  /// Larger cells are better, and so is a fuller last row.
  private static func score(columns: Int, _ request: LayoutRequest) -> Double {
    guard let lattice = lattice(columns: columns, request) else { return 0 }
    let lastRowLength = (request.count - 1) % columns + 1
    let lastRowShare = Double(lastRowLength) / Double(columns)
    guard lastRowShare >= 0.5 else { return 0 }
    return lattice.cell.area * (0.7 + 0.3 * lastRowShare)
  }

  private static func lattice(columns: Int, _ request: LayoutRequest) -> Lattice? {
    Lattice(columns: columns, rows: request.count.dividedRoundingUp(by: columns), filling: request)
  }
}
