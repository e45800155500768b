import Books

/// Takes what the format readers find, and emits it as events in the file's order.
///
/// Some cells cannot be read without the rest of their column, so an entry may wait in two queues on its way to
/// `RecordBuilder`. Other events wait in the same queues, which keeps the order.
///
/// 1. The first entries of each list wait in `sample`, until they show what its columns hold and how it writes names.
/// 2. An entry with the date 03/04/2021, or with a rating of 4 on an unknown scale, waits in `held` with all that follow
///    it, until `DateSurvey` and `RatingSurvey` decide.
///
/// Both queues are bounded by `Limits`. When one is full, the decision is made from what it holds.
final class Collector {
  /// From `--map`, by heading key.
  let mappedColumns: [String: Column]
  private(set) var hasDetected: Bool = false
  /// The headings of all tables, or the keys of plain JSON.
  var headings: Set<String> = []
  /// The keys by which `--map` could name a column of the tables. Empty for other formats.
  var columnKeys: Set<String> = []
  /// The headings of the first table, in order.
  var firstHeadings: [String] = []
  /// The name of the file or the sheet.
  var listName: String
  /// How much of the file has been read, from 0 to 1. Nil if its size is unknown.
  var progress: () -> Double? = { nil }

  /// An item in one of the two queues.
  private enum Waiting {
    /// `text` is the entry as the file has it, in case it is rejected.
    case entry([Cell], Style, Place, text: String)
    case event(ImportEvent)
  }

  private static let eventsPerProgress: Int = 1024

  private let emit: (ImportEvent) throws -> Void
  private let options: ReadOptions

  private var sample: [Waiting] = []
  private var sampleBytes: Int = 0
  /// Nil while the list's first entries wait in `sample`.
  private var layout: ListLayout?
  private var names: NameSurvey = NameSurvey()
  /// The list has a column in which the public books are ticked, so a book with an empty cell is private.
  private var ticksPublicBooks: Bool = false
  /// The remarks on layouts that were sent, since each sheet of a workbook may give the same.
  private var sentRemarks: Set<String> = []

  private var held: [Waiting] = []
  private var heldBytes: Int = 0
  private var dates: DateSurvey
  private var ratings: RatingSurvey = RatingSurvey()

  private var advice: AdviceLog = AdviceLog()
  private var eventCount: Int = 0
  private var warningCount: Int = 0

  init(name: String, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void) throws {
    mappedColumns = try options.mappedColumns()
    self.options = options
    listName = name
    dates = DateSurvey(given: options.dateOrder)
    self.emit = emit
  }

  /// Reports what kind of file it is. Only the first call counts.
  func detect(_ detection: @autoclosure () -> Detection) throws {
    guard !hasDetected else { return }
    hasDetected = true
    try emit(.detected(detection()))
  }

