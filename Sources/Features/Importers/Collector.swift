import Books

/// Takes what the format readers find, and emits it as events in the file's order.
///
/// Some cells cannot be read without the rest of their column, so an entry passes through the `SurveyBuffer` on its way
/// to `RecordBuilder`. What becomes of each cell there is counted for the report on the columns.
final class Collector {
  let options: ReadOptions
  /// From `--map`, by heading key.
  let mappedColumns: [String: Column]
  private(set) var hasDetected: Bool = false
  /// The headings of all tables, or the keys of plain JSON.
  var headings: Set<String> = []
  /// The keys by which `--map` could name a column of the tables. Empty for other formats.
  var columnKeys: Set<String> = []
  /// The headings of the first table, in order.
  var firstHeadings: [String] = []
  /// The name of the file.
  var listName: String
  /// How much of the file has been read, from 0 to 1. Nil if its size is unknown.
  var progress: () -> Double? = { nil }

  private static let eventsPerProgress: Int = 1024
  /// The fields that an entry's keys can fill.
  private static let fieldsOfKeys: FieldSet = {
    var fields = FieldSet(fields: [.isPrivate, .coverFile])
    for column in Column.byHeadingKey.values {
      fields.formUnion(column.fields)
    }
    return fields
  }()

  private let emit: (ImportEvent) throws -> Void
  private var buffer: SurveyBuffer
  private var lists: [EntryList] = []
  private var advice: AdviceLog = AdviceLog()
  private var tallies: RowTallies = RowTallies()
  private var clearsMissingKeys: Bool = false
  private var entryCount: Int = 0
  private var eventCount: Int = 0
  private var warningCount: Int = 0

  init(name: String, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void) throws {
    mappedColumns = try options.mappedColumns()
    self.options = options
    listName = name
    buffer = SurveyBuffer(options: options)
    self.emit = emit
  }

  /// Reports what kind of file it is. Only the first call counts.
  func detect(_ detection: @autoclosure () -> Detection) throws {
    guard !hasDetected else { return }
    hasDetected = true
    let detection = detection()
    clearsMissingKeys = detection.clearsMissingKeys
    try emit(.detected(detection))
  }

  /// Makes the list for a table. `name` is that of its sheet, if it has one.
  func beginList(named name: String? = nil) -> EntryList {
    let list = EntryList(name: name ?? listName, options: options)
    list.namedYear = SheetName.year(mentionedIn: listName)
    lists.append(list)
    return list
  }

  // MARK: Entries

  /// Takes an entry of a file that is one list and has no header. `cells` are sorted by column, and `text` is the entry
  /// as the file has it.
  func add(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    let list = lists.first ?? beginList()
    var cells = cells
    for index in cells.indices {
      cells[index].source = list.column(of: cells[index], mapped: mappedColumns)
    }
    try add(cells, to: list, style: style, at: place, text: text())
  }

  /// Takes a row of a table, whose cells know their columns.
  func add(_ cells: [Cell], to list: EntryList, style: Style, at place: Place, text: @autoclosure () -> String) throws {
    entryCount += 1
    let entry = Entry(number: entryCount, list: list, cells: cells, style: style, place: place)
    if let surveyed = buffer.passing(entry) {
      try build(surveyed, text: text())
      return
    }

    buffer.hold(entry, text: text())
    if buffer.isFull {
      try releaseBuffer()
    }
  }

  /// Takes an entry that its reader has put into a builder itself.
  func add(_ builder: inout RecordBuilder, at place: Place, text: @autoclosure () -> String) throws {
    let outcome = builder.finish()
    if case .rejected(let reason) = outcome {
      try reject(reason, at: place, text: text())
      return
    }

    for problem in builder.problems {
      try warn(problem, at: place)
    }
    for item in builder.advice {
      advice.add(item, at: place)
    }
    for reference in builder.references {
      try send(.reference(reference))
    }
    if case .book = outcome {
      try send(.record(builder.record))
    }
  }

