import Books

/// A record as it is stored: its stated fields, then each field that has a value, after that field's number.
///
/// The values of the first 33 fields show their own ends. Any later field's value starts with its length, so that a
/// version which does not know the field can pass over it, and still sync the whole.
///
/// Equal records give equal bytes, so an unchanged row is recognized without decoding.
package enum RecordCoding {
  private static let lastUncountedField: Int = 33
  private static let rows: [(number: Int, kind: FieldValue.Kind, access: FieldAccess<Record>)] = Field.allCases.map {
    (Int($0.rawValue), $0.row.kind, $0.row.record)
  }

  package static func encode(_ record: borrowing Record) -> [UInt8] { withUnsafePointer(to: record, encode(at:)) }

  private static func encode(at record: UnsafePointer<Record>) -> [UInt8] {
    var out = ByteWriter()
    out.bytes.reserveCapacity(320)
    out.write(Int(truncatingIfNeeded: record.pointee.stated.rawValue))
    for (number, _, access) in rows {
      guard let value = access.read(at: record) else { continue }
      out.write(number)
      if number <= lastUncountedField {
        out.write(value)
      } else {
        var counted = ByteWriter()
        counted.write(value)
        counted.bytes.withUnsafeBytes { out.write($0) }
      }
    }
    return out.bytes
  }

  package static func decode(_ bytes: [UInt8]) throws -> Record { try bytes.withUnsafeBytes(decode) }

  /// Equal for equal bytes, but only while the program runs.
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
        let number = try reader.int()
        let row = (1...rows.count).contains(number) ? rows[number - 1] : nil
        if number > lastUncountedField {
          var counted = ByteReader(try reader.data())
          if let row { row.access.write(&record, try counted.value(of: row.kind)) }
        } else {
          let row = try reader.required(row)
          row.access.write(&record, try reader.value(of: row.kind))
        }
      }
    } catch {
      throw CatalogError.damagedFact(what: "a stored record")
    }
    return record
  }
}

extension ByteWriter {
  fileprivate mutating func write(_ value: FieldValue) {
    switch value {
    case .text(let text): write(text)
    case .number(let number): write(number)
    case .date(let date): write(Int(date.packed))
    case .rating(let rating): write(rating.hundredths)
    case .yes: write(1)
    case .status(let status): write(status.rawValue)
    case .isbn(let isbn): write(Int(isbn.number))
    case .names(let names): write(each: names) { $0.write($1) }
    case .people(let people): write(each: people) { $0.write($1.name, $1.role ?? "", $1.openLibraryID ?? "") }
    case .series(let places): write(each: places) { $0.write($1.name, $1.number ?? "") }
    case .identifiers(let identifiers): write(each: identifiers) { $0.write($1.scheme.rawValue, $1.value) }
    case .extras(let extras): write(each: extras) { $0.write($1.name, $1.value) }
    case .editions(let editions):
      write(each: editions) { out, edition in
        out.write(Int(edition.isbn?.number ?? 0))
        out.write(edition.publisher ?? "")
        out.write(optional: edition.year)
        out.write(optional: edition.pages)
        out.write(edition.language ?? "", edition.format ?? "")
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
        out.write(cell.isGuess ? 1 : 0)
      }
    }
  }

  private mutating func write(_ first: String, _ second: String, _ third: String? = nil) {
    write(first)
    write(second)
    if let third { write(third) }
  }
}

extension ByteReader {
  fileprivate mutating func value(of kind: FieldValue.Kind) throws -> FieldValue? {
    switch kind {
    case .text: .text(try text())
    case .number: .number(try int())
    case .date: try date().map(FieldValue.date)
    case .rating: Rating(hundredths: try int()).map(FieldValue.rating)
    case .flag: try int() == 0 ? nil : .yes
    case .status: Status(rawValue: try text()).map(FieldValue.status)
    case .isbn: try isbn().map(FieldValue.isbn)
    case .names: .names(try each { try $0.text() })
    case .people:
      .people(try each { try Contributor(name: $0.text(), role: $0.optionalText(), openLibraryID: $0.optionalText()) })
    case .series: .series(try each { try SeriesPlace(name: $0.text(), number: $0.optionalText()) })
    case .identifiers: .identifiers(try each { try $0.identifier() }.compactMap { $0 })
    case .extras: .extras(try each { try Record.Extra(name: $0.text(), value: $0.text()) })
    case .editions:
      .editions(
        try each {
          try Edition(
            isbn: $0.isbn(), publisher: $0.optionalText(), year: $0.optionalInt(), pages: $0.optionalInt(),
            language: $0.optionalText(), format: $0.optionalText())
        })
    case .readings: .readings(try each { try Reading(started: $0.date(), finished: $0.date()) })
    case .lists: .lists(try each { try ListPlace(name: $0.text(), position: $0.position()) })
    case .cells: .cells(try each { try $0.writtenCell() }.compactMap { $0 })
    }
  }

  private mutating func date() throws -> PartialDate? { PartialDate(packed: try int()) }
  private mutating func isbn() throws -> ISBN? { ISBN(number: UInt64(truncatingIfNeeded: try int())) }

  private mutating func position() throws -> Double {
    let position = Double(bitPattern: UInt64(truncatingIfNeeded: try int()))
    return position.isFinite ? position : 0
  }

  /// Nil for a scheme that only a later version knows.
  private mutating func identifier() throws -> Identifier? {
    let (scheme, value) = try (Identifier.Scheme(rawValue: text()), text())
    return scheme.map { Identifier($0, value) }
  }

  private mutating func writtenCell() throws -> Record.WrittenCell? {
    let (field, text, isGuess) = try (UInt8(exactly: int()).flatMap(Field.init), text(), int() != 0)
    return field.map { Record.WrittenCell($0, text: text, isGuess: isGuess) }
  }
}
