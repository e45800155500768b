import Books

/// The cells that describe the book itself.
extension RecordBuilder {
  mutating func addToTitle(_ cell: Cell) {
    switch cell.column {
    case .series: addSeries(cell)
    case .seriesNumber, .seriesIndex: addSeriesNumber(cell)
    case .subtitle:
      let subtitle = line(cell.text)
      guard let title = record.title, !subtitle.isEmpty else { return keep(cell) }
      guard !title.folded.hasSuffix(" " + subtitle.folded), title != subtitle else { return }
      record.title = title + (title.hasSuffix(":") ? " " : ": ") + subtitle
    default:
      let text = line(cell.text)
      guard record.title == nil else { return text == record.title ? () : keep(cell) }
      guard !text.isEmpty else { return }
      (record.title, record.series) =
        isVerbatim ? (text, []) : SeriesPlace.split(title: isHomemade ? bare(title: text) : text)
    }
  }

  /// Without the marks that Chinese puts around a title, or a "(DNF)" after it.
  private mutating func bare(title: String) -> String {
    if title.hasPrefix("《"), title.hasSuffix("》"), title.count > 2, title.count(where: { $0 == "《" }) == 1 {
      return String(title.dropFirst().dropLast())
    }
    guard title.hasSuffix(")") || title.hasSuffix("]"), let start = title.lastIndex(where: "([".contains),
      start > title.startIndex,
      ["dnf", "did not finish", "abgebrochen"].contains(String(title[start...]).folded)
    else { return title }
    record.status = .abandoned
    record.stated.add(.status)
    return String(title[..<start]).stripped
  }

  mutating func addToEdition(_ cell: Cell) {
    switch cell.column {
    case .year: record.year = choose(record.year, or: year(in: cell), from: cell)
    case .editionYear: record.edition.year = choose(record.edition.year, or: year(in: cell), from: cell)
    case .publisher: record.edition.publisher = choose(record.edition.publisher, or: words(line(cell.text)), from: cell)
    case .imprint:
      record.edition.publisher = record.edition.publisher ?? words(Self.publisher(inImprint: line(cell.text)))
      keep(cell)
    case .pages:
      guard let pages = LooseNumber.pages(cell.text) else { return doubt(cell, expected: "a number of pages") }
      record.edition.pages = choose(record.edition.pages, or: pages > 0 ? pages : nil, from: cell)
    case .language:
      let first = isVerbatim ? cell.text : items(in: cell, between: ";,|").first.flatMap(Language.code(for:))
      record.edition.language = record.edition.language ?? first
    case .format:
      let format = isVerbatim ? cell.text : line(cell.text).lowercased().replacingUnderscores
      record.edition.format = choose(
        record.edition.format, or: format == "unknown binding" ? nil : words(format), from: cell)
    default: record.otherEditions += cell.text.pieces(between: ";").map(Self.edition(from:)).filter { !$0.isEmpty }
    }
  }

  /// The first value stays, and a different one is kept among the extras.
  mutating func choose<Value: Equatable>(_ present: Value?, or new: Value?, from cell: Cell) -> Value? {
    if let present, let new, present != new { keep(cell) }
    return present ?? new
  }

  private func words(_ text: String) -> String? { text.isEmpty ? nil : text }

  private mutating func addSeries(_ cell: Cell) {
    guard let text = isHomemade ? Self.series(inAnswer: line(cell.text)) : line(cell.text) else {
      hasSeriesAnswer = true
      return keep(cell)
    }
    let entries = names == nil || isVerbatim ? text : text.replacing("), ", with: text.includes("(#") ? "); " : "), ")
    let places = (cell.isOneItem ? [text] : entries.pieces(between: ";")).filter { !$0.isEmpty }.map { entry in
      if !isVerbatim, !entry.has("\\") { return SeriesPlace(numbered: entry) ?? SeriesPlace(name: entry) }
      let parts = entry.pieces(between: "#", keepingEmpty: true).map(\.unescaped)
      return SeriesPlace(name: parts[0], number: parts.dropFirst().first.flatMap(words))
    }
    for place in places where isVerbatim ? !place.name.isEmpty : !place.name.meansNothing {
      if !isVerbatim, let known = record.series.prefix(16).firstIndex(where: { $0.name == place.name }) {
        record.series[known].number = place.number ?? record.series[known].number
      } else {
        record.series.append(place)
      }
    }
  }

