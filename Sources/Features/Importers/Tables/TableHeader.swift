import Books
import CSV

/// Where a table starts, how its cells are separated, and what its columns hold.
///
/// Each heading gets its meaning from the first of these that has one: `--map`, the table's `Dialect`, and the usual
/// headings. "Titel;Autor;Regal-Nr" has slots for `.title`, `.authors` and `.unknown`.
struct TableHeader {
  /// A place in the row, and the column that it feeds. One place may have several slots.
  struct Slot {
    let index: Int
    let column: Column
    let heading: String
  }

  /// The number of the header's line or row, from 1.
  let line: Int
  /// Nil for a sheet, and for columns that only spaces keep apart.
  let delimiter: UInt8?
  let headings: [String]
  /// The header as the file has it. For a sheet it is written as CSV.
  let text: String
  let dialect: Dialect
  /// In the order of `Column`.
  let slots: [Slot]
  /// The places of a sheet's hidden columns.
  let hiddenColumns: Set<Int>
  /// The fields that a private or hidden column would feed if it were neither. The file states that they are empty,
  /// which clears what such a column fed before it was hidden.
  private let withheldFields: FieldSet

  /// The header is looked for in this many rows.
  static let rowsSearched: Int = 50
  /// Where a sheet has tables side by side, `headings` has this mark for each column that belongs to another table.
  /// It is a NUL, which no real heading can hold.
  static let outside: String = "\u{0}"

  /// The header of a table in a workbook.
  init(sheetRow: Int, headings: [String], dialect: Dialect?, mapped: [String: Column], hidden: Set<Int>) {
    let text = Self.csvLine(of: headings.filter { $0 != Self.outside })
    self.init(
      line: sheetRow, delimiter: nil, headings: headings, text: text, dialect: dialect, mapped: mapped, isSheet: true,
      hidden: hidden)
  }

  /// `mapped` is from `--map`, by heading key. With no `dialect`, the headings decide which it is.
  init(
    line: Int, delimiter: UInt8?, headings: [String], text: String, dialect: Dialect?, mapped: [String: Column],
    isSheet: Bool = false, hidden: Set<Int> = []
  ) {
    let keys = headings.map(\.headingKey)
    self.line = line
    self.delimiter = delimiter
    self.headings = headings
    self.text = text
    self.dialect = dialect ?? Dialect(ofKeys: Set(keys))
    hiddenColumns = hidden

    let dialectColumns = self.dialect.columnsByKey
    let usualColumns = Column.all(under: headings, readsQualifiers: isSheet)
    let takenByMap = Set(keys.compactMap { mapped[$0] }).subtracting(Column.repeatable)

    var slots: [Slot] = []
    var withheldFields: FieldSet = []
    for (index, heading) in headings.enumerated() where heading != Self.outside {
      let name = heading.isEmpty ? "column \(index + 1)" : heading
      if let column = Self.column(in: mapped, key: keys[index], index: index, isSheet: isSheet) {
        slots.append(Slot(index: index, column: column, heading: name))
        continue
      }

      let columns = dialectColumns[keys[index]] ?? [usualColumns[index]]
      for column in columns {
        let unlessHidden = hidden.contains(index) ? column.asHidden : column
        var actual = unlessHidden.respectingPrivacy(of: heading)
        if actual != column {
          withheldFields.formUnion(columns[0].fields)
        }
        if takenByMap.contains(actual) {
          actual = .kept
        }
        slots.append(Slot(index: index, column: actual, heading: name))
      }
    }

    self.withheldFields = withheldFields
    self.slots = slots.sorted { left, right in
      (left.column, keys[left.index]) < (right.column, keys[right.index])
    }
  }

  /// What `--map` says of a column. In a sheet it may name the column by its letters, such as "B".
  private static func column(in mapped: [String: Column], key: String, index: Int, isSheet: Bool) -> Column? {
    if let column = mapped[key] { return column }
    guard isSheet, !mapped.isEmpty else { return nil }
    return mapped[SheetCell.letters(of: index).lowercased()]
  }

  /// The headings that were not understood, in the file's order.
  var unknownColumns: [String] {
    let unknown = slots.filter { $0.column == .unknown && !headings[$0.index].isEmpty }
    return unknown.sorted { $0.index < $1.index }.map(\.heading)
  }

  var style: Style {
    var stated = withheldFields
    for slot in slots {
      stated.formUnion(slot.column.fields)
    }
    return Style(
      stated: stated, isVerbatim: dialect.isShelfie, isHomemade: dialect.isPlain, prose: dialect.prose,
      isAllHTML: dialect.isAllHTML)
  }

  /// How many of its headings are known.
  var score: Int {
    let known = slots.filter { $0.column != .unknown }
    return Set(known.map(\.index)).count
  }

  /// Whether its columns identify books. A heading such as "Book" does so only beside another known heading.
  var namesBooks: Bool {
    if Column.canIdentifyBook(slots.map(\.column)) { return true }
    guard score > 1 else { return false }
    return slots.contains { $0.column == .fallbackTitle && Column.wordsForBooks.contains($0.heading.folded) }
  }

  /// Reports what kind of file this is, and which headings it has.
  func announce(to collector: Collector) throws {
    if !collector.hasDetected {
      collector.firstHeadings = headings.filter { $0 != Self.outside }
    }
    try collector.detect(
      Detection(format: dialect.format, source: dialect.source, unknownColumns: unknownColumns, header: text))
    collector.headings.formUnion(slots.map(\.heading))
    collector.columnKeys.formUnion(headings.map(\.headingKey))
  }

  /// The cells as a line of CSV.
  static func csvLine(of cells: [String]) -> String {
    var writer = CSVWriter(formulaGuard: .apostrophe)
    var line: [UInt8] = []
    for cell in cells {
      writer.text(cell, to: &line)
    }
    return String(decoding: line, as: UTF8.self)
  }
}
