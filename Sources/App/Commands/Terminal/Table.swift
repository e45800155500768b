import Platform

/// Rows in aligned columns. On a narrow terminal, cells are cut and then whole columns are left out.
struct Table {
  struct Column {
    let title: String
    let isRightAligned: Bool
    /// The width down to which cells may be cut. Nil keeps them whole.
    let minimumWidth: Int?
    /// When cutting is not enough, columns are left out from the highest number down. Zero always stays.
    let dropOrder: Int

    init(_ title: String = "", alignRight: Bool = false, shrinksTo: Int? = nil, dropOrder: Int = 0) {
      self.title = title
      isRightAligned = alignRight
      minimumWidth = shrinksTo
      self.dropOrder = dropOrder
    }
  }

  private enum Line {
    case cells([Text])
    case heading(Text)
  }

  private static let gap: Int = 2
  /// In a file or a pipe nothing is cut, but one long cell must not pad every other row.
  private static let widestPadding: Int = 60

  var showsHeader: Bool
  private let columns: [Column]
  private var rows: [Line] = []
  private var naturalWidths: [Int]

  /// The header is left out when no column has a title, and so is an empty column that may be dropped.
  init(_ columns: [Column]) {
    self.columns = columns
    showsHeader = columns.contains { !$0.title.isEmpty }
    naturalWidths = columns.map { _ in 0 }
  }

  mutating func add(_ cells: [Text]) {
    for (index, cell) in zip(columns.indices, cells) { naturalWidths[index] = max(naturalWidths[index], cell.width) }
    rows.append(.cells(cells))
  }

  /// A line across all columns.
  mutating func add(heading: Text) { rows.append(.heading(heading)) }

  func forEachLine(fitting limit: Int?, _ body: (Text) -> Void) {
    let natural = zip(columns, naturalWidths).map { column, width in
      showsHeader && (width > 0 || column.dropOrder == 0) ? max(column.title.displayWidth, width) : width
    }
    let widths = limit.map { fit(natural, into: $0) } ?? natural.map { min($0, Self.widestPadding) }
    let header = showsHeader ? [Line.cells(columns.map { Text($0.title, .bold) })] : []
    for row in [header, rows].joined() {
      let text: Text =
        switch row {
        case .heading(let heading): heading
        case .cells(let cells): line(of: cells, widths: widths, cutsCells: limit != nil)
        }
      body(limit.map(text.truncated) ?? text)
    }
  }

  private func line(of cells: [Text], widths: [Int], cutsCells: Bool) -> Text {
    var line = Text()
    // Spaces are held back until something follows them, so that no line ends in any.
    var pending = 0
    for (index, whole) in zip(columns.indices, cells) where widths[index] > 0 {
      let cell = cutsCells ? whole.truncated(to: widths[index]) : whole
      let padding = max(widths[index] - cell.width, 0)
      if columns[index].isRightAligned { pending += padding }
      if !cell.isEmpty {
        line += .spaces(pending)
        line += cell
        pending = 0
      }
      pending += Self.gap + (columns[index].isRightAligned ? 0 : padding)
    }
    return line
  }

  /// A width of zero leaves the column out.
  private func fit(_ natural: [Int], into limit: Int) -> [Int] {
    func total(_ widths: [Int]) -> Int { widths.reduce(-Self.gap) { $1 > 0 ? $0 + $1 + Self.gap : $0 } }
    var least = zip(columns, natural).map { min($0.minimumWidth ?? $1, $1) }
    let droppable = columns.indices.filter { columns[$0].dropOrder > 0 }
    for index in droppable.sorted(by: { columns[$0].dropOrder > columns[$1].dropOrder }) where total(least) > limit {
      least[index] = 0
    }
    var widths = least
    // Columns grow, or as a last resort shrink, in proportion to their minimum widths.
    let flexible = columns.indices.filter { columns[$0].minimumWidth != nil && least[$0] > 0 }
    func isLessGrown(_ left: Int, _ right: Int) -> Bool { widths[left] * least[right] < widths[right] * least[left] }
    while total(widths) < limit, let index = flexible.filter({ widths[$0] < natural[$0] }).min(by: isLessGrown) {
      widths[index] += 1
    }
    while total(widths) > limit, let index = flexible.filter({ widths[$0] > 1 }).max(by: isLessGrown) {
      widths[index] -= 1
    }
    return widths
  }
}
