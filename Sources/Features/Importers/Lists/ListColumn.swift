import Books
import Platform

/// One column of one list: what the surveys decided about it, and what became of its cells.
///
/// A column headed "Date" starts as `.date`. The surveys may find that it has the day first, and each cell that
/// `RecordBuilder` then takes as a date finished is counted here, for the report.
final class ListColumn {
  /// The cells that fed one field.
  private struct Use {
    let column: Column
    let example: String
    var count: Int = 0
  }

  let heading: String
  /// What its heading, its dialect or `--map` says that it holds.
  let headedAs: Column
  let isMapped: Bool
  /// What `--map` calls it, if it has no heading of its own.
  private let letters: String?

  /// What it holds, once the other columns and its own cells have been weighed.
  var meaning: Column
  /// Nil while each of its dates can be read in only one way.
  var dateOrder: DateOrder?
  let isDateOrderGiven: Bool
  /// Whether a time in UTC is a moment, which falls on a local day. Nil until such a time has been seen.
  var hasMoments: Bool?
  /// The highest rating that it can give. Nil until a number has been seen.
  var ratingScale: Double?
  var nameStyle: NameStyle

  private var filledCount: Int = 0
  private var firstText: String?
  private var uses: [Use] = []
  /// The entry that was counted last. A list in JSON gives one column several cells, which count as one.
  private var lastEntry: Int?

  init(heading: String, headedAs column: Column, isMapped: Bool, letters: String?, options: ReadOptions) {
    self.heading = heading
    self.isMapped = isMapped
    self.letters = letters
    headedAs = column
    meaning = column
    dateOrder = options.dateOrder
    isDateOrderGiven = options.dateOrder != nil
    nameStyle = NameStyle(given: options.nameOrder)
  }

  var hasNewMeaning: Bool { meaning != headedAs }

  /// The option that reads this column as a field, ready to be typed, such as `--map 'Date=date read'`.
  func option(toReadAs field: String) -> String {
    Self.option(toRead: letters ?? heading, as: field)
  }

  static func option(toRead name: String, as field: String) -> String {
    "--map " + "\(name)=\(field)".asShellWord
  }

  // MARK: Counting

  /// Counts a cell of the entry with this number.
  func count(_ text: String, as use: CellUse, inEntry entry: Int) {
    guard use != .blank, entry != lastEntry else { return }
    lastEntry = entry
    filledCount += 1
    if firstText == nil {
      firstText = text
    }

    guard case .field(let column) = use else { return }
    if let index = uses.firstIndex(where: { $0.column == column }) {
      uses[index].count += 1
    } else {
      uses.append(Use(column: column, example: text, count: 1))
    }
  }

  /// Counts a cell that was read together with those of an earlier entry.
  func countLikeEarlierCells(_ text: String, inEntry entry: Int) {
    count(text, as: uses.first.map { .field($0.column) } ?? .noField, inEntry: entry)
  }

  /// Counts a cell that is not even read.
  func countIgnoredCell() {
    filledCount += 1
  }

  var isWorthReporting: Bool { letters == nil || filledCount > 0 }

  var report: ColumnReport {
    // A column of statuses may give more tags than statuses, and is still the status.
    let use = uses.first { $0.column == meaning } ?? uses.max { $0.count < $1.count }
    let column = use?.column ?? meaning

    return ColumnReport(
      heading: heading, field: column.fieldName, used: use?.count ?? 0, filled: filledCount,
      example: use?.example ?? firstText, isUnknown: meaning == .unknown && letters == nil)
  }
}

/// What became of one cell.
enum CellUse: Equatable {
  case field(Column)
  /// No field took it, so it is among the extras, or is ignored.
  case noField
  /// It only stands for an empty cell, as "n/a" does.
  case blank
}
