import Books
import CSV

/// Where a table starts, and what its columns hold.
///
/// Each heading gets its meaning from the first of these that has one: `--map`, the table's `Dialect`, and the usual
/// headings. "Titel;Autor;Regal-Nr" has slots for `.title`, `.authors` and `.unknown`.
struct TableHeader {
  /// A place in the row, and the column that it feeds. One place may have several slots.
  struct Slot {
    let index: Int
    let column: Column
    let heading: String
    /// `--map` names it.
    var isMapped: Bool = false
  }

  /// The number of the header's line or row, from 1. It is 0 for a table without a header.
  let line: Int
  /// The number of its first line. A header may have two.
  var firstLine: Int
  let headings: [String]
  /// The header as a text file has it. Nil for a sheet.
  var text: String?
  let dialect: Dialect
  /// In the order of `Column`.
  private(set) var slots: [Slot] = []
  /// The places of a sheet's hidden columns.
  let hiddenColumns: Set<Int>
  /// `--map` names the titles by a letter, but the letters do not fit these headings, and were not used.
  let defiesLetters: Bool
  /// The fields that a private or hidden column would feed if it were neither. The file states that they are empty,
  /// which clears what such a column fed before it was hidden.
  private var withheldFields: FieldSet = []

  /// The header is looked for in this many rows.
  static let rowsSearched: Int = 50
  /// Where a sheet has tables side by side, `headings` has this mark for each column that belongs to another table.
  /// It is a NUL, which no real heading can hold.
  static let outside: String = "\u{0}"

  /// `mapped` is from `--map`, by heading key. With no `dialect`, the headings decide which it is.
  init(line: Int, headings: [String], dialect: Dialect?, mapped: [String: Column], hidden: Set<Int> = []) {
    let keys = headings.map(\.headingKey)
    self.line = line
    firstLine = line
    self.headings = headings
    self.dialect = dialect ?? Dialect(ofKeys: Set(keys))
    hiddenColumns = hidden

    let dialectColumns = self.dialect.columnsByKey
    let usualColumns = Column.all(under: headings)
    let headed = keys.indices.map { dialectColumns[keys[$0]] ?? [usualColumns[$0]] }

    let map = ColumnMap(mapped, keys: keys, headed: headed.map { $0[0] })
    defiesLetters = map.hasUnfitLetters
    let takenByMap = Set(map.columns.values).subtracting(Column.repeatable)

    for (index, heading) in headings.enumerated() where heading != Self.outside {
      let name = heading.isEmpty ? Self.name(ofUnheaded: index) : heading
      if let column = map.columns[index] {
        slots.append(Slot(index: index, column: column, heading: name, isMapped: true))
        continue
      }

      for column in headed[index] {
        let unlessHidden = hidden.contains(index) ? column.asHidden : column
        let actual = unlessHidden.respectingPrivacy(of: heading)
        if actual != column {
          withheldFields.formUnion(headed[index][0].fields)
        }
        slots.append(Slot(index: index, column: takenByMap.contains(actual) ? .kept : actual, heading: name))
      }
    }

    slots.sort { left, right in
      (left.column, keys[left.index]) < (right.column, keys[right.index])
    }
  }

  static func name(ofUnheaded index: Int) -> String { "column \(index + 1)" }

  /// The letters by which `--map` must name a column, since its heading is missing or not its alone.
  func lettersNaming(_ index: Int) -> String? {
    let heading = headings[index]
    guard heading.isEmpty || headings.count(where: { $0 == heading }) > 1 else { return nil }
    return TableCell.letters(of: index)
  }

  var isBesideOthers: Bool { headings.first == Self.outside || headings.last == Self.outside }

  /// The first slot that holds titles.
  var slotOfTitles: Slot? { slots.first { $0.column == .title || $0.column == .fallbackTitle } }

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
    if dialect.isShelfie, OwnRowReader.placeOfKey(among: headings) != nil { return true }
    guard score > 1 else { return false }
    return slots.contains { $0.column == .fallbackTitle && Column.wordsForBooks.contains($0.heading.folded) }
  }

  /// Reports what kind of file this is, and which headings it has.
  func announce(to collector: Collector) throws {
    if !collector.hasDetected {
      collector.firstHeadings = headings.filter { $0 != Self.outside }
      let headerLine = line == 0 ? nil : text ?? Self.csvLine(of: collector.firstHeadings)
      try collector.detect(Detection(format: dialect.format, source: dialect.source, header: headerLine))
    }
    collector.headings.formUnion(slots.map(\.heading))
    collector.columnKeys.formUnion(headings.map(\.headingKey))
    collector.columnKeys.formUnion(headings.indices.map(ColumnMap.key(ofLettersAt:)))
  }

  /// A sheet's row as CSV under the workbook's first header, so that the rejected rows of all sheets can be mended and
  /// imported as one file. Cells of other columns come last.
  func csvLine(of row: TableRow, under firstHeadings: [String]) -> String {
    // Most rows are under the first header, and their headings need not be compared one by one.
    if headings == firstHeadings, row.width <= headings.count {
      return Self.csvLine(of: headings.indices.map { row.value(at: $0)?.text ?? "" })
    }

    var texts = Array(repeating: "", count: firstHeadings.count)
    for cell in row.cells {
      let heading = cell.index < headings.count ? headings[cell.index] : ""
      guard heading != Self.outside else { continue }

      let freeColumn = firstHeadings.indices.first { index in
        texts[index].isEmpty && firstHeadings[index].lowercased() == heading.lowercased()
      }
      if let freeColumn {
        texts[freeColumn] = cell.text
      } else {
        texts.append(cell.text)
      }
    }
    return Self.csvLine(of: texts)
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
