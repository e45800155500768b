import Books

/// Finds the headings among a sheet's first rows.
///
/// Each row is tried as a header, alone and joined to the row above it, and the one with the most known headings wins.
/// So "My books" above "Title | Author" is skipped. If the winner repeats itself, as "Title | Author | Title |
/// Author" does, the sheet has tables side by side.
enum SheetHeader {
  /// No title or note above a table has this many known headings, so the search ends soon after it finds them.
  private static let conclusiveScore: Int = 4
  /// The most tables that are taken to stand side by side.
  private static let maxTables: Int = 24
  /// A cell of this many bytes is too long for the second row of a header.
  private static let subheadingLengthLimit: Int = 60

  /// One header for each table of the sheet. Empty if no row names a column of titles or ISBNs.
  static func find(
    in rows: [SheetRow], dialect: Dialect?, mapped: [String: Column], hidden: Set<Int>
  ) -> [TableHeader] {
    func header(_ headings: [String], at line: Int) -> TableHeader {
      TableHeader(sheetRow: line, headings: headings, dialect: dialect, mapped: mapped, hidden: hidden)
    }

    let rows = Array(rows.prefix(TableHeader.rowsSearched))
    let lastColumn = rows.compactMap { $0.cells.last?.index }.max() ?? 0
    let width = min(Limits.columns, lastColumn + 1)

    // Columns that `--map` names by their letters are known in any row, so a header must know more than those.
    // They make a header of their own at row 0, above the first row, for a sheet that has no headings.
    let byLetter = header(Array(repeating: "", count: width), at: 0)
    var best: TableHeader?

    func consider(_ candidate: TableHeader, winsTies: Bool) {
      guard candidate.namesBooks, candidate.score > byLetter.score else { return }
      let bestScore = best?.score ?? 0
      if candidate.score > bestScore || (winsTies && candidate.score == bestScore) {
        best = candidate
      }
    }

    for (index, row) in rows.enumerated() {
      consider(header(headings(of: row), at: row.number), winsTies: false)

      // Where two rows do as well as one, the second is part of the header and not a book.
      let followsRow = index > 0 && rows[index - 1].number == row.number - 1
      if followsRow, let joined = headings(of: row, under: rows[index - 1]) {
        consider(header(joined, at: row.number), winsTies: true)
      }

      if let best, best.score >= conclusiveScore, best.line < row.number { break }
    }

    guard let best else {
      return byLetter.namesBooks ? [byLetter] : []
    }
    return headingsOfEachTable(in: best).map { header($0, at: best.line) }
  }

  /// The header of a table that starts below another, if this row is one.
  ///
  /// One of its first four cells must be a heading for titles, and at least half of its cells must be known headings.
  static func laterHeader(in row: SheetRow, mapped: [String: Column], hidden: Set<Int>) -> TableHeader? {
    guard row.cells.count > 1 else { return nil }

    let hasTitleHeading = row.cells.prefix(4).contains { cell in
      cell.text.utf8.count < 20 && Column(heading: cell.text) == .title
    }
    guard hasTitleHeading else { return nil }

    let header = TableHeader(
      sheetRow: row.number, headings: headings(of: row), dialect: nil, mapped: mapped, hidden: hidden)
    guard header.score > 1, 2 * header.score >= row.cells.count else { return nil }
    return header
  }

  /// The single cell just above a table, if it names a period or a status, as "2021" and "To read" do.
  static func caption(of header: TableHeader, in rows: [SheetRow], year: Int?) -> SheetName? {
    guard let above = rows.last(where: { $0.number < header.line }) else { return nil }

    let cellsOverTable = above.cells.filter { cell in
      cell.index < header.headings.count && header.headings[cell.index] != TableHeader.outside
    }
    guard cellsOverTable.count == 1 else { return nil }

    let caption = SheetName(cellsOverTable[0].shown, year: year)
    guard caption.period != nil || caption.status != nil else { return nil }
    return caption
  }

  /// The row's texts by column, with an empty string for each empty cell.
  private static func headings(of row: SheetRow) -> [String] {
    var headings: [String] = []
    for cell in row.cells where cell.index < Limits.columns && cell.index >= headings.count {
      headings += repeatElement("", count: cell.index - headings.count)
      headings.append(cell.shown.tidied)
    }
    return headings
  }

  // MARK: Headers of two rows

  /// The headings of two rows, as with "Dates" merged over "Started" and "Finished". Nil if `row` is no second row.
  private static func headings(of row: SheetRow, under above: SheetRow) -> [String]? {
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

    let ends = starts.dropFirst() + [headings.count]
    return zip(starts, ends).map { start, end in
      var own = Array(repeating: TableHeader.outside, count: headings.count)
      own[start..<end] = headings[start..<end]
      return own
    }
  }
}
