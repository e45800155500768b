import Books

/// A table with a row for each highlight, sitting or finish, and not for each book. Its books are sent at its end.
protocol DeviceLog: AnyObject {
  /// The headings of the columns that are read. No other cell is looked at.
  static var headings: [String] { get }

  init()
  /// `cells` has a text for each of the `headings`, which is empty where the row or the table lacks it.
  func add(_ cells: [String], at place: Place, collector: Collector) throws
  func send(to collector: Collector) throws
}

/// Hands the rows of a table to its `DeviceLog`.
struct DeviceLogReader {
  private let log: any DeviceLog
  /// For each of the log's headings, its place in a row.
  private let places: [Int?]
  private let headings: [String]

  /// By the name of their format.
  private static var logs: [String: any DeviceLog.Type] {
    [
      ReadwiseLog.dialect.format: ReadwiseLog.self,
      AmazonSittings.dialect.format: AmazonSittings.self,
      AmazonFinishes.dialect.format: AmazonFinishes.self,
    ]
  }

  static func reads(_ header: TableHeader) -> Bool { logs[header.dialect.format] != nil }

  /// Nil for a table of any other kind.
  init?(of header: TableHeader) throws {
    let keys = header.headings.map(\.headingKey)
    if keys.contains("device_serial_number".headingKey) { throw AmazonArchive.refusalOfOtherFile }

    guard let kind = Self.logs[header.dialect.format] else { return nil }

    log = kind.init()
    places = kind.headings.map { keys.firstIndex(of: $0.headingKey) }
    headings = places.map { place in place.map { header.headings[$0] } ?? "" }
  }

  func take(_ row: some RowCells, at place: Place, collector: Collector) throws {
    let cells = places.map { place in place.flatMap(row.value)?.text ?? "" }
    // The header comes again where two files were joined.
    guard cells != headings, cells.contains(where: { !$0.isEmpty }) else { return }
    try log.add(cells, at: place, collector: collector)
  }

  func finish(collector: Collector) throws {
    try log.send(to: collector)
  }
}

extension PartialDate {
  /// The local day of a time in UTC, or the day of any other time that can be read in only one way.
  init?(timeOnDevice text: String) {
    if let day = UTCTime(text)?.localDay {
      self = day
    } else if case .certain(let day)? = LooseDate(text), day.day != nil, !text.isNoDate {
      self = day
    } else {
      return nil
    }
    guard !isBeyondTomorrow else { return nil }
  }

  /// Only a device whose clock is wrong gives such a day.
  var isBeyondTomorrow: Bool {
    guard let lastDay = Self.lastDayOfDevices else { return false }
    return self > lastDay
  }

  private static let lastDayOfDevices: PartialDate? = .tomorrow
}
