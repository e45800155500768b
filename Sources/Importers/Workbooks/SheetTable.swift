import Books

/// Turns the rows of one table in a sheet into entries.
struct SheetTable {
  private(set) var bookCount: Int = 0
  var figureCount: Int { strays.figureCount }

  private let header: TableHeader
  private let sheet: SheetName
  private let epoch: Int
  private let collector: Collector
  private let slots: [TableHeader.Slot]
  private let typeIndex: Int?
  private var style: Style
  private var strays: StrayRows
  private let ratings: RatingsAsDates
  /// For each column, the place of its cell in the current row, or -1.
  private var places: [Int]
  private var cells: [Cell] = []
  private var lastRow: Int
  /// What is told once a sheet, by the words that follow the count.
  private var tallies: [String: (count: Int, first: Int)] = [:]

  init(header: TableHeader, sheet: SheetName, skipsOtherTypes: Bool, rows: [SheetRow], epoch: Int, collector: Collector)
  {
    (self.header, self.sheet, self.epoch, self.collector) = (header, sheet, epoch, collector)
    let numbersRows = header.dialect.isPlain && sheet.isOneOfSeveral
    slots = header.slots.filter { $0.column != .ignored }.map { slot in
      numbersRows && slot.column == .ownID
        ? TableHeader.Slot(index: slot.index, column: .kept, heading: slot.heading) : slot
    }.sorted { $0.column < $1.column }
    typeIndex = skipsOtherTypes && header.dialect.isPlain ? header.typeIndex : nil
    style = header.style
    if style.isHomemade { style.listStatus = sheet.status }
    strays = StrayRows(header: header, isSheet: true, listYear: sheet.year)
    ratings = RatingsAsDates(header: header, rows: rows)
    places = Array(repeating: -1, count: header.headings.count)
    lastRow = header.line
  }

  mutating func read(_ row: SheetRow) throws {
    guard row.number > header.line else { return }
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
    guard try strays.admit(&cells, isMerged: isWide, at: place, telling: collector) || faults.contains(where: namesBook)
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
    try collector.add(cells, style: style, at: place, text: Self.text(of: row))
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

  /// As a line of CSV, so that a rejected row can be mended and imported.
  private static func text(of row: SheetRow) -> String {
    var texts: [String] = []
    for cell in row.cells where cell.index < Limits.columns && cell.index >= texts.count {
      texts += repeatElement("", count: cell.index - texts.count)
      texts.append(cell.text)
    }
    return TableHeader.line(of: texts)
  }
}
