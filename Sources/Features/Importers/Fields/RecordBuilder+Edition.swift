import Books

/// The cells that say when and how the book was published.
extension RecordBuilder {
  mutating func addYear(_ cell: Cell) {
    let year = year(in: cell)
    record.year = preferFirst(record.year, or: year, from: cell)
  }

  mutating func addEditionYear(_ cell: Cell) {
    let year = year(in: cell)
    record.edition.year = preferFirst(record.edition.year, or: year, from: cell)
  }

  mutating func addPublisher(_ cell: Cell) {
    let publisher = Self.nilIfEmpty(cleanLine(cell.text))
    record.edition.publisher = preferFirst(record.edition.publisher, or: publisher, from: cell)
  }

  /// An imprint says more than the publisher's name, so it is kept among the extras too.
  mutating func addImprint(_ cell: Cell) {
    if record.edition.publisher == nil {
      record.edition.publisher = Self.nilIfEmpty(Self.publisher(inImprint: cleanLine(cell.text)))
    }
    keepAsExtra(cell)
  }

  mutating func addPages(_ cell: Cell) {
    guard let pages = LooseNumber.pages(cell.text) else {
      keepUnreadable(cell, expected: "a number of pages")
      return
    }
    guard pages > 0 else { return }
    record.edition.pages = preferFirst(record.edition.pages, or: pages, from: cell)
  }

  /// Of several languages the first is taken.
  mutating func addLanguage(_ cell: Cell) {
    guard record.edition.language == nil else { return }
    if isVerbatim {
      record.edition.language = cell.text
    } else if let name = items(in: cell, between: ";,|").first {
      record.edition.language = Language.code(for: name)
    }
  }

  mutating func addFormat(_ cell: Cell) {
    let format = isVerbatim ? cell.text : Self.replacingUnderscores(in: cleanLine(cell.text).lowercased())
    guard !format.isEmpty, format != "unknown binding" else { return }
    record.edition.format = preferFirst(record.edition.format, or: format, from: cell)
  }

  mutating func addOtherEditions(_ cell: Cell) {
    let editions = cell.text.pieces(between: ";").map(Self.edition(from:))
    record.otherEditions += editions.filter { !$0.isEmpty }
  }

  private mutating func year(in cell: Cell) -> Int? {
    if isVerbatim, let year = Int16(cell.text) { return Int(year) }
    guard !cell.text.isNoDate else { return nil }
    guard let year = LooseNumber.year(cell.text) else {
      keepUnreadable(cell, expected: "a year")
      return nil
    }
    return year
  }

  private static func replacingUnderscores(in text: String) -> String {
    guard text.has("_") else { return text }
    return text.pieces(between: "_").joined(separator: " ")
  }

  /// "Dover", from "Dover (1971), Paperback" or from a library's "New York : Dover, c1971.".
  private static func publisher(inImprint imprint: String) -> String {
    let withoutPlace = imprint.cut(at: " : ")?.after ?? imprint
    let beforeBracket = withoutPlace.pieces(between: "([", keepingEmpty: true).first ?? ""
    let partsOfName = beforeBracket.pieces(between: ",").prefix { part in
      !part.utf8.contains(where: \.isDigit) && !part.hasPrefix("Edition")
    }

    // A name may have digits of its own, as in "47North (2012)".
    if partsOfName.isEmpty, imprint.has("(") { return beforeBracket }
    return partsOfName.joined(separator: ", ")
  }

  /// Reads "isbn13|publisher|year|pages|language|format".
  private static func edition(from entry: String) -> Edition {
    let parts = entry.pieces(between: "|", keepingEmpty: true)
    func part(_ index: Int) -> String? {
      guard index < parts.count, !parts[index].isEmpty else { return nil }
      return parts[index].unescaped.composed
    }

    return Edition(
      isbn: part(0).flatMap { ISBN($0) },
      publisher: part(1),
      year: part(2).flatMap(LooseNumber.year),
      pages: part(3).flatMap(LooseNumber.count),
      language: part(4),
      format: part(5))
  }
}
