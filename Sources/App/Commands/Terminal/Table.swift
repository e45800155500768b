import Platform

/// Rows in aligned columns. On a narrow terminal, cells are cut and then whole columns are left out.
///
///     var table = Table([.init("N", alignRight: true), .init("Title", shrinksTo: 8), .init("Year", dropOrder: 1)])
///     table.add(["1", "A rather long title", "1999"])
///
/// In 20 columns that row is `1  A rather l…  1999`. In 14 the title would fall below its 8 columns, so the year goes,
/// and the row is `1  A rather l…`.
struct Table {
  /// A column's title, its alignment, and what may happen to it when room is short.
  struct Column {
    let title: String
    let isRightAligned: Bool
    /// The width down to which cells may be cut. Nil keeps them whole.
    let minimumWidth: Int?
    /// When cutting is not enough, columns are left out from the highest number down. Nil always stays.
    let dropOrder: Int?

    init(_ title: String = "", alignRight: Bool = false, shrinksTo: Int? = nil, dropOrder: Int? = nil) {
      self.title = title
      isRightAligned = alignRight
      minimumWidth = shrinksTo
      self.dropOrder = dropOrder
    }
  }

  /// A row of cells, or a heading across all columns.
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
  /// The width of the widest cell in each column.
  private var cellWidths: [Int]

  /// The header is left out when no column has a title, and so is an empty column that may be dropped.
  init(_ columns: [Column]) {
    self.columns = columns
    showsHeader = columns.contains { !$0.title.isEmpty }
    cellWidths = columns.map { _ in 0 }
  }

  mutating func add(_ cells: [Text]) {
    for (index, cell) in zip(columns.indices, cells) {
      cellWidths[index] = max(cellWidths[index], cell.width)
    }
    rows.append(.cells(cells))
  }

  /// A line across all columns.
  mutating func add(heading: Text) { rows.append(.heading(heading)) }

  /// Lays the table out. `limit` is the terminal's width, or nil for a file or a pipe.
  func forEachLine(fitting limit: Int?, _ body: (Text) -> Void) {
    let widths = columnWidths(fitting: limit)
    if showsHeader {
      let titles = columns.map { Text($0.title, .bold) }
      body(text(of: .cells(titles), widths: widths, limit: limit))
    }
    for row in rows {
      body(text(of: row, widths: widths, limit: limit))
    }
  }

  private func text(of row: Line, widths: [Int], limit: Int?) -> Text {
    let text: Text =
      switch row {
      case .heading(let heading): heading
      case .cells(let cells): line(of: cells, widths: widths, cutsCells: limit != nil)
      }
    guard let limit else { return text }
    return text.truncated(to: limit)
  }

  private func line(of cells: [Text], widths: [Int], cutsCells: Bool) -> Text {
    var line = Text()
    // Spaces are held back until something follows them, so that no line ends in any.
    var pendingSpaces = 0
    for (index, wholeCell) in zip(columns.indices, cells) where widths[index] > 0 {
      let cell = cutsCells ? wholeCell.truncated(to: widths[index]) : wholeCell
      let padding = max(widths[index] - cell.width, 0)
      let isRightAligned = columns[index].isRightAligned

      if isRightAligned { pendingSpaces += padding }
      if !cell.isEmpty {
        line += .spaces(pendingSpaces)
        line += cell
        pendingSpaces = 0
      }
      if !isRightAligned { pendingSpaces += padding }
      pendingSpaces += Self.gap
    }
    return line
  }

  // MARK: Column widths

  /// A width of zero leaves the column out.
  private func columnWidths(fitting limit: Int?) -> [Int] {
    let natural = columns.indices.map(naturalWidth)
    guard let limit else { return natural.map { min($0, Self.widestPadding) } }
    let minimum = minimumWidths(natural: natural, limit: limit)
    return resize(minimum: minimum, natural: natural, toFill: limit)
  }

  /// The width at which nothing in a column is cut.
  private func naturalWidth(ofColumn index: Int) -> Int {
    let column = columns[index]
    let isEmptyAndDroppable = cellWidths[index] == 0 && column.dropOrder != nil
    guard showsHeader, !isEmptyAndDroppable else { return cellWidths[index] }
    return max(column.title.displayWidth, cellWidths[index])
  }

  /// Cuts each column as far as it allows, and then drops columns until the rest fit.
  private func minimumWidths(natural: [Int], limit: Int) -> [Int] {
    var widths = natural
    for (index, column) in columns.enumerated() {
      guard let minimumWidth = column.minimumWidth else { continue }
      widths[index] = min(minimumWidth, natural[index])
    }

    for index in droppableColumns {
      guard Self.totalWidth(of: widths) > limit else { break }
      widths[index] = 0
    }
    return widths
  }

  /// The indexes of the columns that may be left out, with the first to go first.
  private var droppableColumns: [Int] {
    var droppable: [(index: Int, order: Int)] = []
    for (index, column) in columns.enumerated() {
      if let order = column.dropOrder { droppable.append((index, order)) }
    }
    return droppable.sorted { $0.order > $1.order }.map(\.index)
  }

  /// The columns that may be cut grow, or as a last resort shrink, in proportion to their minimum widths.
  private func resize(minimum: [Int], natural: [Int], toFill limit: Int) -> [Int] {
    var widths = minimum
    let flexible = columns.indices.filter { columns[$0].minimumWidth != nil && minimum[$0] > 0 }
    func isLessGrown(_ left: Int, _ right: Int) -> Bool {
      widths[left] * minimum[right] < widths[right] * minimum[left]
    }

    while Self.totalWidth(of: widths) < limit {
      let stillCut = flexible.filter { widths[$0] < natural[$0] }
      guard let leastGrown = stillCut.min(by: isLessGrown) else { break }
      widths[leastGrown] += 1
    }
    while Self.totalWidth(of: widths) > limit {
      let shrinkable = flexible.filter { widths[$0] > 1 }
      guard let mostGrown = shrinkable.max(by: isLessGrown) else { break }
      widths[mostGrown] -= 1
    }
    return widths
  }

  /// The width of the visible columns and the gaps between them.
  private static func totalWidth(of widths: [Int]) -> Int {
    let visible = widths.filter { $0 > 0 }
    return visible.reduce(0, +) + gap * (visible.count - 1)
  }
}
