import Books
import CSV

/// How a table in a text file begins: its delimiter, its first rows and its header.
///
/// `DelimiterSearch` finds how the lines are split. The first lines are then rows as a sheet has them, and
/// `HeaderSearch` does the rest.
struct TextTableStart {
  /// Nil for columns that only spaces keep apart.
  let delimiter: UInt8?
  /// One for each of the tables that stand side by side.
  private(set) var headers: [TableHeader] = []
  /// The first rows, with those above the header.
  private(set) var sample: [TableRow] = []

  /// `head` is the start of the file, and `mapped` is from `--map`.
  init(_ head: [UInt8], dialect: Dialect?, mapped: [String: Column]) throws {
    let lines = head.split(separator: .lineFeed, maxSplits: TableHeader.rowsSearched, omittingEmptySubsequences: false)

    guard let found = try DelimiterSearch.find(in: head, dialect: dialect, mapped: mapped) else {
      let delimiter = DelimiterSearch.commonest(in: head)
      self.delimiter = delimiter
      sample = Self.rows(in: head, delimiter: delimiter, firstLine: 1).filter { !Self.isRemark($0) }
      headers = HeaderSearch.find(in: sample, dialect: dialect, mapped: mapped)
      guard !headers.isEmpty else { throw refusal }
      keepText(of: lines)
      return
    }

    delimiter = found.delimiter
    headers = [found.header]
    if let delimiter, found.header.dialect.isPlain {
      // The lines above the header are read one by one, since a quotation mark there need not be closed.
      for (index, line) in lines.prefix(found.header.line - 1).enumerated() {
        sample += Self.rows(in: Array(line), delimiter: delimiter, firstLine: index + 1)
      }
      let table = Array(head[lines[found.header.line - 1].startIndex...])
      sample += Self.rows(in: table, delimiter: delimiter, firstLine: found.header.line)

      let searched = HeaderSearch.find(in: sample, dialect: dialect, mapped: mapped)
      headers = searched.isEmpty ? headers : searched
    }
    keepText(of: lines)
  }

  /// The number of the line at which reading starts: that of the header, or else of the first book.
  var firstLine: Int {
    guard headers[0].line == 0 else { return headers[0].line }
    return sample.first?.number ?? 1
  }

  /// Gives the headers their line, which the file of rejected rows starts with.
  private mutating func keepText(of lines: [ArraySlice<UInt8>]) {
    for index in headers.indices where (1...lines.count).contains(headers[index].line) {
      headers[index].text = String(decoding: lines[headers[index].line - 1], as: UTF8.self)
    }
  }

  /// The first rows that are not empty.
  private static func rows(in bytes: [UInt8], delimiter: UInt8, firstLine: Int) -> [TableRow] {
    var reader = CSVReader(bytes: bytes, delimiter: delimiter, limits: Limits.csv)
    var rows: [TableRow] = []
    while rows.count < TableHeader.rowsSearched, (try? reader.advance()) == true {
      let cells = reader.whole.cells
      if !cells.isEmpty {
        rows.append(TableRow(number: reader.line + firstLine - 1, cells: cells, statedWidth: reader.count))
      }
    }
    return rows
  }

  /// A comment, or the line that names the delimiter for Excel.
  private static func isRemark(_ row: TableRow) -> Bool {
    row.cells.count == 1 && (row.cells[0].text.hasPrefix("# ") || row.cells[0].text.hasPrefix("sep="))
  }

  /// Why a file without a header is refused.
  private var refusal: Refusal {
    guard let table = UnknownTable(sample), table.firstRow.cells.count > 1 else {
      return Refusal(
        "not a list of books in a known format (CSV with a header row, Goodreads XML, JSON, YAML, an Open Library dump "
          + "or a list of ISBNs); if each line is a title, use --map A=title")
    }
    return Refusal(table.refusalCause, at: .line(table.firstRow.number))
  }
}