  /// Takes an entry whose cells are sorted by column. `text` is the entry as the file has it.
  func add(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    let cells = style.isHomemade ? YearlessDates.completed(cells) : cells
    try route(cells, style: style, at: place, text: text())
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

  /// Emits the event, or queues it behind the entries that wait. `size` is the number of bytes that it holds.
  func send(_ event: ImportEvent, size: Int = 0) throws {
    if !sample.isEmpty {
      try addToSample(.event(event), size: size)
    } else if !held.isEmpty {
      try hold(.event(event), size: size)
    } else {
      try emit(event)
      eventCount += 1
      if eventCount % Self.eventsPerProgress == 0, let fraction = progress() {
        try emit(.progress(fraction))
      }
    }
  }

  /// The next entries are of another sheet, with a layout of its own. The orders of dates and the scales of ratings
  /// carry over, since they are the same reader's.
  func endList() throws {
    try releaseSample()
    layout = nil
  }

  /// Emits all that still waits, and then what concerns the whole file. `notice` is a last warning.
  func finish(notice: String?) throws {
    try releaseSample()
    try releaseHeld()

    if !columnKeys.isEmpty {
      for key in mappedColumns.keys.sorted() where !columnKeys.contains(key) {
        try warn("--map names the column \(key.quotedForMessage), which this file does not have")
      }
    }
    for warning in advice.warnings {
      try emit(.warning(warning))
    }
    if !headings.isEmpty {
      try emit(.headings(headings))
    }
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

  // MARK: From an entry to a record

  /// Puts the entry into one of the queues, or builds its record at once.
  private func route(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    guard let layout else {
      let written = text()
      try addToSample(.entry(cells, style, place, text: written), size: Self.size(of: cells, written))
      return
    }

    let cells = layout.applied(to: cells)
    var style = style
    style.names = names

    let needsScale = style.isHomemade && ratings.observe(cells)
    let needsDateOrder = dates.observe(cells, at: place)
    guard needsScale || needsDateOrder || !held.isEmpty else {
      try build(cells, style: style, at: place, text: text())
      return
    }

    let written = text()
    try hold(.entry(cells, style, place, text: written), size: Self.size(of: cells, written))
    if !dates.hasUndecidedColumns, !ratings.needsMoreRatings {
      try releaseHeld()
    }
  }

  private func build(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    var style = style
    style.prose = options.markup ?? style.prose

    var builder = RecordBuilder(
      style: style, dateOrders: dates.orders, ratingScales: ratings.scales, names: style.names)
    for cell in cells {
      builder.add(cell)
    }
    if ticksPublicBooks, !cells.contains(where: { $0.column == .privacy(.asksIfPublic) }) {
      builder.record.isPrivate = true
    }
    builder.keepAsWritten(datesIn: cells)
    builder.keepKeyText(of: cells)
    try add(&builder, at: place, text: text())
  }

  /// Roughly the bytes that a waiting entry takes. Its text is held twice: whole, and in its cells.
  private static func size(of cells: [Cell], _ text: String) -> Int {
    2 * text.utf8.count + cells.count * MemoryLayout<Cell>.stride
  }

  // MARK: Waiting for the layout

  private func addToSample(_ item: Waiting, size: Int) throws {
    sample.append(item)
    sampleBytes += size
    if sample.count >= Limits.surveyedEntries || sampleBytes >= Limits.heldBytes {
      try releaseSample()
    }
  }

  /// Decides the list's layout and its way of writing names from the sample, and then passes the sample on.
  private func releaseSample() throws {
    guard layout == nil, !sample.isEmpty else { return }

    var rows: [[Cell]] = []
    var stated: FieldSet = []
    for case .entry(let cells, let style, _, _) in sample where !style.isVerbatim {
      rows.append(cells)
      stated.formUnion(style.stated)
    }
    try Self.refuseCountsAsTitles(in: rows, stated: stated)

    let survey = LayoutSurvey(ColumnSample(rows: rows, stated: stated, name: listName), mapped: Set(mappedColumns.keys))
    layout = survey.layout
    names = NameSurvey(given: options.nameOrder, rows: rows)
    ticksPublicBooks = rows.joined().contains { $0.column == .privacy(.asksIfPublic) && $0.text.flag == true }

    let waiting = sample
    sample = []
    sampleBytes = 0
    for remark in survey.remarks {
      let isNew = sentRemarks.insert("\(remark)").inserted
      if isNew {
        try send(remark)
      }
    }
    for item in waiting {
      switch item {
      case .entry(let cells, let style, let place, let text): try route(cells, style: style, at: place, text: text)
      case .event(let event): try send(event)
      }
    }
  }

  /// Refuses a list whose only titles are under a heading such as "Books", and are numbers.
  private static func refuseCountsAsTitles(in rows: [[Cell]], stated: FieldSet) throws {
    guard !stated.has(.title), !stated.has(.isbn) else { return }
    let titles = rows.joined().filter { $0.column == .fallbackTitle }
    guard let first = titles.first, Column.areCounts(titles.map(\.text)) else { return }
    throw Refusal(
      "\(first.heading.quotedForMessage) holds numbers rather than titles; name the column of titles with --map COLUMN=title"
    )
  }

  // MARK: Waiting for the orders of dates and the scales of ratings

  private func hold(_ item: Waiting, size: Int) throws {
    held.append(item)
    heldBytes += size + MemoryLayout<ImportEvent>.stride
    if heldBytes > Limits.heldBytes {
      try releaseHeld()
    }
  }

  /// Decides the orders and the scales, and then builds and sends what waited for them.
  private func releaseHeld() throws {
    try dates.decide()
    let waiting = held
    held = []
    heldBytes = 0

    for warning in ratings.decide() {
      try emit(.warning(warning))
    }
    for item in waiting {
      switch item {
      case .entry(let cells, let style, let place, let text): try build(cells, style: style, at: place, text: text)
      case .event(let event): try send(event)
      }
    }
  }
}
