import Books

/// Turns the rows of one table in a sheet into entries.
struct SheetTable {
  private(set) var bookCount: Int = 0
  var figureCount: Int { earlierFigures + strays.figureCount }

  private let header: TableHeader
  private let sheet: SheetName
  private let epoch: Int
  private let collector: Collector
  private let slots: [TableHeader.Slot]
  private let typeIndex: Int?
  private let style: Style
  private var strays: StrayRows
  private let ratings: RatingsAsDates
  /// For each column, the place of its cell in the current row, or -1.
  private var places: [Int]
  private var cells: [Cell] = []
  private var lastRow: Int
  private var earlierFigures: Int = 0
  private let skipsOtherTypes: Bool
  /// What is told once a sheet, by the words that follow the count.
  private var tallies: [String: (count: Int, first: Int)] = [:]

  init(
    header: TableHeader, sheet: SheetName, caption: SheetName?, skipsOtherTypes: Bool, rows: [SheetRow], epoch: Int,
    collector: Collector
  ) {
    (self.header, self.sheet, self.epoch, self.collector) = (header, sheet, epoch, collector)
    let numbersRows = header.dialect.isPlain && sheet.isOneOfSeveral
    slots = header.slots.filter { $0.column != .ignored }.map { slot in
      numbersRows && slot.column == .ownID
        ? TableHeader.Slot(index: slot.index, column: .kept, heading: slot.heading) : slot
    }.sorted { $0.column < $1.column }
    self.skipsOtherTypes = skipsOtherTypes
    typeIndex = skipsOtherTypes && header.dialect.isPlain ? header.typeIndex : nil
    style = header.style
    strays = StrayRows(header: header, sheet: caption ?? sheet)
    ratings = RatingsAsDates(header: header, rows: rows)
    places = Array(repeating: -1, count: header.headings.count)
    lastRow = header.line
  }

  mutating func read(_ row: SheetRow) throws {
    guard row.number > header.line else { return }
    if header.dialect.isPlain, !header.headings.contains(TableHeader.outside),
      strays.isAtBreak || row.number > lastRow + 1,
      let next = SheetHeader.below(in: row, mapped: collector.mappedColumns, hidden: header.hiddenColumns)
    {
      return try resume(under: next)
    }
    for index in places.indices { places[index] = -1 }
    for (place, cell) in row.cells.enumerated() where cell.index < places.count { places[cell.index] = place }
    cells.removeAll(keepingCapacity: true)
    var (style, faults) = (style, [SheetCell]())
    for slot in slots where places[slot.index] >= 0 {
      let cell = row.cells[places[slot.index]]
      guard cell.kind != .error, cell.kind != .unsaved else {
        // Its value is unknown, so it clears nothing.
        style.stated.subtract(slot.column.fields)
        if slot.column < .kept { faults.append(cell) }
        continue
      }
      cells.append(Cell(column: slot.column, heading: slot.heading, text: text(of: cell, in: slot, row: row.number)))
    }
    for cell in row.cells where cell.index >= places.count && header.headings.last != TableHeader.outside {
      guard cell.kind != .error, cell.kind != .unsaved else { continue }
      cells.append(Cell(column: .unknown, heading: "column \(cell.index + 1)", text: cell.shown))
    }
    let isWide = row.cells.count == 1 && row.cells[0].span.columns > 1
    if row.number > lastRow + 1 { strays.noteBlankRow() }
    lastRow = row.number
    let place = Place.row(row.number, sheet: sheet.text)
    guard
      try strays.admit(&cells, style: &style, isMerged: isWide, at: place, telling: collector)
        || faults.contains(where: namesBook)
    else { return }
    if let typeIndex, places[typeIndex] >= 0, SheetKind.isOtherType(row.cells[places[typeIndex]].text) {
      return tally("left out, as \(header.headings[typeIndex].cited) says that they are not books", in: row.number)
    }
    for cell in faults {
      tally(
        cell.kind == .error
          ? "with an error such as #VALUE! in a cell, which was not read"
          : "with a formula that has no saved result; open the workbook, save it, and import it again", in: row.number)
    }
    bookCount += 1
    try collector.add(cells, style: style, at: place, text: line(of: row))
  }

  /// Another table starts in the same sheet, whose columns may be others.
  private mutating func resume(under next: TableHeader) throws {
    var table = SheetTable(
      header: next, sheet: sheet, caption: nil, skipsOtherTypes: skipsOtherTypes, rows: [], epoch: epoch,
      collector: collector)
    table.strays.resume(after: strays)
    (table.bookCount, table.tallies, table.earlierFigures) = (bookCount, tallies, figureCount)
    if next.headings != header.headings { try collector.endList() }
    try next.announce(to: collector)
    self = table
  }

  func finish() throws {
    for (words, tally) in tallies.sorted(by: { $0.key < $1.key }) {
      try collector.warn(
        "\(tally.count.counting("row")) from here on \(words)", at: .row(tally.first, sheet: sheet.text))
    }
  }

  private func namesBook(_ cell: SheetCell) -> Bool {
    cell.kind == .unsaved && slots.contains { $0.index == cell.index && $0.column == .title }
  }

  private mutating func tally(_ words: String, in row: Int) { tallies[words, default: (0, row)].count += 1 }

  private mutating func text(of cell: SheetCell, in slot: TableHeader.Slot, row: Int) -> String {
    let takesDates = slot.column.holdsDates || slot.column.isUnsettled || slot.column == .isRead
    switch cell.kind {
    case .date:
      if let rating = ratings.rating(in: cell) {
        tally("with a rating such as 4/5 or 4.5 that the spreadsheet took for a date; it is read as a rating", in: row)
        return rating
      }
      return (Column.title...Column.subtitle).contains(slot.column) || slot.column == .series ? cell.shown : cell.text
    // A date that lost its format is a count of days from the workbook's own first day.
    case .number where takesDates && cell.text.prefix(while: \.isNumber).count == 5:
      return Double(cell.text).flatMap { PartialDate(dayNumber: Int($0) - epoch) }?.description ?? cell.text
    default: return cell.text
    }
  }

  /// As CSV under the workbook's first header, so that the rejected rows of all sheets can be mended and imported.
  /// Cells of other columns come last.
  private func line(of row: SheetRow) -> String {
    var texts = Array(repeating: "", count: collector.firstHeadings.count)
    for cell in row.cells {
      let heading = cell.index < header.headings.count ? header.headings[cell.index] : ""
      guard heading != TableHeader.outside else { continue }
      let place = collector.firstHeadings.indices.first {
        texts[$0].isEmpty && collector.firstHeadings[$0].lowercased() == heading.lowercased()
      }
      if let place { texts[place] = cell.text } else { texts.append(cell.text) }
    }
    return TableHeader.line(of: texts)
  }
}
