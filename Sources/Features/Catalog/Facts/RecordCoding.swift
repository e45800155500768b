import Books

/// Turns a record into the bytes that are stored and synced, and back.
///
/// The bytes are the set of fields that the file had columns for, and then the number and the value of each field that
/// has one. A record with only a title is three items: the set, the title's field number, and the text. `ByteWriter`
/// describes how each item is written.
///
/// The values of the first 33 fields are written bare, so reading one takes knowing its kind. Any later field's value
/// starts with its length, so that a version which does not know the field can skip it, and still sync the whole.
///
/// Equal records give equal bytes, so an unchanged row is recognized without decoding.
package enum RecordCoding {
  /// What encoding needs from a field's row in the table of fields.
  private struct StoredField: Sendable {
    let number: Int
    let kind: FieldValue.Kind
    let access: FieldAccess<Record>
  }

  private static let lastFieldWithoutLength: Int = 33
  /// Enough bytes for most records.
  private static let usualSize: Int = 320
  /// In the order of their numbers, which count from 1.
  private static let fields: [StoredField] = Field.allCases.map { field in
    StoredField(number: Int(field.rawValue), kind: field.row.kind, access: field.row.record)
  }

  package static func encode(_ record: borrowing Record) -> [UInt8] {
    withUnsafePointer(to: record, encode(at:))
  }

  package static func decode(_ bytes: [UInt8]) throws -> Record {
    try bytes.withUnsafeBytes(decode)
  }

  /// A hash that is equal for equal bytes, but only while the program runs.
  package static func digest(of body: [UInt8]) -> Int {
    var hasher = Hasher()
    body.withUnsafeBytes { hasher.combine(bytes: $0) }
    return hasher.finalize()
  }

  static func decode(_ bytes: UnsafeRawBufferPointer) throws -> Record {
    var reader = ByteReader(bytes)
    var record = Record()
    do {
      record.stated = FieldSet(rawValue: UInt64(truncatingIfNeeded: try reader.int()))
      while !reader.isAtEnd {
        try readField(from: &reader, into: &record)
      }
    } catch {
      throw CatalogError.damagedFact(what: "a stored record")
    }
    return record
  }

  /// It takes a pointer so that the record, which is large, is not copied for each field.
  private static func encode(at record: UnsafePointer<Record>) -> [UInt8] {
    var out = ByteWriter()
    out.bytes.reserveCapacity(usualSize)
    out.write(Int(truncatingIfNeeded: record.pointee.stated.rawValue))

    for field in fields {
      guard let value = field.access.read(at: record) else { continue }
      out.write(field.number)
      if field.number <= lastFieldWithoutLength {
        out.write(value)
      } else {
        var valueWriter = ByteWriter()
        valueWriter.write(value)
        out.write(data: valueWriter.bytes)
      }
    }
    return out.bytes
  }

  private static func readField(from reader: inout ByteReader, into record: inout Record) throws {
    let number = try reader.int()
    if number <= lastFieldWithoutLength {
      guard let field = field(numbered: number) else { throw ByteReader.Malformed() }
      field.access.write(&record, try reader.value(of: field.kind))
    } else {
      var valueReader = ByteReader(try reader.data())
      // A field that only a later version knows is skipped.
      guard let field = field(numbered: number) else { return }
      field.access.write(&record, try valueReader.value(of: field.kind))
    }
  }

  private static func field(numbered number: Int) -> StoredField? {
    guard (1...fields.count).contains(number) else { return nil }
    return fields[number - 1]
  }
}

// MARK: - Writing values

// Within a list's elements, missing text is written as empty, and a missing date or ISBN as 0.
extension ByteWriter {
  fileprivate mutating func write(_ value: FieldValue) {
    switch value {
    case .text(let text): write(text)
    case .number(let number): write(number)
    case .date(let date): write(Int(date.packed))
    case .rating(let rating): write(rating.hundredths)
    case .yes: write(flag: true)
    case .status(let status): write(status.rawValue)
    case .isbn(let isbn): write(Int(isbn.number))
    case .names(let names):
      write(each: names) { out, name in
        out.write(name)
      }
    case .people(let people):
      write(each: people) { out, person in
        out.write(person.name)
        out.write(person.role ?? "")
        out.write(person.openLibraryID ?? "")
      }
    case .series(let places):
      write(each: places) { out, place in
        out.write(place.name)
        out.write(place.number ?? "")
      }
    case .identifiers(let identifiers):
      write(each: identifiers) { out, identifier in
        out.write(identifier.scheme.rawValue)
        out.write(identifier.value)
      }
    case .extras(let extras):
      write(each: extras) { out, extra in
        out.write(extra.name)
        out.write(extra.value)
      }
    case .editions(let editions):
      write(each: editions) { out, edition in
        out.write(Int(edition.isbn?.number ?? 0))
        out.write(edition.publisher ?? "")
        out.write(optional: edition.year)
        out.write(optional: edition.pages)
        out.write(edition.language ?? "")
        out.write(edition.format ?? "")
      }
    case .readings(let readings):
      write(each: readings) { out, reading in
        out.write(Int(reading.started?.packed ?? 0))
        out.write(Int(reading.finished?.packed ?? 0))
      }
    case .lists(let places):
      write(each: places) { out, place in
        out.write(place.name)
        out.write(Int(truncatingIfNeeded: place.position.bitPattern))
      }
    case .cells(let cells):
      write(each: cells) { out, cell in
        out.write(Int(cell.field.rawValue))
        out.write(cell.text)
        out.write(flag: cell.isGuess)
      }
    case .highlights(let highlights):
      write(each: highlights) { out, highlight in
        out.write(highlight.text)
        out.write(highlight.note ?? "")
        out.write(highlight.location ?? "")
        out.write(Int(highlight.date?.packed ?? 0))
      }
    case .days(let days):
      write(each: days) { out, day in
        out.write(Int(day.day.packed))
        out.write(day.seconds)
      }
    }
  }
}

