import Books
import CSV
import Platform

/// One row for each book, for spreadsheets. With all its columns it imports back to the same values.
///
/// A list goes into one cell, with "; " between its entries: `Discworld #4; Death #1`.
package struct CSVExport: BookEncoder {
  private let columns: [CSVColumn]
  private let hasMarkedReviewColumn: Bool
  private let hasGuessedGenreColumn: Bool
  private var writer: CSVWriter = CSVWriter(formulaGuard: .apostrophe)
  /// Kept between cells, so that joining a list allocates nothing.
  private var listBuffer: [UInt8] = []

  package init(columns: [CSVColumn] = CSVColumn.all) {
    self.columns = columns
    hasMarkedReviewColumn = columns.contains { $0.content == .field(.markedReview) }
    hasGuessedGenreColumn = columns.contains { $0.content == .field(.isGenreGuessed) }
  }

  package mutating func start(_ output: inout [UInt8]) {
    output += CSVWriter.byteOrderMark
    for column in columns {
      writer.text(column.heading, to: &output)
    }
    writer.endRow(to: &output)
  }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    for column in columns {
      writeCell(column.content, of: shown.book, to: &output)
    }
    writer.endRow(to: &output)
  }

  /// Whether a file starts with the headings that are asked for, or with those of another export.
  static func recognizes(start: [UInt8], columns: [CSVColumn]) -> Bool {
    guard start.starts(with: CSVWriter.byteOrderMark) else { return false }
    guard let endOfLine = start.firstIndex(of: UInt8(ascii: "\r")) else { return false }

    let line = start[CSVWriter.byteOrderMark.count..<endOfLine]
    let headings = line.split(separator: UInt8(ascii: ",")).map { String(decoding: $0, as: UTF8.self) }
    if headings == columns.map(\.heading) { return true }

    // A user's sheet may have a byte order mark and known headings too, but hardly a `sources` column.
    return headings.contains("sources") && headings.allSatisfy { CSVColumn(heading: $0) != nil }
  }

  private mutating func writeCell(_ content: CSVColumn.Content, of book: Book, to output: inout [UInt8]) {
    switch content {
    case .id:
      writer.literal(book.id.description, to: &output)
    case .authors:
      let authors = book.contributors.filter { $0.role == nil }
      writeList(authors, to: &output) { cell, author in cell.put(entry: author.name) }
    case .dateRead:
      writer.literal(book.lastRead?.description, to: &output)
    case .sources:
      writeList(book.sources, to: &output) { cell, key in cell.put(label: key.source, colon: ":", value: key.id) }
    case .field(.review) where !hasMarkedReviewColumn:
      // With no column for them, the marks of spoilers stay in the review, which an import reads them from.
      writer.text(book.markedReview ?? book.review, to: &output)
    case .field(.genres) where book.isGenreGuessed && book.isForOthers && !hasGuessedGenreColumn:
      // Others are not given a guess unless a column says that it is one.
      writer.literal(nil, to: &output)
    case .field(let field):
      writeCell(book[field], of: field, to: &output)
    }
  }

  private mutating func writeCell(_ value: FieldValue?, of field: Field, to output: inout [UInt8]) {
    switch value {
    case nil where field.row.kind == .flag:
      writer.literal("no", to: &output)
    case nil:
      writer.literal(nil, to: &output)
    case .text, .cells:
      writer.text(value?.text, to: &output)
    case .number, .date, .rating, .yes, .status:
      writer.literal(value?.text, to: &output)
    case .isbn(let isbn):
      writer.literal(isbn.withHyphen, to: &output)
    case .names(let names):
      // An import splits tags and genres at commas too, but a comma belongs to a subject.
      let separator: Unicode.Scalar = field == .subjects ? ";" : ","
      writeList(names, to: &output) { cell, name in cell.put(entry: name, escaping: separator) }
    case .people(let people):
      // The authors have a column of their own.
      let others = people.filter { $0.role != nil }
      writeList(others, to: &output) { cell, person in
        cell.put(label: person.role ?? "", colon: ": ", value: person.name)
      }
    case .series(let places):
      writeList(places, to: &output) { cell, place in cell.put(name: place.name, number: place.number) }
    case .lists(let places):
      writeList(places, to: &output) { cell, place in cell.put(name: place.name, number: place.rank.description) }
    case .readings(let readings):
      writeList(readings, to: &output) { cell, reading in cell.put(reading: reading) }
    case .editions(let editions):
      writeList(editions, to: &output) { cell, edition in cell.put(edition: edition) }
    case .identifiers(let identifiers):
      writeList(identifiers, to: &output) { cell, identifier in
        cell.put(label: identifier.scheme.rawValue, colon: ":", value: identifier.value)
      }
    case .extras(let extras):
      writeList(extras, to: &output) { cell, extra in cell.put(label: extra.name, colon: ": ", value: extra.value) }
    }
  }

  private mutating func writeList<Item>(
    _ items: [Item], to output: inout [UInt8], _ writeEntry: (inout [UInt8], Item) -> Void
  ) {
    listBuffer.removeAll(keepingCapacity: true)
    listBuffer.put(each: items, separator: "; ", writeEntry)
    writer.text(listBuffer, to: &output)
  }
}

extension ISBN {
  /// The hyphen keeps a spreadsheet from showing 9.78055E+12, without the formula that `="…"` would be.
  fileprivate var withHyphen: String {
    var text = description
    text.insert("-", at: text.utf8.index(text.startIndex, offsetBy: 3))
    return text
  }
}

/// The entries of a list cell. A backslash makes the next character literal.
extension [UInt8] {
  /// Escapes semicolons, backslashes and the separator between the parts of the entry.
  fileprivate mutating func put(entry text: String, escaping separator: Unicode.Scalar = ";") {
    let separator = UInt8(ascii: separator)
    func needsEscaping(_ byte: UInt8) -> Bool {
      byte == separator || byte == UInt8(ascii: ";") || byte == UInt8(ascii: "\\")
    }

    put(text: text, where: needsEscaping) { output, byte in
      output.append(UInt8(ascii: "\\"))
      output.append(byte)
    }
  }

  /// Writes `Discworld #4`, or the name alone.
  fileprivate mutating func put(name: String, number: String?) {
    put(entry: name, escaping: "#")
    guard let number else { return }
    put(" #")
    put(entry: number, escaping: "#")
  }

  /// Writes `goodreads:1381` or `translator: Samuel Butler`.
  fileprivate mutating func put(label: String, colon: StaticString, value: String) {
    put(entry: label, escaping: ":")
    put(colon)
    put(entry: value)
  }

  /// Writes `2019-02-01..2019-03-04`. Without a start it writes only the end, and without an end `2019-02-01..`.
  fileprivate mutating func put(reading: Reading) {
    if let started = reading.started {
      put(text: started.description)
      put("..")
    }
    if let finished = reading.finished {
      put(text: finished.description)
    }
  }

  /// Writes all the fields of an edition, empty or not, with `|` between them.
  fileprivate mutating func put(edition: Edition) {
    put(each: Field.ofEdition, separator: "|") { output, field in
      guard let value = field.row.edition?.access.read(edition) else { return }
      output.put(entry: value.text, escaping: "|")
    }
  }
}
