import Books
import CSV

/// Where a table starts, how its cells are parted, and what its columns hold.
struct TableHeader {
  /// A place in the row, and the column that it feeds.
  struct Slot {
    let index: Int
    let column: Column
    let heading: String
  }

  let line: Int
  /// Nil for columns that only spaces keep apart.
  let delimiter: UInt8?
  let headings: [String]
  let text: String
  let dialect: Dialect
  /// In the order of `Column`.
  let slots: [Slot]
  /// The places of a sheet's hidden columns.
  let hiddenColumns: Set<Int>
  /// The fields that a private or hidden column would feed if it were neither.
  private let unfedFields: FieldSet

  static let rowsSearched: Int = 50
  /// The heading of a column that belongs to another table beside this one.
  static let outside: String = "\u{0}"

  private static let delimiters: [UInt8] = Array("\t,;|".utf8)

  /// Of the first rows, under each delimiter, the one with the most known headings.
  static func find(in head: [UInt8], dialect: Dialect?, mapped: [String: Column]) throws -> TableHeader {
    let lines = head.split(separator: 10, maxSplits: rowsSearched, omittingEmptySubsequences: false).prefix(
      rowsSearched)
    var best: TableHeader?
    var first: TableHeader?
    for (index, line) in lines.enumerated() where line.contains(where: { $0 > 32 }) {
      let splits = try splits(of: line, in: head)
      // A row of the table found so far may hold a list, such as "fiction; read; owned", that looks like headings.
      let isRow =
        best.map { best in best.score > 1 && splits.contains { $0 == best.delimiter && $1.count == best.headings.count }
        } ?? false
      for (delimiter, headings) in splits where !isRow || delimiter == best?.delimiter {
        let header = TableHeader(
          line: index + 1, delimiter: delimiter, headings: headings, text: line, dialect: dialect, mapped: mapped)
        if header.headings.count > first?.headings.count ?? 0, first.map({ $0.line == header.line }) ?? true {
          first = header
        }
        if header.namesBooks, header.score > best?.score ?? 0 { best = header }
      }
      // No title or note above a table has this many known headings.
      if best?.score ?? 0 >= 4 { break }
    }
    guard let best else { throw unrecognized(first) }
    guard best.headings.count <= Limits.columns else {
      throw Refusal("more than \(Limits.columns) columns", at: .line(best.line))
    }
    return best
  }

  var unknownColumns: [String] {
    slots.filter { $0.column == .unknown && !headings[$0.index].isEmpty }.sorted { $0.index < $1.index }.map(\.heading)
  }

  var style: Style {
    Style(
      stated: slots.reduce(into: unfedFields) { $0.formUnion($1.column.fields) }, isVerbatim: dialect.isShelfie,
      isHomemade: dialect.isPlain, prose: dialect.prose, isAllHTML: dialect.isAllHTML)
  }

  /// How many of its headings are known.
  var score: Int { Set(slots.filter { $0.column != .unknown }.map(\.index)).count }

  var namesBooks: Bool {
    Column.nameBook(slots.map(\.column))
      || (score > 1 && slots.contains { $0.column == .spareTitle && Column.wordsForBooks.contains($0.heading.folded) })
  }

  /// Tells what kind of file this is, and which headings it has.
  func announce(to collector: Collector) throws {
    if !collector.hasDetected { collector.firstHeadings = headings.filter { $0 != Self.outside } }
    try collector.detect(
      Detection(format: dialect.format, source: dialect.source, unknownColumns: unknownColumns, header: text))
    collector.headings.formUnion(slots.map(\.heading))
    collector.columnKeys.formUnion(headings.map(\.headingKey))
  }

  static func line(of cells: [String]) -> String {
    var (writer, line) = (CSVWriter(formulaGuard: .apostrophe), [UInt8]())
    for cell in cells { writer.text(cell, to: &line) }
    return String(decoding: line, as: UTF8.self)
  }

  init(sheetRow: Int, headings: [String], dialect: Dialect?, mapped: [String: Column], hidden: Set<Int>) {
    let text = Self.line(of: headings.filter { $0 != Self.outside })
    self.init(
      line: sheetRow, delimiter: nil, headings: headings, text: ArraySlice(text.utf8), dialect: dialect, mapped: mapped,
      isSheet: true, hidden: hidden)
  }

  private init(
    line: Int, delimiter: UInt8?, headings: [String], text: ArraySlice<UInt8>, dialect: Dialect?,
    mapped: [String: Column], isSheet: Bool = false, hidden: Set<Int> = []
  ) {
    self.line = line
    self.delimiter = delimiter
    self.headings = headings
    hiddenColumns = hidden
    self.text = String(decoding: text, as: UTF8.self)
    let keys = headings.map(\.headingKey)
    self.dialect = dialect ?? Dialect(ofKeys: Set(keys))
    let known = self.dialect.columnsByKey
    let taken = Set(keys.compactMap { mapped[$0] }).subtracting(Column.shared)
    let meanings = Column.all(under: headings, readsQualifiers: isSheet)
    var unfedFields: FieldSet = []
    let slots = headings.enumerated().flatMap { index, heading -> [Slot] in
      guard heading != Self.outside else { return [] }
      let usual = known[keys[index]] ?? [meanings[index]]
      let given =
        mapped[keys[index]] ?? (isSheet && !mapped.isEmpty ? mapped[SheetCell.letters(of: index).lowercased()] : nil)
      let discreet = usual.map { hidden.contains(index) ? $0.asHidden : $0 }.map { $0.heeding(heading: heading) }
      // What the column fed before it was hidden is emptied by this.
      if given == nil, discreet != usual { unfedFields.formUnion(usual[0].fields) }
      let columns = given.map { [$0] } ?? discreet.map { taken.contains($0) ? .kept : $0 }
      return columns.map { Slot(index: index, column: $0, heading: heading.isEmpty ? "column \(index + 1)" : heading) }
    }
    self.unfedFields = unfedFields
    self.slots = slots.sorted { ($0.column, keys[$0.index]) < ($1.column, keys[$1.index]) }
  }

  /// A line with no delimiter is one heading, and is read as tab-separated so that commas below it are text.
  private static func splits(of line: ArraySlice<UInt8>, in head: [UInt8]) throws -> [(
    UInt8?, [String]
  )] {
    let present = delimiters.filter(line.contains)
    var splits: [(UInt8?, [String])] = []
    var limits = Limits.csv
    // One more than is allowed, so that a header that is too wide shows.
    limits.columns += 1
    for delimiter in present.isEmpty ? [delimiters[0]] : present {
      var reader = CSVReader(
        bytes: Array(head[line.startIndex...].prefix(line.count + 4096)), delimiter: delimiter, limits: limits)
      guard try reader.advance() else { continue }
      splits.append((delimiter, reader.cells.map(\.tidied)))
    }
    let spaced = SpacedColumns.cells(of: String(decoding: line, as: UTF8.self))
    if (2...Limits.columns).contains(spaced.count) { splits.append((nil, spaced.map(\.text.tidied))) }
    return splits
  }

  private static func unrecognized(_ first: TableHeader?) -> Refusal {
    guard let first, first.headings.count > 1 else {
      return Refusal(
        "not a list of books in a known format (CSV with a header row, Goodreads XML, JSON, an Open Library dump "
          + "or a list of ISBNs)")
    }
    let shown = first.headings.prefix(8).map(\.cited).joined(separator: ", ") + (first.headings.count > 8 ? ", …" : "")
    return Refusal(
      "no title or ISBN column among \(shown); add a header row, or name the column with --map COLUMN=title",
      at: .line(first.line))
  }
}
