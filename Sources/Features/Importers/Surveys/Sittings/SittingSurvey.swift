import Books

/// Makes one entry of each book in a `SittingLog`, so that a sitting does not count as a finished book.
///
/// The first row of a book takes in the cells of the others. With two rows for *Emma* of 30 and 25 minutes, it has both
/// days, and the extra "Minutes: 30, 25".
struct SittingSurvey: Survey {
  /// The cells of all sittings with a book, by the number of its first entry.
  private var joinedCells: [Int: [Cell]] = [:]
  /// The numbers of the other entries.
  private var laterEntries: Set<Int> = []

  mutating func decide(from entries: [Entry]) -> [ImportEvent] {
    var remarks: [ImportEvent] = []
    for sample in ColumnSample.ofNewLists(in: entries) {
      guard let log = SittingLog(sample) else { continue }
      sample.list.sittings = log
      for column in sample.list.columns where SittingLog.isEndOfSitting(column) {
        column.meaning = .kept
      }

      let books = Self.entriesByBook(entries.filter { $0.list === sample.list && $0.omission == nil })
      join(books, of: log, hasLengths: SittingLog.hasLengths(sample))
      remarks.append(Self.remark(on: books, of: log))
    }
    return remarks
  }

  func apply(to entry: inout Entry) {
    guard let log = entry.list.sittings else { return }

    if laterEntries.contains(entry.number) {
      entry.omission = .laterSitting
    }
    entry.cells = joinedCells[entry.number] ?? Self.cells(of: entry, in: log)
    entry.style.stated.add(.readings)
    entry.sortCells()
  }

  /// The entries of each book. Rows with one title are one book, unless they name different authors.
  private static func entriesByBook(_ entries: [Entry]) -> [[Entry]] {
    var books: [[Entry]] = []
    var placesByName: [[String]: Int] = [:]
    // The author is often written only at the first sitting.
    var lastAuthors: [String: String] = [:]
    for entry in entries {
      guard let title = SittingLog.book(of: entry.cells) else { continue }
      let author = entry.cells.first(where: \.column.namesAuthor)?.text.folded ?? lastAuthors[title] ?? ""
      lastAuthors[title] = author

      let name = [title, author]
      if let place = placesByName[name] {
        books[place].append(entry)
      } else if let place = placesByName.removeValue(forKey: [title, ""]) {
        // The earlier sittings named no author, and are now known by this one.
        placesByName[name] = place
        books[place].append(entry)
      } else {
        placesByName[name] = books.count
        books.append([entry])
      }
    }
    return books
  }

  /// Without `hasLengths`, the column of pages counts those of each sitting.
  private mutating func join(_ books: [[Entry]], of log: SittingLog, hasLengths: Bool) {
    for entries in books {
      var cells = entries.flatMap { Self.cells(of: $0, in: log) }
      if !hasLengths {
        cells = cells.map { $0.column == .pages ? $0.moved(to: .kept) : $0 }
      }
      joinedCells[entries[0].number] = Self.joined(cells)
      laterEntries.formUnion(entries.dropFirst().map(\.number))
    }
  }

  /// The entry's cells, with its day as that of a sitting.
  private static func cells(of entry: Entry, in log: SittingLog) -> [Cell] {
    let column: Column = log.finishesBook(entry.cells) ? .finishingSitting : .sitting
    return entry.cells.map { cell in
      if cell.source === log.days { return cell.moved(to: column) }
      return cell.source.map(SittingLog.isEndOfSitting) == true ? cell.moved(to: .kept) : cell
    }
  }

  /// One book's cells from those of all its sittings.
  private static func joined(_ cells: [Cell]) -> [Cell] {
    let isFinished = cells.contains { $0.column == .finishingSitting }
    let cellsByHeading = Dictionary(grouping: cells, by: \.heading)

    var joined: [Cell] = []
    for (_, cells) in cellsByHeading.sorted(by: { $0.key < $1.key }) {
      let first = cells[0]
      switch first.column.group {
      case .dates, .prose:
        joined += cells
      case .extras, .undecided:
        joined.append(first.moved(to: .kept, text: cells.map(\.text).joined(separator: ", ")))
      case .shelves where isFinished && first.column.fields.has(.status):
        // The "No" or "Reading" of an earlier sitting has been overtaken.
        joined.append(first.with(text: "read"))
      case .shelves, .rating:
        joined += cells.suffix(1)
      default:
        joined.append(first)
      }
    }
    return joined
  }

  private static func remark(on books: [[Entry]], of log: SittingLog) -> ImportEvent {
    let entries = books.joined()
    let finding =
      "there is a row for each sitting, so \(entries.count.counting("row")) are \(books.count.counting("book"))"
    if entries.contains(where: { log.finishesBook($0.cells) }) {
      return .note(finding.withInitialCapital)
    }
    return .warning(
      "\(finding), and none counts as finished; "
        + "if each was finished at its last sitting, use \(log.days.option(toReadAs: "date read"))")
  }
}