// MARK: - Reading values

extension ByteReader {
  /// Nil for a value that can be read but is not valid, such as a status that this version does not know.
  fileprivate mutating func value(of kind: FieldValue.Kind) throws -> FieldValue? {
    switch kind {
    case .text: .text(try text())
    case .number: .number(try int())
    case .date: try date().map(FieldValue.date)
    case .rating: Rating(hundredths: try int()).map(FieldValue.rating)
    case .flag: try flag() ? .yes : nil
    case .status: Status(rawValue: try text()).map(FieldValue.status)
    case .isbn: try isbn().map(FieldValue.isbn)
    case .names: .names(try each { try $0.text() })
    case .people: .people(try each { try $0.contributor() })
    case .series: .series(try each { try $0.seriesPlace() })
    case .identifiers: .identifiers(try eachKnown { try $0.identifier() })
    case .extras: .extras(try each { try $0.extra() })
    case .editions: .editions(try each { try $0.edition() })
    case .readings: .readings(try each { try $0.reading() })
    case .lists: .lists(try each { try $0.listPlace() })
    case .cells: .cells(try eachKnown { try $0.writtenCell() })
    case .highlights: .highlights(try each { try $0.highlight() })
    case .days: .days(try eachKnown { try $0.readingDay() })
    }
  }

  /// Reads a list, and leaves out the elements for which `body` returns nil.
  private mutating func eachKnown<Element>(_ body: (inout ByteReader) throws -> Element?) throws -> [Element] {
    try each(body).compactMap { $0 }
  }

  private mutating func date() throws -> PartialDate? {
    PartialDate(packed: try int())
  }

  private mutating func isbn() throws -> ISBN? {
    ISBN(number: UInt64(truncatingIfNeeded: try int()))
  }

  private mutating func contributor() throws -> Contributor {
    try Contributor(name: text(), role: optionalText(), openLibraryID: optionalText())
  }

  private mutating func seriesPlace() throws -> SeriesPlace {
    try SeriesPlace(name: text(), number: optionalText())
  }

  private mutating func extra() throws -> Record.Extra {
    try Record.Extra(name: text(), value: text())
  }

  private mutating func edition() throws -> Edition {
    try Edition(
      isbn: isbn(),
      publisher: optionalText(),
      year: optionalInt(),
      pages: optionalInt(),
      language: optionalText(),
      format: optionalText())
  }

  private mutating func reading() throws -> Reading {
    try Reading(started: date(), finished: date())
  }

  private mutating func highlight() throws -> Highlight {
    try Highlight(text: text(), note: optionalText(), location: optionalText(), date: date())
  }

  private mutating func readingDay() throws -> ReadingDay? {
    let day = try date()
    let seconds = try int()
    return day.flatMap { ReadingDay(day: $0, seconds: seconds) }
  }

  private mutating func listPlace() throws -> ListPlace {
    let name = try text()
    let position = Double(bitPattern: UInt64(truncatingIfNeeded: try int()))
    return ListPlace(name: name, position: position.isFinite ? position : 0)
  }

  /// Nil for a scheme that only a later version knows.
  private mutating func identifier() throws -> Identifier? {
    let schemeName = try text()
    let value = try text()
    guard let scheme = Identifier.Scheme(rawValue: schemeName) else { return nil }
    return Identifier(scheme, value)
  }

  /// Nil for a field that only a later version knows.
  private mutating func writtenCell() throws -> Record.WrittenCell? {
    let fieldNumber = try int()
    let text = try text()
    let isGuess = try flag()
    guard let rawValue = UInt8(exactly: fieldNumber), let field = Field(rawValue: rawValue) else { return nil }
    return Record.WrittenCell(field, text: text, isGuess: isGuess)
  }
}
