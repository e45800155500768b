import Books

/// A record as it is stored: its stated fields, then each field that has a value, after that field's number.
///
/// The values of format 1's fields show their own ends. Any later field's value starts with its length, so that a
/// version which does not know the field can pass over it, and still sync the whole.
///
/// Equal records give equal bytes, so an unchanged row is recognized without decoding.
package enum RecordCoding {
  fileprivate static let lastFormat1Field: Int = 33

  package static func encode(_ record: borrowing Record) -> [UInt8] {
    var out = ByteWriter()
    out.bytes.reserveCapacity(320)
    out.write(Int(truncatingIfNeeded: record.stated.rawValue))
    out.put(.title, record.title)
    out.put(.contributors, record.contributors) { out, person in
      out.write(person.name)
      out.write(person.role ?? "")
      out.write(person.openLibraryID ?? "")
    }
    out.put(.year, record.year)
    out.put(.series, record.series) { out, place in
      out.write(place.name)
      out.write(place.number ?? "")
    }
    out.put(.isbn, record.edition.isbn.map { Int($0.number) })
    out.put(.publisher, record.edition.publisher)
    out.put(.editionYear, record.edition.year)
    out.put(.pages, record.edition.pages)
    out.put(.language, record.edition.language)
    out.put(.format, record.edition.format)
    out.put(.otherEditions, record.otherEditions) { $0.write($1) }
    out.put(.identifiers, record.identifiers) { out, identifier in
      out.write(identifier.scheme.rawValue)
      out.write(identifier.value)
    }
    out.put(.status, record.status?.rawValue)
    out.put(.rating, record.rating?.hundredths)
    out.put(.review, record.review)
    out.put(.notes, record.notes)
    out.put(.favorite, record.favorite ? 1 : nil)
    out.put(.added, record.added.map { Int($0.packed) })
    out.put(.acquired, record.acquired.map { Int($0.packed) })
    out.put(.readCount, record.readCount)
    out.put(.readings, record.readings) { out, reading in
      out.write(Int(reading.started?.packed ?? 0))
      out.write(Int(reading.finished?.packed ?? 0))
    }
    out.put(.tags, record.tags) { $0.write($1) }
    out.put(.genres, record.genres) { $0.write($1) }
    out.put(.subjects, record.subjects) { $0.write($1) }
    out.put(.lists, record.lists) { out, place in
      out.write(place.name)
      out.write(Int(truncatingIfNeeded: place.position.bitPattern))
    }
    out.put(.description, record.description)
    out.put(.coverURL, record.coverURL)
    out.put(.coverFile, record.coverFile)
    out.put(.pdf, record.pdf)
    out.put(.averageRating, record.averageRating?.hundredths)
    out.put(.modified, record.modified.map { Int($0.packed) })
    out.put(.importTags, record.importTags) { $0.write($1) }
    out.put(.extras, record.extras) { out, extra in
      out.write(extra.name)
      out.write(extra.value)
    }
    out.put(.writtenCells, record.writtenCells) { out, cell in
      out.write(Int(cell.field.rawValue))
      out.write(cell.text)
      out.write(cell.isGuess ? 1 : 0)
    }
    return out.bytes
  }

  package static func decode(_ bytes: [UInt8]) throws -> Record { try bytes.withUnsafeBytes(decode) }

  static func decode(_ bytes: UnsafeRawBufferPointer) throws -> Record {
    var reader = ByteReader(bytes)
    var record = Record()
    do {
      record.stated = FieldSet(rawValue: UInt64(truncatingIfNeeded: try reader.int()))
      while !reader.isAtEnd {
        let number = try reader.int()
        let field = UInt8(exactly: number).flatMap(Field.init)
        if number > lastFormat1Field {
          var value = ByteReader(try reader.data())
          if let field { try value.read(field, into: &record) }
        } else {
          try reader.read(reader.required(field), into: &record)
        }
      }
    } catch {
      throw CatalogError.damagedFact(what: "a stored record")
    }
    return record
  }
}

extension ByteWriter {
  fileprivate mutating func put(_ field: Field, _ text: String?) {
    guard let text else { return }
    write(Int(field.rawValue))
    write(text)
  }

  fileprivate mutating func put(_ field: Field, _ number: Int?) {
    guard let number else { return }
    write(Int(field.rawValue))
    write(number)
  }

  fileprivate mutating func put<Element>(
    _ field: Field, _ elements: [Element], _ body: (inout ByteWriter, Element) -> Void
  ) {
    guard !elements.isEmpty else { return }
    write(Int(field.rawValue))
    guard field.rawValue > RecordCoding.lastFormat1Field else { return write(each: elements, body) }
    var value = ByteWriter()
    value.write(each: elements, body)
    value.bytes.withUnsafeBytes { write($0) }
  }

  fileprivate mutating func write(_ edition: Edition) {
    write(Int(edition.isbn?.number ?? 0))
    write(edition.publisher ?? "")
    write(optional: edition.year)
    write(optional: edition.pages)
    write(edition.language ?? "")
    write(edition.format ?? "")
  }
}

extension ByteReader {
  fileprivate mutating func read(_ field: Field, into record: inout Record) throws {
    switch field {
    case .title: record.title = try text()
    case .contributors:
      record.contributors = try each {
        try Contributor(name: $0.text(), role: $0.optionalText(), openLibraryID: $0.optionalText())
      }
    case .year: record.year = try int()
    case .series: record.series = try each { try SeriesPlace(name: $0.text(), number: $0.optionalText()) }
    case .isbn: record.edition.isbn = try isbn()
    case .publisher: record.edition.publisher = try text()
    case .editionYear: record.edition.year = try int()
    case .pages: record.edition.pages = try int()
    case .language: record.edition.language = try text()
    case .format: record.edition.format = try text()
    case .otherEditions:
      record.otherEditions = try each {
        try Edition(
          isbn: $0.isbn(), publisher: $0.optionalText(), year: $0.optionalInt(), pages: $0.optionalInt(),
          language: $0.optionalText(), format: $0.optionalText())
      }
    case .identifiers: record.identifiers = try each { try $0.identifier() }.compactMap { $0 }
    case .status: record.status = Status(rawValue: try text())
    case .rating: record.rating = Rating(hundredths: try int())
    case .review: record.review = try text()
    case .notes: record.notes = try text()
    case .favorite: record.favorite = try int() != 0
    case .added: record.added = try date()
    case .acquired: record.acquired = try date()
    case .readCount: record.readCount = try int()
    case .readings: record.readings = try each { try Reading(started: $0.date(), finished: $0.date()) }
    case .tags: record.tags = try each { try $0.text() }
    case .genres: record.genres = try each { try $0.text() }
    case .subjects: record.subjects = try each { try $0.text() }
    case .lists: record.lists = try each { try ListPlace(name: $0.text(), position: $0.position()) }
    case .description: record.description = try text()
    case .coverURL: record.coverURL = try text()
    case .coverFile: record.coverFile = try text()
    case .pdf: record.pdf = try text()
    case .averageRating: record.averageRating = Rating(hundredths: try int())
    case .modified: record.modified = try date()
    case .importTags: record.importTags = try each { try $0.text() }
    case .extras: record.extras = try each { try Record.Extra(name: $0.text(), value: $0.text()) }
    case .writtenCells: record.writtenCells = try each { try $0.writtenCell() }.compactMap { $0 }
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
