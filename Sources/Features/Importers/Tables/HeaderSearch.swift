import Books

/// Finds the headings among a table's first rows.
///
/// Each row is tried as a header, alone and joined to the row above it, and the one with the most known headings wins.
/// So "My books" above "Title | Author" is skipped. If the winner repeats itself, as "Title | Author | Title |
/// Author" does, the sheet has tables side by side.
enum HeaderSearch {
  /// No title or note above a table has this many known headings, so the search ends soon after it finds them.
  private static let conclusiveScore: Int = 4
  /// The most tables that are taken to stand side by side.
  private static let maxTables: Int = 24
  /// A cell of this many bytes is too long for the second row of a header.
  private static let subheadingLengthLimit: Int = 60

  /// One header for each table of the sheet. Empty if no column is known to hold titles or ISBNs.
  static func find(
    in rows: [TableRow], dialect: Dialect?, mapped: [String: Column], hidden: Set<Int> = []
  ) -> [TableHeader] {
    let rows = Array(rows.prefix(TableHeader.rowsSearched))
    func header(_ headings: [String], at line: Int) -> TableHeader {
      TableHeader(line: line, headings: headings, dialect: dialect, mapped: mapped, hidden: hidden)
    }

    if let best = bestHeader(in: rows, dialect: dialect, mapped: ColumnMap.withoutLetters(mapped)) {
      return headingsOfEachTable(in: best).map { headings in
        var table = header(headings, at: best.line)
        table.firstLine = best.firstLine
        return table
      }
    }

    guard !mapped.isEmpty, let table = UnknownTable(rows) else { return [] }
    // The headings themselves may be letters, such as "t" and "a".
    let areMappedKeys = Set(table.firstRow.cells.map(\.text.headingKey)).isSuperset(of: mapped.keys)
    let byLetter =
      if areMappedKeys || table.hasHeader {
        header(headings(of: table.firstRow), at: table.firstRow.number)
      } else {
        header(Array(repeating: "", count: usualWidth(of: rows)), at: 0)
      }
    return byLetter.namesBooks ? [byLetter] : []
  }

  /// The width that nearly all lines have, so that one with a stray comma shows. Otherwise that of the widest row.
  private static func usualWidth(of rows: [TableRow]) -> Int {
    let stated = rows.compactMap(\.statedWidth)
    let usual = stated.first { width in stated.has(share: 0.8) { $0 == width } }
    return min(Limits.columns, usual ?? rows.map(\.width).max() ?? 0)
  }

  /// The row, or the pair of rows, with the most known headings.
  private static func bestHeader(in rows: [TableRow], dialect: Dialect?, mapped: [String: Column]) -> TableHeader? {
    var best: TableHeader?

    func consider(_ headings: [String], lines: ClosedRange<Int>, winsTies: Bool) {
      var candidate = TableHeader(line: lines.upperBound, headings: headings, dialect: dialect, mapped: mapped)
      candidate.firstLine = lines.lowerBound
      guard candidate.namesBooks else { return }

      let bestScore = best?.score ?? 0
      if candidate.score > bestScore || (winsTies && candidate.score == bestScore) {
        best = candidate
      }
    }

    for (index, row) in rows.enumerated() {
      consider(headings(of: row), lines: row.number...row.number, winsTies: false)

      // Where two rows do as well as one, the second is part of the header and not a book.
      let followsRow = index > 0 && rows[index - 1].number == row.number - 1
      if followsRow, let joined = headings(of: row, under: rows[index - 1]) {
        consider(joined, lines: row.number - 1...row.number, winsTies: true)
      }

      if let best, best.score >= conclusiveScore, best.line < row.number { break }
    }
    return best
  }

  /// The header of a table that starts below another, if this row is one.
  ///
  /// One of its first four cells must be a heading for titles, and at least half of its cells must be known headings.
  static func laterHeader(in row: TableRow, below earlier: TableHeader, mapped: [String: Column]) -> TableHeader? {
    guard row.cells.count > 1 else { return nil }

    let hasTitleHeading = row.cells.prefix(4).contains { cell in
      cell.text.utf8.count < 20 && Column(heading: cell.text) == .title
    }
    guard hasTitleHeading else { return nil }

    let header = TableHeader(
      line: row.number, headings: headings(of: row), dialect: .plain, mapped: mapped, hidden: earlier.hiddenColumns)
    guard header.score > 1, 2 * header.score >= row.cells.count else { return nil }
    return header
  }

