import Books

/// Settles the columns whose headings do not say enough, such as "Date", from a list's first rows.
struct SheetLayout {
  /// A warning for each reading that rests on a guess, and a note for each other one.
  private(set) var remarks: [ImportEvent] = []
  private var meanings: [String: Column] = [:]
  /// The columns that are taken for the date finished without saying so themselves.
  private var guesses: Set<String> = []
  /// The columns of years read that stand beside one of dates.
  private var years: Set<String> = []
  /// The headings that together give the date finished. The year may be the list's own.
  private var parts: (year: String?, month: String, day: String?)?
  private let sample: Sample

  /// The first rows, and what else is known of the list.
  struct Sample {
    /// By heading.
    private(set) var columns: [String: (column: Column, texts: [String])] = [:]
    let rows: [[Cell]]
    let stated: FieldSet
    let name: String

    init(rows: [[Cell]], stated: FieldSet, name: String) {
      (self.rows, self.stated, self.name) = (rows, stated, name)
      for cell in rows.joined() where !cell.text.meansNothing {
        guard cell.column.isUnsettled || [.year, .finished, .readings, .isRead].contains(cell.column) else { continue }
        columns[cell.heading, default: (cell.column, [])].texts.append(cell.text)
      }
    }

    /// It may be a list of books bought.
    var hasPrices: Bool {
      let words = wordSet("price cost paid store shop seller preis prix precio prezzo preco prijs")
      return allHeadings.contains { !words.isDisjoint(with: $0.folded.pieces(between: " ")) }
    }

    /// Its name says that its books are still to be read, or it has a row for each sitting, so no date is a finish.
    var hasNoFinishes: Bool {
      let words = name.spacingCamelCase.folded
      let titles = rows.compactMap { $0.first { $0.column == .title }?.text }
      return words.includes("to read")
        || !wordSet("tbr wishlist releases upcoming preorders").isDisjoint(with: words.pieces(between: " 0123456789"))
        || (allHeadings.contains { SheetKind.headingsOfSessions.contains($0.headingKey) }
          && 4 * Set(titles).count <= 3 * titles.count)
    }

    private var allHeadings: Set<String> { Set(rows.prefix(50).joined().map(\.heading)) }

    func headings(of column: Column) -> [String] { columns.filter { $0.value.column == column }.keys.sorted() }
    func dates(in heading: String) -> ColumnDates { ColumnDates(columns[heading]?.texts ?? []) }
  }

  /// `mapped` are the keys of the headings whose meaning the reader gave.
  init(_ sample: Sample, mapped: Set<String>) {
    self.sample = sample
    let bareYear = sample.headings(of: .year).first { HeadingWords($0).isJustYear && !mapped.contains($0.headingKey) }
    for heading in sample.headings(of: .mayBeStarted) where sample.dates(in: heading).areDates {
      take(heading, as: .started, isGuess: false)
    }
    for heading in sample.headings(of: .mayBeFinished) { settle(finish: heading) }
    settleParts(bareYear: hasWholeDates ? nil : bareYear)
    for heading in sample.headings(of: .date) + sample.headings(of: .month) where heading != parts?.month {
      settle(date: heading)
    }
    if let bareYear, meanings[bareYear] == nil { settle(year: bareYear) }
    if finishHeadings.contains(where: { sample.dates(in: $0).dates.contains { $0.month != nil } }) {
      years = Set(finishHeadings.filter { sample.dates(in: $0).areJustYears })
    }
  }

