import Books

/// Finds the headings among a sheet's first rows.
enum SheetHeader {
  /// One for each table, since tables may stand side by side. Empty if no row names a column of titles or ISBNs.
  static func find(in rows: [SheetRow], dialect: Dialect?, mapped: [String: Column], hidden: Set<Int>) -> [TableHeader]
  {
    let rows = Array(rows.prefix(TableHeader.rowsSearched))
    func header(_ headings: [String], at line: Int) -> TableHeader {
      TableHeader(sheetRow: line, headings: headings, dialect: dialect, mapped: mapped, hidden: hidden)
    }
    let width = min(Limits.columns - 1, rows.compactMap { $0.cells.last?.index }.max() ?? 0)
    // Columns that `--map` names by their letters are known in any row, and so do not make it a header.
    let byLetter = header(Array(repeating: "", count: width + 1), at: 0)
    var best: TableHeader?
    for (index, row) in rows.enumerated() {
      let above = index > 0 && rows[index - 1].number == row.number - 1 ? rows[index - 1] : nil
      let candidates = [headings(of: row)] + (above.flatMap { headings(of: row, under: $0) }.map { [$0] } ?? [])
      for (tier, headings) in candidates.enumerated() {
        let found = header(headings, at: row.number)
        // Where two rows do as well as one, the second is part of the header, and no book.
        if found.namesBooks, found.score > byLetter.score, found.score + tier > best?.score ?? 0 { best = found }
      }
      if let best, best.score >= 4, best.line < row.number { break }
    }
    guard let best else { return byLetter.namesBooks ? [byLetter] : [] }
    return best.sideBySide.map { header($0, at: best.line) }
  }

  /// The header of a table that starts further down, if this row is one.
  static func below(in row: SheetRow, mapped: [String: Column], hidden: Set<Int>) -> TableHeader? {
    guard row.cells.count > 1,
      row.cells.prefix(4).contains(where: { $0.text.utf8.count < 20 && Column(heading: $0.text) == .title })
    else { return nil }
    let header = TableHeader(
      sheetRow: row.number, headings: headings(of: row), dialect: nil, mapped: mapped, hidden: hidden)
    return header.score > 1 && 2 * header.score >= row.cells.count ? header : nil
  }

  /// What stands just above a table and names a year or a status.
  static func caption(of header: TableHeader, in rows: [SheetRow], year: Int?) -> SheetName? {
    guard let above = rows.last(where: { $0.number < header.line }) else { return nil }
    let own = above.cells.filter {
      $0.index < header.headings.count && header.headings[$0.index] != TableHeader.outside
    }
    guard own.count == 1, case let name = SheetName(own[0].shown, year: year) else { return nil }
    return name.period != nil || name.status != nil ? name : nil
  }

  private static func headings(of row: SheetRow) -> [String] {
    var headings: [String] = []
    for cell in row.cells where cell.index < Limits.columns && cell.index >= headings.count {
      headings += repeatElement("", count: cell.index - headings.count)
      headings.append(cell.shown.tidied)
    }
    return headings
  }

  /// A header of two rows, as with "Dates" merged over "Started" and "Finished". Nil if `row` is no such second row.
  private static func headings(of row: SheetRow, under above: SheetRow) -> [String]? {
    var (upper, lower) = (headings(of: above), headings(of: row))
    guard above.cells.count > 1, row.cells.allSatisfy({ $0.kind == .text && $0.text.utf8.count < 60 }) else {
      return nil
    }
    let width = max(upper.count, lower.count)
    upper += repeatElement("", count: width - upper.count)
    lower += repeatElement("", count: width - lower.count)
    // A heading stands over all that is below it up to the next, whether or not its cells were merged.
    for index in upper.indices.dropFirst()
    where upper[index].isEmpty && !lower[index].isEmpty && !lower[index - 1].isEmpty {
      if upper[index - 1] != lower[index - 1] { upper[index] = upper[index - 1] }
    }
    var isSecondRow = false
    let joined = zip(upper, lower).map { upper, lower -> String? in
      guard !upper.isEmpty, !lower.isEmpty, upper != lower else { return lower.isEmpty ? upper : lower }
      // "Year" under "Started" is not the year of publication.
      let isPartOfDate = Column(heading: upper) == .started && HeadingWords(lower).column != .rating
      let known = ([upper + " " + lower] + (isPartOfDate ? [] : [lower])).first { Column(heading: $0) != nil }
      // Under "Title" stands a book, even one that is called "Summary".
      if Column(heading: upper) == .title { return nil }
      isSecondRow = isSecondRow || known != nil
      return known ?? upper + " " + lower
    }
    return isSecondRow && !joined.contains(nil) ? joined.compactMap { $0 } : nil
  }
}

extension TableHeader {
  /// The headings of each table where the same ones come again to the right, with the others' left out.
  fileprivate var sideBySide: [[String]] {
    let keys = headings.map(\.headingKey)
    guard let title = slots.filter({ $0.column == .title || $0.column == .spareTitle }).first?.index else {
      return [headings]
    }
    let titles = keys.indices.filter { keys[$0] == keys[title] }
    guard (2...24).contains(titles.count) else { return [headings] }
    // A table starts as far before its titles as its headings repeat those of the first.
    var starts = [0]
    for (previous, own) in zip(titles, titles.dropFirst()) {
      let distances = 1..<min(titles[0] + 1, own - previous)
      starts.append(own - distances.prefix { keys[own - $0] == keys[titles[0] - $0] }.count)
    }
    return zip(starts, starts.dropFirst() + [keys.count]).map { start, end in
      headings.indices.map { (start..<end).contains($0) ? headings[$0] : TableHeader.outside }
    }
  }
}
