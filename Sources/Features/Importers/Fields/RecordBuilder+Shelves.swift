import Books

/// The cells that give the book's status, and its shelves, tags and lists.
extension RecordBuilder {
  // MARK: Statuses

  mutating func addStatusCode(_ cell: Cell) {
    setStatusIfMissing(Shelf(cell.text).status)
  }

  /// Reads a status, an answer such as "Yes", or names of shelves among which there may be a status.
  mutating func addStatus(_ cell: Cell) {
    if let status = Shelf(cell.text).status {
      if status == .toRead, ["unread", "not read", "ungelesen"].contains(cell.text.folded) {
        isSaidUnread = true
      }
      setStatusIfMissing(status)
      return
    }

    if isHomemade, Shelf.isPause(cell.text) {
      isUnfinished = true
    }
    if let isRead = answer(in: cell) {
      add(answer: isRead)
      return
    }

    cellUse = .field(.tags)
    for name in items(in: cell, between: ";,|") where !name.meansNothing {
      if let status = Shelf(name).status {
        cellUse = .field(cell.column)
        setStatusIfMissing(status)
      } else {
        add(shelf: name)
      }
    }
  }

  /// Reads yes or no under a heading that is itself a status, such as "TBR".
  mutating func addStatusTick(_ cell: Cell) {
    guard let isTicked = cell.text.flag else {
      keepAsExtra(cell)
      return
    }
    if isTicked {
      setStatusIfMissing(Shelf(cell.heading.spacingCamelCase).status)
    }
    record.stated.add(.status)
  }

  /// A column called "Read" holds ticks in one sheet, dates in another and statuses in a third.
  mutating func addReadMark(_ cell: Cell) {
    if let isRead = cell.text.flag {
      if !isRead, !cell.text.meansNothing, record.status == nil {
        isUnfinished = true
      }
      add(answer: isRead)
    } else if DateSpan.all(in: cell.text) != nil {
      cellUse = .field(.finished)
      setStatusIfMissing(.read)
      record.stated.add(.readings)
      addDates(cell.moved(to: .finished))
    } else {
      addStatus(cell)
    }
  }

  /// Takes a status that stands among ratings or dates, and returns the cell with what is left to read, if anything.
  ///
  /// "DNF" and "reading" leave nothing, "2 (dnf)" leaves "2", and a cell without a status is returned as it is.
  mutating func extractStatus(from cell: Cell) -> Cell? {
    guard !isVerbatim, cell.text.utf8.contains(where: \.isLetter) else { return cell }

    let words = cell.text.pieces(between: " ()[],")
    let otherWords = words.filter { Shelf($0) != .status(.abandoned) }
    let saysAbandoned = otherWords.count < words.count
    guard saysAbandoned else {
      guard let status = Shelf(cell.text).status else { return cell }
      record.stated.add(.status)
      add(status: status)
      return nil
    }
    record.stated.add(.status)
    add(status: .abandoned)

    let rest = otherWords.filter { !$0.isPlaceholder }.joined(separator: " ")
    guard !rest.isEmpty else { return nil }
    guard Self.isValue(rest, of: cell.column) else {
      keepAsExtra(cell)
      return nil
    }
    return cell.with(text: rest)
  }

  /// Whether the text is a date or a rating, as the column needs.
  private static func isValue(_ text: String, of column: Column) -> Bool {
    // "DNF at 40%" says how far the reader came, which is no rating.
    guard !text.has("%") else { return false }
    if column.holdsDates { return DateSpan(text) != nil }
    return LooseNumber.stars(text) != nil
  }

  /// Yes or no in a column of statuses. Nil for any other text.
  private func answer(in cell: Cell) -> Bool? {
    // A digit may be a program's code.
    guard isHomemade, cell.text.utf8.first?.isDigit == false, let answer = cell.text.flag else { return nil }
    // A dash is a blank.
    if !answer, cell.text.meansNothing { return nil }
    // A shelf may have any name.
    if cell.heading.folded.includes("shelf") { return nil }
    return answer
  }