  /// A column headed "Series?" holds answers, of which only one such as "Yes (Discworld)" names a series.
  private static func series(inAnswer text: String) -> String? {
    let first = text.prefix { $0.isLetter }
    let rest = text[first.endIndex...].drop { $0 == " " }
    if ["yes", "ja", "oui", "sí"].contains(first.lowercased()), let mark = rest.first, "(-–:,".contains(mark) {
      let name = String(rest.dropFirst().dropLast(mark == "(" && rest.last == ")" ? 1 : 0)).stripped
      return name.first?.isLetter == true ? name : nil
    }
    return (text.flag != nil && text != "X") || noSeries.contains(text.folded) ? nil : text
  }

  private static let noSeries: Set<String> = Set(
    """
    standalone, stand alone, stand alone novel, standalone novel, single, solo, one off, one shot, oneshot, no series
    not a series, not in a series, not part of a series, nope, series, in a series, part of a series, einzelband
    autoconclusivo, tome unique, autoconclusiva, volume unico
    """.pieces(between: ",\n"))

  private mutating func addSeriesNumber(_ cell: Cell) {
    let text = line(cell.text)
    let number = (LooseNumber.decimal(text) == nil ? text : text.pieces(between: ",").joined(separator: "."))
      .withoutFloatPoint
    if record.series.count == 1, record.series[0].number == nil { return record.series[0].number = number }
    let isDefault = number.meansNothing || (cell.column == .seriesIndex && number == "1")
    guard !isDefault, !record.series.contains(where: { $0.number == number }) else { return }
    // A volume of no named series is a volume of its title, unless the title says so itself.
    guard cell.column == .seriesNumber, record.series.isEmpty, !hasSeriesAnswer, let title = record.title,
      !title.folded.hasSuffix(" " + number.folded)
    else { return keep(cell) }
    record.series = [SeriesPlace(name: title, number: number)]
    record.stated.add(.series)
  }

  private mutating func year(in cell: Cell) -> Int? {
    if isVerbatim, let year = Int16(cell.text) { return Int(year) }
    guard !cell.text.isNoDate else { return nil }
    let year = LooseNumber.year(cell.text)
    if year == nil { doubt(cell, expected: "a year") }
    return year
  }

  /// From "Dover (1971), Paperback" or a library's "New York : Dover, c1971.".
  private static func publisher(inImprint imprint: String) -> String {
    let name = (imprint.cut(at: " : ")?.after ?? imprint).pieces(between: "([", keepingEmpty: true).first ?? ""
    let parts = name.pieces(between: ",").prefix { !$0.utf8.contains(where: \.isDigit) && !$0.hasPrefix("Edition") }
    return parts.isEmpty && imprint.has("(") ? name : parts.joined(separator: ", ")
  }

  /// From "isbn13|publisher|year|pages|language|format".
  private static func edition(from entry: String) -> Edition {
    let parts = entry.pieces(between: "|", keepingEmpty: true)
    func part(_ index: Int) -> String? {
      index < parts.count && !parts[index].isEmpty ? parts[index].unescaped.composed : nil
    }
    return Edition(
      isbn: part(0).flatMap { ISBN($0) }, publisher: part(1), year: part(2).flatMap(LooseNumber.year),
      pages: part(3).flatMap(LooseNumber.count), language: part(4), format: part(5))
  }
}

extension String {
  fileprivate var replacingUnderscores: String { has("_") ? pieces(between: "_").joined(separator: " ") : self }
}
