import Books

/// The cells that tell where the reader stands with the book, and on which shelves and lists it is.
extension RecordBuilder {
  mutating func addToShelves(_ cell: Cell) {
    switch cell.column {
    case .statusCode: record.status = record.status ?? Shelf(cell.text).status
    case .status: addStatus(cell)
    case .statusTick:
      guard let isSet = cell.text.flag else { return keep(cell) }
      if isSet { record.status = record.status ?? Shelf(cell.heading.spacingCamelCase).status }
      record.stated.add(.status)
    case .isRead: addReadMark(cell)
    case .shelves: for name in items(in: cell, between: ";,|") { add(shelf: name) }
    case .tags:
      for tag in items(in: cell, between: ";,|") where !isHomemade || !tag.isPlaceholder { add(tag: tag) }
    case .isWished: if cell.text.flag == true { record.tags.append("wishlist") }
    case .isFavorite: add(cell, to: .favorite)
    case .rankedShelves: addRankedShelves(cell)
    default: addLists(cell)
    }
  }

  private mutating func addStatus(_ cell: Cell) {
    if let status = Shelf(cell.text).status { return record.status = record.status ?? status }
    isUnfinished = isUnfinished || (isHomemade && Shelf.isPause(cell.text))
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
      isUnfinished = isUnfinished || (!isRead && !cell.text.meansNothing && record.status == nil)
      record.status = record.status ?? (isRead ? .read : .toRead)
    } else if DateSpan.all(in: cell.text) != nil {
      record.status = record.status ?? .read
      record.stated.add(.readings)
      addDates(cell.moved(to: .finished))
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

  /// "Book Club (#19), Favorites (#2)": each is a shelf, and a list on which the book has that place.
  private mutating func addRankedShelves(_ cell: Cell) {
    let text = line(cell.text)
    let entries =
      text.includes("(#") ? text.replacing("), ", with: ")\n").pieces(between: "\n") : text.pieces(between: ",")
    for entry in entries {
      let place = entry.includes("(#") ? SeriesPlace(numbered: entry) : nil
      add(shelf: place?.name ?? entry)
      guard let place, Shelf(place.name) == .custom, let position = place.number.flatMap(LooseNumber.decimal) else {
        continue
      }
      record.lists.append(ListPlace(name: place.name, position: position))
    }
    record.lists.removeRepeats(by: \.name)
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

  /// A status may stand among ratings or dates, as "DNF" does. Returns what else the cell holds.
  mutating func takingStatus(from cell: Cell) -> Cell? {
    guard !isVerbatim, cell.text.utf8.contains(where: \.isLetter) else { return cell }
    let words = cell.text.pieces(between: " ()[],")
    let rest = words.filter { Shelf($0) != .status(.abandoned) }
    let status = rest.count < words.count ? .abandoned : Shelf(cell.text).status
    guard let status else { return cell }
    record.stated.add(.status)
    record.status = status == .abandoned && record.status != .reading ? status : record.status ?? status
    guard rest.count < words.count else { return nil }
    let text = rest.filter { !$0.isPlaceholder }.joined(separator: " ")
    // "DNF at 40%" tells how far the reader came, which is no rating.
    let isValue = !text.has("%") && (cell.column.holdsDates ? DateSpan(text) != nil : LooseNumber.stars(text) != nil)
    if !isValue, !text.isEmpty { keep(cell) }
    return isValue && !text.isEmpty ? cell.moved(to: cell.column, text: text) : nil
  }
}
