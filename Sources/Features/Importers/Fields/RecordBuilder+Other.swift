import Books

/// The cells of plain fields, ids, covers and extras, and those that say whether an entry is wanted at all.
extension RecordBuilder {
  /// Reads a cell by the kind of value that its field holds.
  mutating func add(_ cell: Cell, to field: Field) {
    switch field.row.kind {
    case .text: record[field] = preferFirst(record[field], or: .text(cell.text), from: cell)
    case .date: addDates(cell)
    case .names: addNames(cell, to: field)
    case .number where field == .lengthMinutes: addLength(cell, secondsInUnit: 60)
    case .number: addCount(cell, to: field)
    case .flag: addFlag(cell, to: field)
    case .readings where isVerbatim:
      let spans = DateSpan.all(in: cell.text) ?? []
      record[field] = .readings(spans.compactMap { $0.reading(in: nil) })
    case .extras where isVerbatim: addExtras(LabelledText.all(in: cell.text), heading: cell.heading)
    case .highlights: addExportedHighlights(cell)
    case .days: addExportedDays(cell)
    // These kinds have columns of their own.
    case .rating, .status, .isbn, .people, .series, .editions, .identifiers, .readings, .lists, .extras, .cells:
      keepAsExtra(cell)
    }
  }

  private mutating func addNames(_ cell: Cell, to field: Field) {
    // A "Yes" or a "No" under "Genre" is no genre.
    if isHomemade, cell.text.flag != nil {
      keepAsExtra(cell)
      return
    }

    var names = items(in: cell, between: ";,|")
    if isHomemade {
      names.removeAll { $0.isPlaceholder || $0.meansNothing }
    }
    let present = record[field]?.items ?? []
    record[field] = .names(present + names)
  }

  private mutating func addCount(_ cell: Cell, to field: Field) {
    guard let count = LooseNumber.count(cell.text) else {
      keepUnreadable(cell, expected: "a count")
      return
    }
    if count > 0 {
      record[field] = .number(count)
    }
  }

  private mutating func addFlag(_ cell: Cell, to field: Field) {
    guard let isSet = cell.text.flag else {
      keepUnreadable(cell, expected: "yes or no")
      return
    }
    if isSet {
      record[field] = .yes
    }
  }

  // MARK: Ids, covers and privacy

  mutating func addOwnID(_ cell: Cell) {
    if record.ownID == nil {
      record.ownID = cell.text.asID
    } else {
      keepAsExtra(cell)
    }
  }

  /// Reads "source:id; source:id", which names the records that a row of shelfie's own export was made from.
  mutating func addExportSources(_ cell: Cell) {
    record.exportedFrom = cell.text.pieces(between: ";").compactMap { entry in
      let parts = entry.pieces(between: ":", keepingEmpty: true).map(\.unescaped)
      guard parts.count >= 2 else { return nil }
      return RecordKey(source: parts[0], id: parts.dropFirst().joined(separator: ":"))
    }
  }

  /// Reads the address of a cover, or the path of its file.
  mutating func addCover(_ cell: Cell) {
    let start = cell.text.prefix("https://".count).lowercased()
    let isAddress = start.hasPrefix("http://") || start.hasPrefix("https://")
    // Goodreads gives the address of a blank picture for a book without a cover.
    let isBlank = isAddress ? cell.text.includes("/nophoto/") : cell.text.meansNothing
    guard !isBlank else { return }

    if isAddress, record.coverURL == nil {
      record.coverURL = cell.text
    } else if !isAddress, record.coverPath == nil {
      record.coverPath = cell.text
    } else {
      keepAsExtra(cell)
    }
  }

  mutating func addPrivacy(_ cell: Cell, in column: PrivacyColumn) {
    if column.isPrivate(cell.text, flag: cell.text.flag) == true {
      record.isPrivate = true
    }
    // The cell may say more than yes or no, such as "Followers".
    if !isVerbatim {
      keepAsExtra(cell)
    }
  }

  // MARK: Extras

  mutating func keepUnlessZero(_ cell: Cell) {
    if cell.text.withoutFloatPoint != "0" {
      keepAsExtra(cell)
    }
  }

  mutating func addUnknown(_ cell: Cell) {
    // An export of chosen columns is not recognized as shelfie's own, but may have its list of extras.
    if cell.heading == "extras" {
      let entries = LabelledText.all(in: cell.text)
      if entries.allSatisfy({ $0.label != nil }) {
        addExtras(entries, heading: cell.heading)
        return
      }
    }
    if let address = BookAddress(in: cell) {
      record.identifiers.append(address.identifier)
    }
    keepAsExtra(cell)
  }

  private mutating func addExtras(_ entries: [LabelledText], heading: String) {
    for entry in entries {
      record.extras.append(Record.Extra(name: entry.label ?? heading, value: entry.text))
    }
  }

  // MARK: Entries that are left out

  mutating func skipIfDeleted(_ cell: Cell) {
    if cell.text.flag == true {
      skip(because: "is marked as deleted")
    }
  }

  mutating func skipUnlessBook(_ cell: Cell) {
    if !cell.text.folded.includes("book") {
      skip(because: "is of the type \(cell.text.quotedForMessage), not a book")
    }
  }

  mutating func skip(because reason: String) {
    let name = record.title ?? "the entry"
    outcome = .skipped
    problems = ["\(name.quotedForMessage) \(reason), and was left out"]
  }
}
