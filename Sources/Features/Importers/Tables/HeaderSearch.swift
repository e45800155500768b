import Books
import CSV

/// Finds the header of a table in a text file, and with it the delimiter.
///
/// Each of the first lines is split at each delimiter that it holds, and the split with the most known headings wins.
/// Here that is line 2 at its semicolons:
///
///     My books, 2023
///     Title;Author;Rating
///     Emma;Austen, Jane;4
struct HeaderSearch {
  /// One way to read a line as headings.
  private struct Split {
    /// Nil for a split at runs of spaces.
    let delimiter: UInt8?
    let headings: [String]
  }

  private static let delimiters: [UInt8] = Array("\t,;|".utf8)
  /// No title or note above a table has this many known headings, so the search ends there.
  private static let certainScore: Int = 4
  /// A quoted heading may hold line breaks, so this many bytes after its line are read too.
  private static let bytesAfterLine: Int = 4096
  private static let headingsInMessage: Int = 8

  private let head: [UInt8]
  private let dialect: Dialect?
  private let mapped: [String: Column]
  private var best: TableHeader?
  private var bestScore: Int = 0
  /// The first line at its widest split. It is quoted if no header is found.
  private var firstLine: TableHeader?

  /// `head` is the start of the file, and `mapped` is from `--map`.
  static func find(in head: [UInt8], dialect: Dialect?, mapped: [String: Column]) throws -> TableHeader {
    var search = HeaderSearch(head: head, dialect: dialect, mapped: mapped)
    let limit = TableHeader.rowsSearched
    let lines = head.split(separator: .lineFeed, maxSplits: limit, omittingEmptySubsequences: false)
    for (index, line) in lines.prefix(limit).enumerated() where !line.allSatisfy(\.isBlank) {
      try search.consider(line, number: index + 1)
      if search.bestScore >= certainScore { break }
    }

    guard let header = search.best else { throw search.refusal }
    guard header.headings.count <= Limits.columns else {
      throw Refusal("more than \(Limits.columns) columns", at: .line(header.line))
    }
    return header
  }

  private mutating func consider(_ line: ArraySlice<UInt8>, number: Int) throws {
    let text = String(decoding: line, as: UTF8.self)
    var splits = try splits(of: line, text: text)

    // A row of the table found so far may hold a list, such as "fiction; read; owned", that looks like headings.
    if let best, bestScore > 1 {
      let isRow = splits.contains { $0.delimiter == best.delimiter && $0.headings.count == best.headings.count }
      if isRow {
        splits.removeAll { $0.delimiter != best.delimiter }
      }
    }

    for split in splits {
      let header = TableHeader(
        line: number, delimiter: split.delimiter, headings: split.headings, text: text, dialect: dialect, mapped: mapped
      )
      if isWidestOfFirstLine(header) {
        firstLine = header
      }
      if header.namesBooks, header.score > bestScore {
        best = header
        bestScore = header.score
      }
    }
  }

  private func isWidestOfFirstLine(_ header: TableHeader) -> Bool {
    guard let firstLine else { return !header.headings.isEmpty }
    return header.line == firstLine.line && header.headings.count > firstLine.headings.count
  }

  private func splits(of line: ArraySlice<UInt8>, text: String) throws -> [Split] {
    var delimiters = Self.delimiters.filter(line.contains)
    if delimiters.isEmpty {
      // The line is one heading. It is read as tab-separated, so that the commas below it are text.
      delimiters = [UInt8(ascii: "\t")]
    }

    // One more column than is allowed, so that a header that is too wide shows.
    var limits = Limits.csv
    limits.columns += 1

    var splits: [Split] = []
    let bytes = Array(head[line.startIndex...].prefix(line.count + Self.bytesAfterLine))
    for delimiter in delimiters {
      var reader = CSVReader(bytes: bytes, delimiter: delimiter, limits: limits)
      if try reader.advance() {
        splits.append(Split(delimiter: delimiter, headings: reader.cells.map(\.tidied)))
      }
    }

    let runs = SpacedColumns.runs(in: text)
    if (2...Limits.columns).contains(runs.count) {
      splits.append(Split(delimiter: nil, headings: runs.map(\.text.tidied)))
    }
    return splits
  }

  /// Why a file without a header is refused.
  private var refusal: Refusal {
    guard let firstLine, firstLine.headings.count > 1 else {
      return Refusal(
        "not a list of books in a known format (CSV with a header row, Goodreads XML, JSON, an Open Library dump "
          + "or a list of ISBNs)")
    }

    var shown = firstLine.headings.prefix(Self.headingsInMessage).map(\.quotedForMessage).joined(separator: ", ")
    if firstLine.headings.count > Self.headingsInMessage {
      shown += ", …"
    }
    return Refusal(
      "no title or ISBN column among \(shown); add a header row, or name the column with --map COLUMN=title",
      at: .line(firstLine.line))
  }

  private init(head: [UInt8], dialect: Dialect?, mapped: [String: Column]) {
    self.head = head
    self.dialect = dialect
    self.mapped = mapped
  }
}