  /// The row with each cell in its settled column, and in the columns' order.
  func settled(_ cells: [Cell]) -> [Cell] {
    guard !meanings.isEmpty || !years.isEmpty || cells.contains(where: \.column.isUnsettled) else { return cells }
    // In a row of a book that is not read yet, a bare date is some other date.
    let isUnread = cells.contains { cell in
      cell.column == .isRead && cell.text.flag == false
        || [.status, .shelves, .isRead].contains(cell.column) && [.toRead, .reading].contains(Shelf(cell.text).status)
    }
    let dated = cells.filter { cell in
      [.finished, .readings, .abandoned, .isRead].contains(meanings[cell.heading] ?? cell.column)
        && !years.contains(cell.heading) && cell.heading != parts?.year
    }
    let dates = ColumnDates(dated.map(\.text)).dates
    var settled = (dates.isEmpty ? joiningParts(in: cells) : cells).map { cell in
      let meaning = meaning(ofYear: cell, beside: dates) ?? meanings[cell.heading] ?? lateMeaning(of: cell)
      return cell.moved(to: isUnread && guesses.contains(cell.heading) ? .kept : meaning)
    }
    if let index = settled.firstIndex(where: { $0.column == .listYear }) {
      let isDated = settled.contains { [.finished, .readings, .started].contains($0.column) } || !dates.isEmpty
      settled[index] = settled[index].moved(to: isDated || isUnread ? .ignored : .finished)
    }
    return settled.sorted { $0.column < $1.column }
  }

  /// A year beside a date is the same reading. One that is off by a year is too, as when a book runs into January.
  private func meaning(ofYear cell: Cell, beside dates: [PartialDate]) -> Column? {
    guard years.contains(cell.heading), let year = LooseNumber.year(cell.text),
      let distance = dates.map({ abs($0.year - year) }).min()
    else { return nil }
    return distance == 0 ? .ignored : distance == 1 || guesses.contains(cell.heading) ? .kept : .finished
  }

  /// A column that was empty in the first rows is judged cell by cell.
  private func lateMeaning(of cell: Cell) -> Column {
    guard cell.column.isUnsettled, cell.column != .listYear else { return cell.column }
    guard sample.columns[cell.heading] == nil, ColumnDates([cell.text]).areDates else { return .kept }
    return cell.column == .mayBeFinished ? .finished : cell.column == .mayBeStarted ? .started : .kept
  }

  private var finishHeadings: [String] {
    sample.columns.filter { [.finished, .readings, .isRead].contains(meanings[$0.key] ?? $0.value.column) }.keys
      .sorted()
  }

  private var hasWholeDates: Bool { finishHeadings.contains { sample.dates(in: $0).haveMonths } }

  /// Whether the list is one of reading done, rather than of books owned or wanted.
  private var tellsOfReading: Bool {
    let words = Set(sample.name.spacingCamelCase.folded.pieces(between: " 0123456789"))
    return [Field.rating, .review, .readings].contains(where: sample.stated.has)
      || meanings.values.contains(.started) || !sample.headings(of: .listYear).isEmpty
      || !words.isDisjoint(with: Self.wordsOfLogs) && words.isDisjoint(with: ["to", "want"])
  }

  private static let wordsOfLogs: Set<String> = wordSet(
    "read log diary journal finished gelesen lus leidos letti lidos")

  private mutating func settle(finish heading: String) {
    let texts = sample.columns[heading]?.texts ?? []
    if sample.dates(in: heading).areDates {
      let isReread = heading.contains(where: \.isNumber) || heading.headingKey.includes("reread")
      if !hasWholeDates || isReread { take(heading, as: .finished, isGuess: false) }
    } else if HeadingWords(heading).isAboutReading, texts.allSatisfy({ $0.flag != nil }), heading.folded != "reading" {
      meanings[heading] = .isRead
    }
  }

  private mutating func settle(date heading: String) {
    let dates = sample.dates(in: heading)
    guard dates.areDates || dates.areOld, !hasWholeDates else { return }
    let isLog = tellsOfReading || (dates.areInOrder && !sample.stated.has(.publisher) && !sample.hasPrices)
    if isLog, !sample.hasNoFinishes, dates.mayBeOfReading(besidePublisher: sample.stated.has(.publisher)) {
      return take(heading, as: .finished, isGuess: true)
    }
    remarks.append(
      .warning(
        "\(heading) does not say what it is the date of, so it is kept among the extras; say which with "
          + "--map \"\(heading)=date read\", \"\(heading)=added\" or \"\(heading)=published\""))
  }

