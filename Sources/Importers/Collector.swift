import Books

/// Takes what the format readers find, and emits it as events in the file's order.
final class Collector {
  /// From `--map`, by heading key.
  let mappedColumns: [String: Column]
  private(set) var hasDetected: Bool = false

  private enum Held {
    case entry([Cell], Style, Place, text: String)
    case event(ImportEvent)
  }

  private let emit: (ImportEvent) throws -> Void
  private let progress: () -> Double?
  private var dates: DateSurvey
  private var ratings: RatingSurvey = RatingSurvey()
  private var held: [Held] = []
  private var heldBytes: Int = 0
  private var eventCount: Int = 0
  private var warningCount: Int = 0

  init(options: ReadOptions, progress: @escaping () -> Double?, emit: @escaping (ImportEvent) throws -> Void) throws {
    mappedColumns = try options.mappedColumns()
    dates = DateSurvey(given: options.dateOrder)
    self.progress = progress
    self.emit = emit
  }

  /// Only the first call counts.
  func detect(_ detection: @autoclosure () -> Detection) throws {
    guard !hasDetected else { return }
    hasDetected = true
    try emit(.detected(detection()))
  }

  /// An entry whose cells are sorted by column. It waits if a date or a rating needs the rest of its column.
  func add(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    let needsScale = style.isHomemade && ratings.notice(cells)
    guard dates.notice(cells, at: place) || needsScale || !held.isEmpty else {
      return try build(cells, style: style, at: place, text: text())
    }
    let written = text()
    let size = 2 * written.utf8.count + cells.count * MemoryLayout<Cell>.stride
    try hold(.entry(cells, style, place, text: written), size: size)
    if !dates.isOpen, !ratings.isOpen { try release() }
  }

  func add(_ builder: inout RecordBuilder, at place: Place, text: @autoclosure () -> String) throws {
    let outcome = builder.finish()
    if case .rejected(let reason) = outcome { return try reject(reason, at: place, text: text()) }
    for problem in builder.problems { try warn(problem, at: place) }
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
    guard held.isEmpty else { return try hold(.event(event), size: size) }
    try emit(event)
    eventCount += 1
    if eventCount % 1024 == 0, let fraction = progress() { try emit(.progress(fraction)) }
  }

  func finish(notice: String?) throws {
    try release()
    if warningCount > Limits.warnings {
      try emit(.warning("\(warningCount - Limits.warnings) more warnings not shown"))
    }
    if let notice { try emit(.warning(notice)) }
    if progress() != nil { try emit(.progress(1)) }
  }

  private func build(_ cells: [Cell], style: Style, at place: Place, text: @autoclosure () -> String) throws {
    var builder = RecordBuilder(style: style, dateOrders: dates.orders, ratingScales: ratings.scales)
    for cell in cells { builder.add(cell) }
    builder.keepAsWritten(datesIn: cells)
    try add(&builder, at: place, text: text())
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
