import Books
import CSV

/// Finds the delimiter of a table in a text file, by finding its header.
///
/// Each of the first lines is split at each delimiter that it holds, and the split with the most known headings wins.
/// Here that is line 2 at its semicolons:
///
///     My books, 2023
///     Title;Author;Rating
///     Emma;Austen, Jane;4
struct DelimiterSearch {
  /// A header, and what separates its headings.
  struct Found {
    let header: TableHeader
    /// Nil for runs of spaces.
    let delimiter: UInt8?
  }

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

  private let head: [UInt8]
  private let dialect: Dialect?
  private let mapped: [String: Column]
  private var best: Found?
  private var bestScore: Int = 0

  /// `head` is the start of the file, and `mapped` is from `--map`. Nil if no line has a heading that names books.
  static func find(in head: [UInt8], dialect: Dialect?, mapped: [String: Column]) throws -> Found? {
    var search = DelimiterSearch(head: head, dialect: dialect, mapped: mapped)
    let limit = TableHeader.rowsSearched
    let lines = head.split(separator: .lineFeed, maxSplits: limit, omittingEmptySubsequences: false)
    for (index, line) in lines.prefix(limit).enumerated() where !line.allSatisfy(\.isBlank) {
      try search.consider(line, number: index + 1)
      if search.bestScore >= certainScore { break }
    }

    if let header = search.best?.header, header.headings.count > Limits.columns {
      throw Refusal("more than \(Limits.columns) columns", at: .line(header.line))
    }
    return search.best
  }

  /// For a table without known headings, the delimiter that gives most rows one width. A tab if each is one cell.
  static func commonest(in head: [UInt8]) -> UInt8 {
    let counts = delimiters.map { delimiter in
      var reader = CSVReader(bytes: head, delimiter: delimiter, limits: Limits.csv)
      var widths: [Int] = []
      while widths.count < TableHeader.rowsSearched, (try? reader.advance()) == true {
        if reader.count > 1 || !reader.isEmpty(at: 0) {
          widths.append(reader.count)
        }
      }

      let split = widths.filter { $0 > 1 }
      guard 2 * split.count > widths.count else { return 0 }
      return Dictionary(grouping: split) { $0 }.values.map(\.count).max() ?? 0
    }
    return delimiters[counts.firstIndex(of: counts.max() ?? 0) ?? 0]
  }

  private mutating func consider(_ line: ArraySlice<UInt8>, number: Int) throws {
    let text = String(decoding: line, as: UTF8.self)
    var splits = try splits(of: line, text: text)

    // A row of the table found so far may hold a list, such as "fiction; read; owned", that looks like headings.
    if let best, bestScore > 1 {
      let isRow = splits.contains { $0.delimiter == best.delimiter && $0.headings.count == best.header.headings.count }
      if isRow {
        splits.removeAll { $0.delimiter != best.delimiter }
      }
    }

    for split in splits {
      let byHeading = ColumnMap.withoutLetters(mapped)
      var header = TableHeader(line: number, headings: split.headings, dialect: dialect, mapped: byHeading)
      guard header.namesBooks, header.score > bestScore else { continue }

      bestScore = header.score
      if byHeading.count < mapped.count {
        header = TableHeader(line: number, headings: split.headings, dialect: dialect, mapped: mapped)
      }
      best = Found(header: header, delimiter: split.delimiter)
    }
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

  private init(head: [UInt8], dialect: Dialect?, mapped: [String: Column]) {
    self.head = head
    self.dialect = dialect
    self.mapped = mapped
  }
}
