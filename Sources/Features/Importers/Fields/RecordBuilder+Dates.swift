import Books

/// The cells that hold dates.
extension RecordBuilder {
  mutating func addDates(_ cell: Cell) {
    guard isVerbatim || !cell.text.isNoDate else { return }
    if cell.column == .abandoned, let isAbandoned = cell.text.flag {
      record.stated.add(.status)
      return record.status = isAbandoned ? .abandoned : record.status
    }
    let order = dateOrders.order(of: cell.heading)
    if cell.column <= .finished || cell.column == .lastFinished { finishCells += 1 }
    if let reading = DateSpan(cell.text)?.reading(in: order) { return add(reading, from: cell) }
    guard let cell = cell.column == .finished ? takingStatus(from: cell) : takingUndatedReadings(from: cell) else {
      return
    }
    let spans = DateSpan.all(in: cell.text) ?? []
    let readings = spans.compactMap { $0.reading(in: order) }
    for reading in readings { add(reading, from: cell) }
    if spans.isEmpty || readings.count < spans.count { doubt(cell, expected: "a date") }
  }

  /// Call it once all cells are in.
  mutating func finishReadings() {
    guard !isVerbatim else { return }
    if finishCells > 1, (2...64).contains(record.readings.count), record.readCount ?? 0 < record.readings.count {
      for rough in record.readings where rough.finished?.day == nil { join(rough) }
    }
    if isUnfinished, record.status != .read, let end = record.readings.compactMap(\.finished).max() {
      record.abandonedReadings.appendMissing([Reading(finished: end)])
      if record.status == .toRead { record.status = nil }
    }
    guard let stop = record.abandonedReadings.compactMap(\.finished).max() else { return }
    let isLast = record.readings.allSatisfy { ($0.finished ?? $0.started).map { $0 <= stop } ?? true }
    if isLast, record.status == nil { record.status = .abandoned }
  }

  /// A year or a month in one column and a date within it in another tell of one reading.
  private mutating func join(_ rough: Reading) {
    guard let period = rough.finished, let place = record.readings.firstIndex(of: rough) else { return }
    let exact = record.readings.firstIndex { $0.finished.map { $0 > period && $0.isCompatible(with: period) } == true }
    guard let exact else { return }
    record.readings[exact].started = record.readings[exact].started ?? rough.started
    record.readings.remove(at: place)
  }

  /// Openreads writes "||" for a reading without dates, perhaps with the time spent after it.
  private mutating func takingUndatedReadings(from cell: Cell) -> Cell? {
    guard cell.column == .readings, cell.text.includes("||") else { return cell }
    let all = cell.text.pieces(between: ";")
    let dated = all.filter { !$0.hasPrefix("||") }
    if record.status == .read, dated.count < all.count, all.count > 1 { record.readCount = all.count }
    return dated.isEmpty ? nil : cell.moved(to: .readings, text: dated.joined(separator: ";"))
  }

  private mutating func add(_ reading: Reading, from cell: Cell) {
    let date = reading.finished ?? reading.started
    switch cell.column {
    case .readings: record.readings.append(reading)
    case .finished, .lastFinished:
      if !record.readings.contains(where: { $0.finished == date }) { record.readings.append(reading) }
    case .abandoned:
      if !record.readings.contains(where: { $0.finished == date }) { record.readings.append(reading) }
      record.abandonedReadings.append(Reading(finished: date))
    case .started: if let start = reading.started ?? date { add(start: start) }
    case .plain(let field): record[field] = choose(record[field], or: date.map(FieldValue.date), from: cell)
    default: record.modified = record.modified ?? date
    }
  }

  /// A start after every finish is a reading that is still going on.
  private mutating func add(start: PartialDate) {
    guard !record.readings.contains(where: { $0.started == start }) else { return }
    let open = record.readings.firstIndex { reading in
      reading.started == nil && reading.finished.map { start <= $0 || start.isCompatible(with: $0) } == true
    }
    if let open { record.readings[open].started = start } else { record.readings.append(Reading(started: start)) }
  }

  /// Notes the cells of each field that has a date such as 03/04/2021, which could be read in either order.
  mutating func keepAsWritten(datesIn cells: [Cell]) {
    guard dateOrders.given != nil || !dateOrders.settled.isEmpty else { return }
    for field in Field.ofBook() where [.date, .readings].contains(field.row.kind) {
      let texts = cells.filter { $0.column.fields.has(field) }.map(\.text)
      let spans = texts.lazy.flatMap { DateSpan.all(in: $0) ?? [] }
      guard spans.contains(where: { Set([$0.reading(in: .dmy), $0.reading(in: .mdy)].compactMap { $0 }).count == 2 })
      else { continue }
      record.writtenCells.append(
        Record.WrittenCell(field, text: texts.joined(separator: "\n"), isGuess: dateOrders.given == nil))
    }
  }
}
