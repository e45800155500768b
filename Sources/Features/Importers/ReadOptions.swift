import Books

/// What the user says about a file, where its content leaves something open.
package struct ReadOptions: Sendable {
  /// An option names a format, a field or an encoding that does not exist.
  package struct Invalid: Error, CustomStringConvertible {
    package let description: String
  }

  /// One of `Importer.formatNames`.
  package var format: String?
  /// From a column's heading to the field that it holds.
  package var columnMap: [String: String] = [:]
  package var dateOrder: DateOrder?
  package var nameOrder: NameOrder?
  /// The year of a log whose dates lack one.
  package var readIn: Int?
  /// What reviews and blurbs are written in, whatever the format usually has.
  package var markup: TextMarkup?
  /// A name that iconv knows, for text that is not UTF-8, UTF-16 or Windows-1252.
  package var encoding: String?
  /// The encoding was given for an earlier file, so it yields to a file that is plainly Unicode.
  package var isEncodingRemembered: Bool = false
  /// The sheets of a workbook to read. By default, the visible ones that are lists of books.
  package var sheets: [String] = []

  /// The shelf that an Open Library reading log lists, since the log does not say. By default, the one in its name.
  package var shelf: Status?

  /// The input answers a look-up, so `{}` means that nothing was found. As a file it is refused.
  package var isReply: Bool = false

  /// Finds the book that a row of shelfie's own export was made from. It is called on the thread that reads the file.
  package var findBook: (@Sendable (RowKey) throws -> Int?)?

  package init() {}

  package func validate() throws {
    _ = try chosenFormat()
    _ = try mappedColumns()
    if let encoding, Transcoder(from: encoding) == nil {
      throw Invalid(description: "unknown encoding \(encoding.quotedForMessage); `iconv --list` shows the names")
    }
  }

  /// The format that `--format` names, or nil if none was given.
  func chosenFormat() throws -> Format? {
    guard let format else { return nil }
    guard let chosen = Format(name: format) else {
      let names = Importer.formatNames.joined(separator: ", ")
      throw Invalid(description: "unknown format \(format.quotedForMessage); the formats are \(names)")
    }
    return chosen
  }

  /// The columns that `--map` names, by heading key.
  func mappedColumns() throws -> [String: Column] {
    var columns: [String: Column] = [:]
    for (heading, field) in columnMap.sorted(by: { $0.key < $1.key }) {
      guard let column = Column(mappedTo: field) else {
        let names = (Column.fieldNames + ["extra", "ignore"]).joined(separator: ", ")
        throw Invalid(description: "unknown field \(field.quotedForMessage) in --map; the fields are \(names)")
      }
      columns[heading.headingKey] = column
    }
    return columns
  }
}

extension Column {
  /// The columns that several of a file's columns may feed at once.
  static let repeatable: Set<Column> = [.ignored, .kept, .tags, .notes]

  /// The column for the name of a field in `--map`.
  init?(mappedTo field: String) {
    switch field {
    case "ignore": self = .ignored
    case "extra": self = .kept
    default:
      guard let column = Column(heading: field) else { return nil }
      self = column.asGiven
    }
  }

  /// What the column is when `--map` names it: a start or a finish is then certain, and needs no survey. A month or a
  /// day stays undecided, since it still has to be joined with its year.
  private var asGiven: Column {
    switch self {
    case .mayBeFinished: .finished
    case .mayBeStarted: .started
    default: self
    }
  }
}
