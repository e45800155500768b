import Books

/// What the reader has typed into a cell of an export, in the export's notation or in a looser one.
extension SavedCell {
  /// Why a cell gives no value.
  package struct Unreadable: Error {
    package let reason: String

    package init(_ reason: String) { self.reason = reason }
  }

  private static let mostPages: Int = 99_999
  private static let mostReadings: Int = 9999

  /// The cell as plain text. Nil if it is empty.
  package func plainText() throws(Unreadable) -> String? {
    if kind == .error || kind == .uncalculated {
      throw Unreadable("the cell has an error, or a formula with no result")
    }
    return text.isEmpty ? nil : typed
  }

  /// Nil for an empty cell, a "no" and a rating of 0. People are those with a role.
  package func value(of field: Field, order: DateOrder?) throws(Unreadable) -> FieldValue? {
    guard let typed = try plainText() else { return nil }

    switch field.row.kind {
    case .text:
      return .text(Self.text(typed, of: field))
    case .number:
      return try number(of: field).map(FieldValue.number)
    case .date:
      return try day(order: order).map(FieldValue.date)
    case .rating:
      let stars = try require(LooseNumber.stars(typed), "a rating from 0 to 5")
      return Rating(stars: stars).map(FieldValue.rating)
    case .flag:
      return try require(typed.flag, "yes or no") ? .yes : nil
    case .status:
      return .status(try require(Shelf(typed).status, "to-read, reading, read or abandoned"))
    case .isbn:
      guard case .isbn(let isbn) = BookNumber(typed) else { throw unreadable("a valid ISBN") }
      return .isbn(isbn)
    case .names:
      let marks: StaticString = field == .subjects ? ";\n" : ";,\n"
      return .names(typed.pieces(between: marks).map(\.unescaped.tidied).withoutRepeats(by: \.caseFolded))
    case .readings:
      return .readings(try readings(order: order))
    case .people: return try list(in: .contributors, of: field)
    case .series: return try list(in: .series, of: field)
    case .lists: return try list(in: .lists, of: field)
    case .extras: return try list(in: .plain(.extras), of: field)
    case .editions, .identifiers, .cells, .highlights, .days:
      throw Unreadable("this column cannot be edited")
    }
  }

  /// The entries of a list of names. Only semicolons and line breaks separate them.
  package func names() throws(Unreadable) -> [String] {
    try plainText()?.pieces(between: ";\n").map(\.unescaped.tidied) ?? []
  }

  /// Nil for an empty cell.
  package func day(order: DateOrder?) throws(Unreadable) -> PartialDate? {
    guard try plainText() != nil else { return nil }
    let readings = try readings(order: order)
    guard readings.count == 1, readings[0].started == nil else { throw unreadable("one date") }
    return readings[0].finished
  }

  private func readings(order: DateOrder?) throws(Unreadable) -> [Reading] {
    var readings: [Reading] = []
    for span in try require(DateSpan.all(in: text), "a date such as 2024-03-09") {
      if span.isAmbiguous, order == nil {
        throw Unreadable("\(text.quotedForMessage) may have the day or the month first; add --date-order dmy or mdy")
      }
      let reading = span.reading(in: order) ?? span.reading(in: nil)
      readings.append(try require(reading, "a date that exists"))
    }
    return readings
  }

  private static func text(_ typed: String, of field: Field) -> String {
    switch field {
    case .title, .publisher: typed.tidied
    case .format: typed.tidied.lowercased()
    case .language: Language.code(for: typed.tidied) ?? typed.tidied
    default: typed
    }
  }

  private func number(of field: Field) throws(Unreadable) -> Int? {
    if field == .year || field == .editionYear {
      let plainYear = Int(text).flatMap { (-9999...9999).contains($0) ? $0 : nil }
      return try require(plainYear ?? LooseNumber.year(text), "a year")
    }

    if field == .lengthMinutes, let minutes = LooseLength.minutes(in: text) { return minutes }

    let most = field == .readCount ? Self.mostReadings : Self.mostPages
    let count = field == .pages ? LooseNumber.pages(text) : LooseNumber.count(text)
    guard let count, count <= most else { throw unreadable("a number from 0 to \(most.grouped)") }
    return count == 0 ? nil : count
  }

  /// Reads a list as an import of the export would.
  private func list(in column: Column, of field: Field) throws(Unreadable) -> FieldValue {
    var builder = RecordBuilder(style: Style(isVerbatim: true))
    builder.add(column, typed, from: field.row.key)
    return try require(builder.record[field], "a list such as the export has")
  }

  private func require<Value>(_ value: Value?, _ expected: String) throws(Unreadable) -> Value {
    guard let value else { throw unreadable(expected) }
    return value
  }

  private func unreadable(_ expected: String) -> Unreadable {
    Unreadable("\(typed.quotedForMessage) is not \(expected)")
  }
}