  private mutating func add(answer isRead: Bool) {
    guard record.status == nil else { return }
    record.status = isRead ? .read : .toRead
    isSaidUnread = !isRead
  }

  private mutating func setStatusIfMissing(_ status: @autoclosure () -> Status?) {
    if record.status == nil {
      record.status = status()
    }
  }

  /// The first status stays, except that "abandoned" replaces any but "reading": a book is on a did-not-finish shelf as
  /// well as on the one that the service forces on it.
  private mutating func add(status: Status) {
    if status == .abandoned, record.status != .reading {
      record.status = .abandoned
    } else {
      setStatusIfMissing(status)
    }
  }

  // MARK: Shelves and tags

  mutating func addShelves(_ cell: Cell) {
    for name in items(in: cell, between: ";,|") {
      add(shelf: name)
    }
  }

  mutating func addTags(_ cell: Cell) {
    for tag in items(in: cell, between: ";,|") {
      if isHomemade, tag.isPlaceholder { continue }
      add(tag: tag)
    }
  }

  mutating func addWish(_ cell: Cell) {
    if cell.text.flag == true {
      record.tags.append("wishlist")
    }
  }

  /// A tag stays a tag, but may also say what the file has no column for.
  private mutating func add(tag: String) {
    record.tags.append(tag)
    guard !isVerbatim else { return }

    switch Shelf(tag) {
    case .favorites where !record.stated.has(.favorite): record.favorite = true
    case .status(let status) where !record.stated.has(.status): setStatusIfMissing(status)
    default: break
    }
  }

  private mutating func add(shelf name: String) {
    hasShelves = true
    switch Shelf(name) {
    case .status(let status): add(status: status)
    case .hint(let status):
      setStatusIfMissing(status)
      record.tags.append(name)
    case .favorites: record.favorite = true
    case .everything: break
    case .custom: record.tags.append(name)
    }
  }

  // MARK: Lists

  /// Reads "Book Club (#19), Favorites (#2)". Each is a shelf, and the reader's own are also lists with those positions.
  mutating func addRankedShelves(_ cell: Cell) {
    for entry in Self.rankedShelves(in: cleanLine(cell.text)) {
      guard entry.includes("(#"), let place = SeriesPlace(numbered: entry) else {
        add(shelf: entry)
        continue
      }
      add(shelf: place.name)
      if Shelf(place.name) == .custom, let number = place.number, let position = LooseNumber.decimal(number) {
        record.lists.append(ListPlace(name: place.name, position: position))
      }
    }
    record.lists.removeRepeats(by: \.name)
  }

  /// Where the shelves have positions, a comma elsewhere than after one is part of a name. Only "Owned" never has one.
  private static func rankedShelves(in text: String) -> [String] {
    guard text.includes("(#") else { return text.pieces(between: ",") }
    let lines = "\n" + text.replacing("), ", with: ")\n")
    return lines.replacing("\nOwned, ", with: "\nOwned\n").pieces(between: "\n")
  }

  /// Reads "Book Club #19; Holidays".
  mutating func addLists(_ cell: Cell) {
    let text = cleanLine(cell.text)
    let entries = cell.isOneItem ? [text] : text.pieces(between: ";")
    for entry in entries {
      let place = Self.listPlace(in: entry)
      if !place.name.isEmpty {
        record.lists.append(place)
      }
    }
    record.lists.removeRepeats(by: \.name)
  }

  private static func listPlace(in entry: String) -> ListPlace {
    let parts = entry.pieces(between: "#", keepingEmpty: true)
    if parts.count == 2, !parts[0].isEmpty, let position = LooseNumber.decimal(parts[1]) {
      return ListPlace(name: parts[0].unescaped, position: position)
    }
    return ListPlace(name: entry.unescaped, position: 0)
  }
}
