import Books

/// The cells that tell what the reader did with the book and thought of it.
extension RecordBuilder {
  mutating func addToShelves(_ cell: Cell) {
    switch cell.column {
    case .statusCode: record.status = record.status ?? Shelf(cell.text).status
    case .status: addStatus(cell)
    case .isRead: addReadMark(cell)
    case .shelves: for name in items(in: cell, between: ";,|") { add(shelf: name) }
    case .tags:
      for tag in items(in: cell, between: ";,|") { add(tag: tag) }
    case .isWished: if cell.text.flag == true { record.tags.append("wishlist") }
    case .isFavorite: add(cell, to: .favorite)
    default: addLists(cell)
    }
  }

  mutating func addOpinion(_ cell: Cell) {
    switch cell.column {
    case .rating, .ratingOutOfFive, .ratingOutOfTen:
      let isFirst = record.rating == nil
      record.rating = choose(record.rating, or: rating(in: cell), from: cell)
      if isHomemade, isFirst, record.rating != nil { keepAsWritten(rating: cell) }
    case .averageRating: record.averageRating = record.averageRating ?? rating(in: cell)
    case .ratingOrNote:
      let column: Column = LooseNumber.stars(cell.text, outOf: scale(of: cell)) == nil ? .notes : .rating
      record.stated.formUnion(column.fields)
      addOpinion(Cell(column: column, heading: cell.heading, text: cell.text))
    case .reviewTitle, .review: record.review = paragraphs(record.review, cell)
    case .notes: record.notes = paragraphs(record.notes, cell)
    default: record.description = paragraphs(record.description, cell)
    }
  }

  mutating func addDates(_ cell: Cell) {
    guard isVerbatim || !cell.text.isNoDate else { return }
    let order = dateOrders.order(of: cell.heading)
    if let reading = DateSpan(cell.text)?.reading(in: order) { return add(reading, from: cell) }
    let spans = DateSpan.all(in: cell.text) ?? []
    let readings = spans.compactMap { $0.reading(in: order) }
    for reading in readings { add(reading, from: cell) }
    if spans.isEmpty || readings.count < spans.count { doubt(cell, expected: "a date") }
  }

  private mutating func add(_ reading: Reading, from cell: Cell) {
    let date = reading.finished ?? reading.started
    switch cell.column {
    case .readings: record.readings.append(reading)
    case .finished, .lastFinished:
      if !record.readings.contains(where: { $0.finished == date }) { record.readings.append(reading) }
    case .started: if let start = reading.started ?? date { add(start: start) }
    case .plain(let field): record[field] = choose(record[field], or: date.map(FieldValue.date), from: cell)
    default: record.modified = record.modified ?? date
    }
  }

  private mutating func addStatus(_ cell: Cell) {
    if let status = Shelf(cell.text).status { return record.status = record.status ?? status }
    if let isRead = answer(in: cell) { return record.status = record.status ?? (isRead ? .read : .toRead) }
    for name in items(in: cell, between: ";,|") where !name.meansNothing {
      if let status = Shelf(name).status { record.status = record.status ?? status } else { add(shelf: name) }
    }
  }

  /// Yes or no as a status. A digit may be a program's code, a dash is a blank, and a shelf may have any name.
  private func answer(in cell: Cell) -> Bool? {
    guard isHomemade, cell.text.utf8.first?.isDigit == false, let flag = cell.text.flag,
      flag || !cell.text.meansNothing, !cell.heading.folded.includes("shelf")
    else { return nil }
    return flag
  }

  /// A column called "Read" holds ticks in one sheet, dates in another and statuses in a third.
  private mutating func addReadMark(_ cell: Cell) {
    if let isRead = cell.text.flag {
      record.status = record.status ?? (isRead ? .read : .toRead)
    } else if DateSpan.all(in: cell.text) != nil {
      record.status = record.status ?? .read
      record.stated.add(.readings)
      addDates(Cell(column: .finished, heading: cell.heading, text: cell.text))
    } else {
      addStatus(cell)
    }
  }

  /// A tag stays a tag, but may say what the file has no column for.
  private mutating func add(tag: String) {
    record.tags.append(tag)
    switch isVerbatim ? .custom : Shelf(tag) {
    case .favorites where !record.stated.has(.favorite): record.favorite = true
    case .status(let status) where !record.stated.has(.status): record.status = record.status ?? status
    default: break
    }
  }

  private mutating func add(shelf name: String) {
    hasShelves = true
    switch Shelf(name) {
    // A book is on a did-not-finish shelf as well as on the one that the service forces on it.
    case .status(.abandoned): if record.status != .reading { record.status = .abandoned }
    case .status(let status): record.status = record.status ?? status
    case .hint(let status):
      record.status = record.status ?? status
      record.tags.append(name)
    case .favorites: record.favorite = true
    case .everything: break
    case .custom: record.tags.append(name)
    }
  }

  /// Each is "name #position" or a name alone.
  private mutating func addLists(_ cell: Cell) {
    for entry in cell.isOneItem ? [line(cell.text)] : line(cell.text).pieces(between: ";") {
      let parts = entry.pieces(between: "#", keepingEmpty: true)
      let position = parts.count == 2 && !parts[0].isEmpty ? LooseNumber.decimal(parts[1]) : nil
      let name = (position == nil ? entry : parts[0]).unescaped
      if !name.isEmpty { record.lists.append(ListPlace(name: name, position: position ?? 0)) }
    }
    record.lists.removeRepeats(by: \.name)
  }

  /// A start after every finish is a reading that is still going on.
  private mutating func add(start: PartialDate) {
    guard !record.readings.contains(where: { $0.started == start }) else { return }
    let open = record.readings.firstIndex { reading in
      reading.started == nil && reading.finished.map { start <= $0 || start.isCompatible(with: $0) } == true
    }
    if let open { record.readings[open].started = start } else { record.readings.append(Reading(started: start)) }
  }

  /// A plain number that was taken as out of five needs no note, since the rating says it all.
  private mutating func keepAsWritten(rating cell: Cell) {
    let (points, isGuess) = (LooseNumber.points(cell.text), cell.column == .rating)
    guard points == nil || !isGuess || scale(of: cell) != 5 else { return }
    record.writtenCells.append(
      Record.WrittenCell(.rating, text: points.map { String($0) } ?? cell.text, isGuess: isGuess))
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

  private func scale(of cell: Cell) -> Double {
    cell.column == .ratingOutOfTen ? 10 : ratingScales.isEmpty ? 5 : ratingScales[cell.heading] ?? 5
  }

  private mutating func rating(in cell: Cell) -> Rating? {
    let scale = scale(of: cell)
    guard let stars = LooseNumber.stars(cell.text, outOf: scale) else {
      let isOutOfTen = LooseNumber.stars(cell.text, outOf: 10) != nil
      let advice = isOutOfTen ? " (for a scale of ten, use --map \"\(cell.heading)=rating out of 10\")" : ""
      doubt(cell, expected: "a rating from 0 to \(Int(scale))" + advice)
      return nil
    }
    return Rating(stars: stars)
  }

  private func paragraphs(_ present: String?, _ cell: Cell) -> String? {
    let text = (isVerbatim ? cell.text : HTML.text(of: cell.text.withLineFeeds).stripped).composed
    guard !text.isEmpty, text != present else { return present }
    return present.map { $0 + "\n\n" + text } ?? text
  }
}