  private mutating func settleParts(bareYear: String?) {
    guard let month = sample.headings(of: .month).first, !sample.hasNoFinishes,
      sample.columns[month]?.texts.contains(where: { Self.month(in: $0) != nil }) == true
    else { return }
    let stated = finishHeadings.first { sample.dates(in: $0).areJustYears }
    let isPublication = sample.stated.has(.publisher) && !tellsOfReading && !HeadingWords(month).isAboutReading
    let bare = bareYear.flatMap { !isPublication && sample.dates(in: $0).areRecent ? $0 : nil }
    guard stated ?? bare ?? sample.headings(of: .listYear).first != nil else { return }
    parts = (stated ?? bare, month, sample.headings(of: .day).first)
    guard stated == nil, let bare else { return }
    meanings[bare] = .finished
    guesses.formUnion([bare, month])
    let names = [parts?.day, month].compactMap { $0 }.joined(separator: ", ")
    remarks.append(
      .warning(
        "\(names) and \(bare) are read together as the date finished; if that is wrong, use --map \"\(bare)=year\""))
  }

  /// "Year" is the year of publication, unless it just repeats the year in which each book was finished.
  private mutating func settle(year heading: String) {
    let pairs = sample.rows.compactMap { cells -> Bool? in
      let finish = cells.first { meanings[$0.heading] ?? $0.column == .finished }
      guard let date = finish.flatMap({ ColumnDates([$0.text]).dates.first }),
        let year = cells.first(where: { $0.heading == heading })
      else { return nil }
      return LooseNumber.year(year.text).map { $0 == date.year || ($0 == date.year - 1 && date.month == 1) }
    }
    let dates = sample.dates(in: heading)
    if pairs.count >= 3, 10 * pairs.count(where: { $0 }) >= 9 * pairs.count {
      take(heading, as: .finished, isGuess: true)
    } else if pairs.count > 1 && 3 * pairs.count(where: { $0 }) >= 2 * pairs.count
      || finishHeadings.isEmpty && dates.areRecent && dates.areInOrder
        && dates.dates.count >= 3 * Set(dates.dates).count
    {
      remarks.append(
        .warning(
          "\(heading) is read as the year of publication; if it is the year of reading, use --map \"\(heading)=year read\""
        ))
    }
  }

  private mutating func take(_ heading: String, as column: Column, isGuess: Bool) {
    meanings[heading] = column
    let reading = "\(heading) is read as the date \(column == .started ? "started" : "finished")"
    guard isGuess else { return remarks.append(.note(reading)) }
    guesses.insert(heading)
    let other = sample.columns[heading]?.column == .year ? "year" : "added"
    remarks.append(.warning("\(reading); if that is wrong, use --map \"\(heading)=\(other)\" or \"\(heading)=extra\""))
  }

  /// The month's cell takes the whole date, and the year's and the day's go.
  private func joiningParts(in cells: [Cell]) -> [Cell] {
    guard let parts, let index = cells.firstIndex(where: { $0.heading == parts.month }) else { return cells }
    let yearCell = cells.first { $0.heading == parts.year } ?? cells.first { $0.column == .listYear }
    guard let yearCell, let year = LooseNumber.year(yearCell.text), let month = Self.month(in: cells[index].text) else {
      return cells
    }
    let day = cells.first { $0.heading == parts.day }.flatMap { LooseNumber.count($0.text) }
    let exact = day.flatMap { PartialDate(year: year, month: month, day: $0) }
    var cells = cells
    cells[index] = cells[index].moved(
      to: .finished, text: (exact ?? PartialDate(year: year, month: month))?.description)
    return cells.filter { $0.heading != yearCell.heading && (exact == nil || $0.heading != parts.day) }
  }

  /// Of "June", "6", "6月" or "Jun/Jul", which ends in the later one.
  private static func month(in text: String) -> Int? {
    let words = text.withoutFloatPoint.folded.pieces(between: " ")
    if let named = words.compactMap(LooseDate.month).last {
      return words.contains { $0.utf8.count == 4 && $0.isDigits } ? nil : named
    }
    return words.count == 1 ? LooseNumber.count(words[0]).flatMap { (1...12).contains($0) ? $0 : nil } : nil
  }
}
