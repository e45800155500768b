import Books

/// The cells that hold dates.
extension RecordBuilder {
  mutating func addDates(_ cell: Cell) {
    guard isVerbatim || !cell.text.isNoDate else { return }

    // A column such as "DNF" may hold ticks instead of dates.
    if cell.column == .abandoned, let isAbandoned = cell.text.flag {
      record.stated.add(.status)
      if isAbandoned {
        record.status = .abandoned
      }
      return
    }

    if cell.column == .readings || cell.column == .finished || cell.column == .lastFinished {
      finishCellCount += 1
    }

    let order = cell.source?.dateOrder
    if let reading = DateSpan(cell.text)?.reading(in: order) {
      add(reading, from: cell)
      return
    }

    // The cell holds several dates, or something besides a date.
    let rest = cell.column == .finished ? extractStatus(from: cell) : extractUndatedReadings(from: cell)
    guard let rest else { return }
    let spans = DateSpan.all(in: rest.text) ?? []
    let readings = spans.compactMap { $0.reading(in: order) }
    for reading in readings {
      add(reading, from: rest)
    }
    if spans.isEmpty || readings.count < spans.count {
      keepUnreadable(rest, expected: "a date")
    }
  }

  /// Counts the readings that have no dates, and returns the cell with the others. Nil if there are none.
  ///
  /// Openreads writes "||" for such a reading, perhaps with the time spent after it.
  private mutating func extractUndatedReadings(from cell: Cell) -> Cell? {
    guard cell.column == .readings, cell.text.includes("||") else { return cell }

    let all = cell.text.pieces(between: ";")
    let dated = all.filter { !$0.hasPrefix("||") }
    if record.status == .read, dated.count < all.count, all.count > 1 {
      record.readCount = all.count
    }
    guard !dated.isEmpty else { return nil }
    return cell.with(text: dated.joined(separator: ";"))
  }

  /// Puts the dates where the cell's column says. A single date arrives as `reading.finished`, whatever the column.
  private mutating func add(_ reading: Reading, from cell: Cell) {
    var reading = reading
    if !isVerbatim, !reading.isInOrder, let finish = reading.finished {
      warnOfBackwardStart(in: cell, finish: finish)
      reading.started = nil
    }

    let date = reading.finished ?? reading.started
    switch cell.column {
    case .readings:
      record.readings.append(reading)
    case .finished, .lastFinished:
      add(reading, unlessOneEndsOn: date)
    case .abandoned:
      add(reading, unlessOneEndsOn: date)
      record.abandonedReadings.append(Reading(finished: date))
    case .started:
      if let start = reading.started ?? date {
        add(start: start, from: cell)
      }
    case .plain(let field):
      record[field] = preferFirst(record[field], or: date.map(FieldValue.date), from: cell)
    default:
      record.modified = record.modified ?? date
    }
  }

  private mutating func add(_ reading: Reading, unlessOneEndsOn date: PartialDate?) {
    if !record.readings.contains(where: { $0.finished == date }) {
      record.readings.append(reading)
    }
  }

  /// Gives the start to the first reading that lacks one and ends later. Otherwise it begins a reading that is going on.
  private mutating func add(start: PartialDate, from cell: Cell) {
    guard !record.readings.contains(where: { $0.started == start }) else { return }

    let index = record.readings.firstIndex { reading in
      guard reading.started == nil, let finish = reading.finished else { return false }
      return Reading(started: start, finished: finish).isInOrder
    }
    if let index {
      record.readings[index].started = start
    } else {
      record.readings.append(Reading(started: start))
      lateStart = cell
    }
  }

  // MARK: Dates that run backwards

  /// One of the two dates is a slip. The finish is the one that counts, so it is the one that stays.
  private mutating func warnOfBackwardStart(in cell: Cell, finish: PartialDate) {
    record.extras.append(Record.Extra(name: cell.heading, value: cell.text.composed))
    problems.append(
      "\(cell.heading) \(cell.text.quotedForMessage) has a start after the finish on \(finish); "
        + "the start is kept among the extras")
  }

  /// A start after the only finish begins another reading if the row says that the book is being read, or if it is the
  /// export of a service that leaves the status open. Otherwise the dates run backwards.
  private mutating func dropLateStart() {
    guard let cell = lateStart, record.readings.count == 2, record.readings[0].started == nil else { return }
    guard let finish = record.readings[0].finished, record.status != .reading, !isUnfinished else { return }
    guard isHomemade || record.status != nil else { return }

    record.readings.removeLast()
    warnOfBackwardStart(in: cell, finish: finish)
  }

  // MARK: Once all cells are in

  /// More readings than this are not compared with each other.
  private static let mostReadingsMerged: Int = 64

  mutating func finishReadings() {
    finishSittings()
    dropLateStart()
    mergeRepeatedReadings()

    // Beside "not finished" or "paused", the last date is when the reader stopped.
    if isUnfinished, record.status != .read, let end = record.readings.compactMap(\.finished).max() {
      record.abandonedReadings.appendMissing([Reading(finished: end)])
      if record.status == .toRead {
        record.status = nil
      }
    }

    // A book without a status is abandoned if its last reading was.
    guard record.status == nil, let stop = record.abandonedReadings.compactMap(\.finished).max() else { return }
    let isLast = record.readings.allSatisfy { reading in
      guard let date = reading.finished ?? reading.started else { return true }
      return date <= stop
    }
    if isLast {
      record.status = .abandoned
    }
  }

  /// A year or a month in one column and a date within it in another are one reading, unless the count says otherwise.
  private mutating func mergeRepeatedReadings() {
    guard finishCellCount > 1, (2...Self.mostReadingsMerged).contains(record.readings.count) else { return }
    let statedCount = record.readCount ?? 0
    guard statedCount < record.readings.count else { return }

    for rough in record.readings where rough.finished?.day == nil {
      mergeIntoExactReading(rough)
    }
  }

  private mutating func mergeIntoExactReading(_ rough: Reading) {
    guard let period = rough.finished, let roughIndex = record.readings.firstIndex(of: rough) else { return }
    let exactIndex = record.readings.firstIndex { reading in
      guard let finish = reading.finished else { return false }
      return finish > period && finish.isCompatible(with: period)
    }
    guard let exactIndex else { return }

    record.readings[exactIndex].started = record.readings[exactIndex].started ?? rough.started
    record.readings.remove(at: roughIndex)
  }

  /// Notes the cells of each field that has a date such as 03/04/2021, which could be read in either order. A later
  /// import can then see whether the cell has changed, or only the order in which it is read.
  mutating func keepAsWritten(datesIn cells: [Cell]) {
    guard let column = cells.first(where: { $0.source?.dateOrder != nil })?.source else { return }

    for field in Field.ofBook() where [.date, .readings].contains(field.row.kind) {
      let texts = cells.filter { $0.column.fields.has(field) }.map(\.text)
      guard texts.contains(where: Self.hasAmbiguousDate) else { continue }
      let written = Record.WrittenCell(field, text: texts.joined(separator: "\n"), isGuess: !column.isDateOrderGiven)
      record.writtenCells.append(written)
    }
  }

  private static func hasAmbiguousDate(_ text: String) -> Bool {
    guard let spans = DateSpan.all(in: text) else { return false }
    return spans.contains(where: \.isAmbiguous)
  }
}
