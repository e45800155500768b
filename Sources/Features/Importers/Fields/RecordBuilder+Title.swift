import Books

/// The cells that hold the title and the series.
extension RecordBuilder {
  mutating func addTitle(_ cell: Cell) {
    var text = cleanLine(cell.text)
    if let title = record.title {
      if text != title {
        keepAsExtra(cell)
      }
      return
    }
    guard !text.isEmpty else { return }

    if isVerbatim {
      record.title = text
      record.series = []
      return
    }
    if isHomemade {
      text = Self.removingTitleMarks(from: text) ?? extractAbandonedNote(from: text)
    }
    if style.hasAuthorsInTitles, let parts = text.titleAndAuthor {
      text = parts.title
      addPeople(cell.moved(to: .authors, text: parts.author))
    }
    let (title, series) = SeriesPlace.split(title: text)
    record.title = title
    record.series = series
  }

  mutating func addSubtitle(_ cell: Cell) {
    let subtitle = cleanLine(cell.text)
    guard let title = record.title, !subtitle.isEmpty else {
      keepAsExtra(cell)
      return
    }

    let isInTitle = title.folded.hasSuffix(" " + subtitle.folded) || title == subtitle
    guard !isInTitle else { return }
    let separator = title.hasSuffix(":") ? " " : ": "
    record.title = title + separator + subtitle
  }

  /// The title without the marks that Chinese puts around it, as in "《三体》". Nil if it has none.
  private static func removingTitleMarks(from title: String) -> String? {
    guard title.hasPrefix("《"), title.hasSuffix("》"), title.count > 2 else { return nil }
    guard title.count(where: { $0 == "《" }) == 1 else { return nil }
    return String(title.dropFirst().dropLast())
  }

  /// Takes a note such as the one in "Kim (DNF)" as the status, and returns the title without it.
  private mutating func extractAbandonedNote(from title: String) -> String {
    guard title.hasSuffix(")") || title.hasSuffix("]") else { return title }
    guard let start = title.lastIndex(where: "([".contains), start > title.startIndex else { return title }
    let note = String(title[start...]).folded
    guard ["dnf", "did not finish", "abgebrochen"].contains(note) else { return title }

    record.status = .abandoned
    record.stated.add(.status)
    return String(title[..<start]).stripped
  }

  // MARK: Series

  /// Only this many of a record's series are searched for a repeat, so that a huge list takes no quadratic time.
  private static let seriesSearched: Int = 16

  mutating func addSeries(_ cell: Cell) {
    var text = cleanLine(cell.text)
    if isHomemade {
      guard let series = Self.series(inAnswer: text) else {
        hasSeriesAnswer = true
        keepAsExtra(cell)
        return
      }
      text = series
    }

    let entries = cell.isOneItem ? [text] : seriesEntries(in: text)
    for entry in entries where !entry.isEmpty {
      add(series: seriesPlace(in: entry))
    }
  }

  mutating func addSeriesNumber(_ cell: Cell) {
    let number = Self.seriesNumber(in: cleanLine(cell.text))
    if record.series.count == 1, record.series[0].number == nil {
      record.series[0].number = number
      return
    }

    // Calibre gives 1 to every book that is in no series.
    let isDefault = number.meansNothing || (cell.column == .seriesIndex && number == "1")
    guard !isDefault, !record.series.contains(where: { $0.number == number }) else { return }

    // A volume of no named series is a volume of its title, unless the title says so itself.
    let lacksSeries = cell.column == .seriesNumber && record.series.isEmpty && !hasSeriesAnswer
    if lacksSeries, let title = record.title, !title.folded.hasSuffix(" " + number.folded) {
      record.series = [SeriesPlace(name: title, number: number)]
      record.stated.add(.series)
    } else {
      keepAsExtra(cell)
    }
  }

  /// "2,5" becomes "2.5", and "2.0" becomes "2".
  private static func seriesNumber(in text: String) -> String {
    guard LooseNumber.decimal(text) != nil else { return text.withoutFloatPoint }
    return text.pieces(between: ",").joined(separator: ".").withoutFloatPoint
  }

  private func seriesEntries(in text: String) -> [String] {
    // Hardcover has commas between its series: "Ember (#1), Ash (#2.5)".
    if !usesFrozenRules, !isVerbatim, text.includes("(#") {
      return text.replacing("), ", with: "); ").pieces(between: ";")
    }
    return text.pieces(between: ";")
  }

  private func seriesPlace(in entry: String) -> SeriesPlace {
    if !isVerbatim, !entry.has("\\") {
      guard usesFrozenRules else { return SeriesPlace(written: entry) }
      return SeriesPlace(numbered: entry) ?? SeriesPlace(name: entry)
    }

    // shelfie writes "name #number", with a backslash before any other "#".
    let parts = entry.pieces(between: "#", keepingEmpty: true).map(\.unescaped)
    let number = parts.count > 1 ? Self.nilIfEmpty(parts[1]) : nil
    return SeriesPlace(name: parts[0], number: number)
  }

  private mutating func add(series place: SeriesPlace) {
    if isVerbatim {
      if !place.name.isEmpty {
        record.series.append(place)
      }
      return
    }

    guard !place.name.meansNothing else { return }
    if let known = record.series.prefix(Self.seriesSearched).firstIndex(where: { $0.name == place.name }) {
      record.series[known].number = place.number ?? record.series[known].number
    } else {
      record.series.append(place)
    }
  }

  /// The series that a cell names, in a column such as "Series?" that may hold answers instead.
  ///
  /// "Discworld" and "Yes (Discworld)" name one. "Yes", "No" and "Standalone" give nil.
  private static func series(inAnswer text: String) -> String? {
    let firstWord = text.prefix { $0.isLetter }
    let rest = text[firstWord.endIndex...].drop { $0 == " " }
    let startsWithYes = ["yes", "ja", "oui", "sí"].contains(firstWord.lowercased())

    if startsWithYes, let mark = rest.first, "(-–:,".contains(mark) {
      var afterMark = rest.dropFirst()
      if mark == "(", rest.last == ")" {
        afterMark = afterMark.dropLast()
      }
      let name = String(afterMark).stripped
      return name.first?.isLetter == true ? name : nil
    }

    // A capital X may be the name of a series, rather than a tick.
    let isYesOrNo = text.flag != nil && text != "X"
    if isYesOrNo || answersWithoutSeries.contains(text.folded) { return nil }
    return text
  }

  private static let answersWithoutSeries: Set<String> = Set(
    """
    standalone, stand alone, stand alone novel, standalone novel, single, solo, one off, one shot, oneshot, no series
    not a series, not in a series, not part of a series, nope, series, in a series, part of a series, einzelband
    autoconclusivo, tome unique, autoconclusiva, volume unico
    """.pieces(between: ",\n"))
}