  private func releaseBuffer() throws {
    for item in try buffer.release() {
      switch item {
      case .entry(let entry, let text): try build(entry, text: text)
      case .event(let event): try send(event)
      }
    }
  }

  private func build(_ entry: Entry, text: @autoclosure () -> String) throws {
    switch entry.omission {
    case .otherType(let column):
      tally(TypeSurvey.problem(in: column), at: entry.place, of: entry.list)
      return
    case .laterSitting:
      for cell in entry.cells {
        cell.source?.countLikeEarlierCells(cell.text, inEntry: entry.number)
      }
      return
    case nil:
      break
    }

    var style = entry.style
    style.prose = options.markup ?? style.prose
    if clearsMissingKeys {
      style.stated.formUnion(Self.fieldsOfKeys)
    }
    var builder = RecordBuilder(style: style)
    for cell in entry.cells {
      let use = builder.use(cell)
      cell.source?.count(cell.text, as: use, inEntry: entry.number)
    }
    builder.keepAsWritten(datesIn: entry.cells)
    builder.keepKeyText(of: entry.cells)

    try add(&builder, at: entry.place, text: text())
    entry.list.count(builder.record)
  }

  // MARK: Other events

  func reject(_ reason: String, at place: Place, text: String) throws {
    let rejection = Rejection(place: place.description, reason: reason, text: text)
    try send(.rejected(rejection), size: text.utf8.count)
  }

  /// Warnings beyond `Limits.warnings` are only counted.
  func warn(_ message: String, at place: Place? = nil) throws {
    warningCount += 1
    guard warningCount <= Limits.warnings else { return }
    if let place {
      try send(.warning("\(place): \(message)"))
    } else {
      try send(.warning(message))
    }
  }

  /// Counts a row with a problem that is reported once for its list.
  func tally(_ problem: String, at place: Place, of list: EntryList) {
    tallies.add(problem, at: place, listName: list.name)
  }

  /// Emits the event, or holds it behind the entries that wait. `size` is the number of bytes that it holds.
  func send(_ event: ImportEvent, size: Int = 0) throws {
    guard buffer.isEmpty else {
      buffer.hold(event, size: size)
      if buffer.isFull {
        try releaseBuffer()
      }
      return
    }

    try emit(event)
    eventCount += 1
    if eventCount % Self.eventsPerProgress == 0, let fraction = progress() {
      try emit(.progress(fraction))
    }
  }

  // MARK: The end of the file

  /// Emits all that still waits, and then what concerns the whole file. `notice` is a last warning.
  func finish(notice: String?) throws {
    try releaseBuffer()

    for warning in tallies.warnings + warningsOfUnusedMappings + advice.warnings {
      try emit(.warning(warning))
    }
    if !headings.isEmpty {
      try emit(.headings(headings))
    }
    try reportColumns()
    if warningCount > Limits.warnings {
      try emit(.warning("\(warningCount - Limits.warnings) more warnings not shown"))
    }
    if let notice {
      try emit(.warning(notice))
    }
    if progress() != nil {
      try emit(.progress(1))
    }
  }

  private var warningsOfUnusedMappings: [String] {
    guard !columnKeys.isEmpty else { return [] }
    let unused = mappedColumns.keys.sorted().filter { !columnKeys.contains($0) }
    return unused.map { "--map names the column \($0.quotedForMessage), which this file does not have" }
  }

  private func reportColumns() throws {
    guard !lists.isEmpty else { return }
    // A sheet often has columns with neither a heading nor cells.
    let reports = lists.flatMap(\.columns).filter(\.isWorthReporting).map(\.report)
    try emit(.columns(ColumnReport.combined(reports)))

    var doubts = lists.flatMap(\.openDoubts).map(\.message)
    doubts.removeRepeats()
    for doubt in doubts {
      try emit(.doubt(doubt))
    }
  }
}
