import Books

/// Where several columns would feed a field that holds one value, chooses one of them for the whole list.
///
/// With both "Pages" and "Page count", the one that gives more books their pages is read, and the other becomes an
/// extra, even in a row where the first is empty. Two columns that never have a value in the same row are one column
/// under two headings, and both are read. `CrowdRatings` first takes out the ratings that are not the reader's.
struct RivalColumns {
  /// What speaks for a column. The greater claim wins, and the first property counts most.
  private struct Claim: Comparable {
    let isMapped: Bool
    /// At least half of its cells can be read as the field.
    let fits: Bool
    /// 2 for a heading such as "My rating" or "Book title", 1 for a plain one, and 0 for "Author (gender)".
    let directness: Int
    /// How many values it gives.
    let valueCount: Int

    static func < (left: Claim, right: Claim) -> Bool { left.ranks.lexicographicallyPrecedes(right.ranks) }

    private var ranks: [Int] { [isMapped ? 1 : 0, fits ? 1 : 0, directness, valueCount] }
  }

  private let sample: ColumnSample

  init(_ sample: ColumnSample) {
    self.sample = sample
  }

  /// Gives each loser another meaning. Returns a note on each.
  func choose() -> [String] {
    var notes = CrowdRatings(sample).setApart()

    var rivalsByField: [Column: [ListColumn]] = [:]
    for column in sample.list.columns {
      if let field = contestedField(of: column) {
        rivalsByField[field, default: []].append(column)
      }
    }

    for (field, rivals) in rivalsByField.sorted(by: { $0.key < $1.key }) where rivals.count > 1 {
      notes += choose(among: rivals, for: field)
    }
    return notes
  }

  private func choose(among rivals: [ListColumn], for field: Column) -> [String] {
    // The order of the columns must not matter, so a tie goes by the alphabet.
    let inOrder = rivals.sorted { $0.heading.headingKey < $1.heading.headingKey }
    let claims = inOrder.map { claim(of: $0, to: field) }
    guard let best = claims.max(), let place = claims.firstIndex(of: best) else { return [] }
    let winner = inOrder[place]

    var notes: [String] = []
    for loser in inOrder where loser !== winner && !loser.isMapped && share(aRow: winner, loser) {
      // A row without a title would be no book at all.
      loser.meaning = field == .title ? .fallbackTitle : .kept
      notes.append(
        "\(winner.heading) gives the \(field.fieldName), so \(loser.heading) is kept as an extra; "
          + "\(loser.option(toReadAs: field.fieldName)) takes that instead")
    }
    return notes
  }

  private func share(aRow one: ListColumn, _ other: ListColumn) -> Bool {
    sample.rows.contains { cells in
      cells.contains { $0.source === one } && cells.contains { $0.source === other }
    }
  }

  // MARK: Who takes part

  /// The field for which the column competes. Nil if it may add to what other columns give, as tags and notes do.
  private func contestedField(of column: ListColumn) -> Column? {
    switch column.meaning {
    case .title, .subtitle, .year, .editionYear, .publisher, .pages, .language, .format, .series, .seriesNumber,
      .averageRating:
      return column.meaning
    case .plain(let field):
      return field.row.kind == .names ? nil : column.meaning
    case .authors:
      return isOneOfSeveral(column) ? nil : .authors
    case .rating, .ratingOutOfFive, .ratingOutOfTen, .ratingOrNote:
      return CrowdRatings.holdsRatings(column, in: sample) ? .rating : nil
    case .status:
      // Other words under "Shelf" are tags.
      return CellKind(of: sample.texts(in: column)) == .statuses ? .status : nil
    case .started:
      return isOneOfSeveral(column) ? nil : .started
    case .finished, .isRead:
      // `ListLayout` joins a column of years with one of dates.
      return sample.isHomemade && !isOneOfSeveral(column) && sample.dates(in: column).haveMonths ? .finished : nil
    default:
      return nil
    }
  }

  /// Whether the heading is one of a set, such as "Author (2)", "Reread", or "Date read" for the second time.
  private func isOneOfSeveral(_ column: ListColumn) -> Bool {
    let heading = column.heading
    if heading.contains(where: \.isNumber) { return true }
    if heading.headingWords.contains(where: ["reread", "last", "again"].contains) { return true }
    return sample.list.columns.count { $0.heading == heading } > 1
  }

  // MARK: Who wins

  private func claim(of column: ListColumn, to field: Column) -> Claim {
    let cells = sample.cells(in: column)
    let counts = cells.map { Self.valueCount(in: $0, as: field) }
    return Claim(
      isMapped: column.isMapped, fits: counts.has(share: 0.5) { $0 > 0 },
      directness: Self.directness(of: column.heading), valueCount: counts.reduce(0, +))
  }

  /// How many values the cell would give by itself.
  private static func valueCount(in cell: Cell, as field: Column) -> Int {
    // A rating can be read only once its scale is known.
    if field == .rating { return LooseNumber.stars(cell.text, outOf: 100) == nil ? 0 : 1 }

    var builder = RecordBuilder(style: Style(isHomemade: true, isAllHTML: false))
    builder.record.title = field == .title ? nil : "a title"
    guard case .field = builder.use(cell) else { return 0 }
    guard field == .authors else { return 1 }
    return builder.record.contributors.count { $0.name.has(" ") || !$0.name.contains(where: \.isCased) }
  }

  private static func directness(of heading: String) -> Int {
    let words = heading.headingWords
    if CrowdRatings.saysOwn(heading) || words.contains(where: ["book", "finish", "finished"].contains) { return 2 }

    let hasNote = heading.has("(") && Column.byHeadingKey[heading.headingKey] == nil
    let isVague = words.contains(where: ["by", "creator", "end"].contains)
    return hasNote || isVague ? 0 : 1
  }
}
