import Books

/// Takes what the format readers find, and emits it as events in the file's order.
final class Collector {
  /// From `--map`, by heading key.
  let mappedColumns: [String: Column]
  private(set) var hasDetected: Bool = false
  /// Those of the tables, or the keys of plain JSON.
  var headings: Set<String> = []
  /// The keys by which `--map` could name a column of the tables. Empty for other formats.
  var columnKeys: Set<String> = []
  /// Those of the first table, in order.
  var firstHeadings: [String] = []
  /// Of the file or the sheet.
  var listName: String
  var progress: () -> Double? = { nil }

  private enum Held {
    case entry([Cell], Style, Place, text: String)
    case event(ImportEvent)
  }

  private let emit: (ImportEvent) throws -> Void
  private let options: ReadOptions
  /// Nil while the first entries wait, with the events among them, to show what their columns hold.
  private var layout: SheetLayout?
  private var names: NameSurvey = NameSurvey()
  /// The list has a column in which the public books are ticked, so a book with an empty cell is private.
  private var ticksPublicBooks: Bool = false
  private var sample: [Held] = []
  private var sampleBytes: Int = 0
  private var advice: AdviceLog = AdviceLog()
  private var dates: DateSurvey
  private var ratings: RatingSurvey = RatingSurvey()
  private var held: [Held] = []
  private var heldBytes: Int = 0
  private var eventCount: Int = 0
  private var warningCount: Int = 0
  /// Those that were made, since each sheet of a workbook may give the same.
  private var remarks: Set<String> = []

  init(name: String, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void) throws {
    mappedColumns = try options.mappedColumns()
    self.options = options
    listName = name
    dates = DateSurvey(given: options.dateOrder)
    self.emit = emit
  }

  /// Only the first call counts.
  func detect(_ detection: @autoclosure () -> Detection) throws {
    guard !hasDetected else { return }
    hasDetected = true
    try emit(.detected(detection()))
  }

  /// An entry whose cells are sorted by column. It waits if it needs the rest of a column to be read.
  func add(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    let cells = style.isHomemade ? YearlessDates.completed(cells) : cells
    return try add(whole: cells, style: style, at: place, text: text())
  }

  private func add(whole cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    guard let layout else {
      let written = text()
      sample.append(.entry(cells, style, place, text: written))
      sampleBytes += Self.size(of: cells, written)
      return sample.count < Limits.surveyedEntries && sampleBytes < Limits.heldBytes ? () : try settleLayout()
    }
    let cells = layout.settled(cells)
    var style = style
    style.names = names
    let needsScale = style.isHomemade && ratings.notice(cells)
    guard dates.notice(cells, at: place) || needsScale || !held.isEmpty else {
      return try build(cells, style: style, at: place, text: text())
    }
    let written = text()
    try hold(.entry(cells, style, place, text: written), size: Self.size(of: cells, written))
    if !dates.isOpen, !ratings.isOpen { try release() }
  }

  func add(_ builder: inout RecordBuilder, at place: Place, text: @autoclosure () -> String) throws {
    let outcome = builder.finish()
    if case .rejected(let reason) = outcome { return try reject(reason, at: place, text: text()) }
    for problem in builder.problems { try warn(problem, at: place) }
    for item in builder.advice { advice.add(item, at: place) }
    for reference in builder.references { try send(.reference(reference)) }
    if case .book = outcome { try send(.record(builder.record)) }
  }

  func reject(_ reason: String, at place: Place, text: String) throws {
    try send(.rejected(Rejection(place: place.description, reason: reason, text: text)), size: text.utf8.count)
  }

  func warn(_ message: String, at place: Place? = nil) throws {
    warningCount += 1
    guard warningCount <= Limits.warnings else { return }
    try send(.warning(place.map { "\($0): \(message)" } ?? message))
  }