  /// The single cell just above a table, such as "2021" or "To read".
  static func caption(of header: TableHeader, in rows: [TableRow]) -> String? {
    // The captions of tables that stand side by side look like the first row of a header.
    let line = header.isBesideOthers ? header.line : header.firstLine
    guard let above = rows.last(where: { $0.number < line }) else { return nil }

    let cellsOverTable = above.cells.filter { cell in
      cell.index < header.headings.count && header.headings[cell.index] != TableHeader.outside
    }
    return cellsOverTable.count == 1 ? cellsOverTable[0].shown : nil
  }

  /// The row's texts by column, with an empty string for each empty cell.
  private static func headings(of row: TableRow) -> [String] {
    var headings: [String] = []
    for cell in row.cells where cell.index < Limits.columns && cell.index >= headings.count {
      headings += repeatElement("", count: cell.index - headings.count)
      headings.append(cell.shown.tidied)
    }
    let width = min(row.statedWidth ?? 0, Limits.columns)
    return headings + repeatElement("", count: max(0, width - headings.count))
  }

  // MARK: Headers of two rows

  /// The headings of two rows, as with "Dates" merged over "Started" and "Finished". Nil if `row` is no second row.
  private static func headings(of row: TableRow, under above: TableRow) -> [String]? {
    let isShortText = row.cells.allSatisfy { $0.kind == .text && $0.text.utf8.count < subheadingLengthLimit }
    guard above.cells.count > 1, isShortText else { return nil }

    var upper = headings(of: above)
    var lower = headings(of: row)
    let width = max(upper.count, lower.count)
    upper += repeatElement("", count: width - upper.count)
    lower += repeatElement("", count: width - lower.count)
    spread(&upper, over: lower)

    var joined: [String] = []
    var hasKnownPair = false
    for (heading, subheading) in zip(upper, lower) {
      if subheading.isEmpty {
        joined.append(heading)
      } else if heading.isEmpty || heading == subheading {
        joined.append(subheading)
      } else if Column(heading: heading) == .title {
        // What is under "Title" is a book, even one that is called "Summary".
        return nil
      } else if let known = knownHeading(subheading, under: heading) {
        hasKnownPair = true
        joined.append(known)
      } else {
        joined.append(heading + " " + subheading)
      }
    }
    return hasKnownPair ? joined : nil
  }

  /// Extends each upper heading to the right over the lower ones, up to the next, whether or not it was merged.
  private static func spread(_ upper: inout [String], over lower: [String]) {
    for index in upper.indices.dropFirst() where upper[index].isEmpty {
      let left = index - 1
      if !lower[index].isEmpty, !lower[left].isEmpty, upper[left] != lower[left] {
        upper[index] = upper[left]
      }
    }
  }

  /// The two headings together if that is a known heading, as "Date Started" is, or else the lower one if it is known.
  private static func knownHeading(_ subheading: String, under heading: String) -> String? {
    let combined = heading + " " + subheading
    if Column(heading: combined) != nil { return combined }

    // "Year" under "Started" is not the year of publication.
    let isPartOfDate = Column(heading: heading) == .started && HeadingWords(subheading).column != .rating
    guard !isPartOfDate, Column(heading: subheading) != nil else { return nil }
    return subheading
  }

  // MARK: Tables side by side

  /// The headings of each table, where the heading for titles comes again to the right.
  ///
  /// Each list is as wide as the sheet, and has `TableHeader.outside` in the columns of the other tables.
  private static func headingsOfEachTable(in header: TableHeader) -> [[String]] {
    let headings = header.headings
    guard let titleSlot = header.slotOfTitles else { return [headings] }

    let keys = headings.map(\.headingKey)
    let titleIndices = keys.indices.filter { keys[$0] == keys[titleSlot.index] }
    guard (2...maxTables).contains(titleIndices.count) else { return [headings] }

    // A table starts as far to the left of its titles as its headings repeat those of the first table.
    let firstTitle = titleIndices[0]
    var starts = [0]
    for (previousTitle, title) in zip(titleIndices, titleIndices.dropFirst()) {
      let distances = 1..<min(firstTitle + 1, title - previousTitle)
      let repeated = distances.prefix { keys[title - $0] == keys[firstTitle - $0] }
      starts.append(title - repeated.count)
    }

    // A lone "Title" at the end of a wide table is one more of its columns.
    let ends = starts.dropFirst() + [headings.count]
    let widths = zip(starts, ends).map { start, end in headings[start..<end].count { !$0.isEmpty } }
    guard widths.allSatisfy({ $0 > 1 }) || widths[0] == 1 else { return [headings] }

    return zip(starts, ends).map { start, end in
      var own = Array(repeating: TableHeader.outside, count: headings.count)
      own[start..<end] = headings[start..<end]
      return own
    }
  }
}