  func send(_ event: ImportEvent, size: Int = 0) throws {
    guard sample.isEmpty else {
      sample.append(.event(event))
      sampleBytes += size
      return sample.count < Limits.surveyedEntries && sampleBytes < Limits.heldBytes ? () : try settleLayout()
    }
    guard held.isEmpty else { return try hold(.event(event), size: size) }
    try emit(event)
    eventCount += 1
    if eventCount % 1024 == 0, let fraction = progress() { try emit(.progress(fraction)) }
  }

  /// The next entries are of another sheet, whose columns are settled anew. Its dates and ratings are the same reader's.
  func endList() throws {
    try settleLayout()
    layout = nil
  }

  func finish(notice: String?) throws {
    try settleLayout()
    try release()
    for key in Set(mappedColumns.keys).subtracting(columnKeys).sorted() where !columnKeys.isEmpty {
      try warn("--map names the column \(key.cited), which this file does not have")
    }
    for warning in advice.warnings { try emit(.warning(warning)) }
    if !headings.isEmpty { try emit(.headings(headings)) }
    if warningCount > Limits.warnings {
      try emit(.warning("\(warningCount - Limits.warnings) more warnings not shown"))
    }
    if let notice { try emit(.warning(notice)) }
    if progress() != nil { try emit(.progress(1)) }
  }

  private func build(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    var style = style
    style.prose = options.markup ?? style.prose
    var builder = RecordBuilder(
      style: style, dateOrders: dates.orders, ratingScales: ratings.scales, names: style.names)
    for cell in cells { builder.add(cell) }
    if ticksPublicBooks, !cells.contains(where: { $0.column == .privacy(.asksIfPublic) }) {
      builder.record.isPrivate = true
    }
    builder.keepAsWritten(datesIn: cells)
    builder.keepKeyText(of: cells)
    try add(&builder, at: place, text: text())
  }

  private static func size(of cells: [Cell], _ text: String) -> Int {
    2 * text.utf8.count + cells.count * MemoryLayout<Cell>.stride
  }

  private func settleLayout() throws {
    guard layout == nil, !sample.isEmpty else { return }
    let waiting = sample
    var (rows, stated): ([[Cell]], FieldSet) = ([], [])
    for case .entry(let cells, let style, _, _) in waiting where !style.isVerbatim {
      rows.append(cells)
      stated.formUnion(style.stated)
    }
    let titles = rows.joined().filter { $0.column == .spareTitle }
    if !stated.has(.title), !stated.has(.isbn), let first = titles.first, Column.areCounts(titles.map(\.text)) {
      throw Refusal(
        "\(first.heading.cited) holds numbers rather than titles; name the column of titles with --map COLUMN=title")
    }
    ticksPublicBooks = rows.joined().contains { $0.column == .privacy(.asksIfPublic) && $0.text.flag == true }
    let settled = SheetLayout(
      SheetLayout.Sample(rows: rows, stated: stated, name: listName), mapped: Set(mappedColumns.keys))
    (layout, names, sample, sampleBytes) = (settled, NameSurvey(given: options.nameOrder, rows: rows), [], 0)
    for remark in settled.remarks where remarks.insert("\(remark)").inserted { try send(remark) }
    for item in waiting {
      switch item {
      case .entry(let cells, let style, let place, let text): try add(whole: cells, style: style, at: place, text: text)
      case .event(let event): try send(event)
      }
    }
  }

  private func hold(_ item: Held, size: Int) throws {
    held.append(item)
    heldBytes += size + MemoryLayout<ImportEvent>.stride
    if heldBytes > Limits.heldBytes { try release() }
  }

  private func release() throws {
    try dates.settle()
    let waiting = held
    (held, heldBytes) = ([], 0)
    for notice in ratings.settle() { try emit(.warning(notice)) }
    for item in waiting {
      switch item {
      case .entry(let cells, let style, let place, let text): try build(cells, style: style, at: place, text: text)
      case .event(let event): try send(event)
      }
    }
  }
}
