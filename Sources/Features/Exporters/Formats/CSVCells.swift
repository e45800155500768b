import Books
import Platform

/// Spells the cells of a CSV export. A list goes into one cell, with "; " between its entries: `Discworld #4; Death #1`.
package struct CSVCells: Sendable {
  private let hasMarkedReviewColumn: Bool
  private let hasGuessedGenreColumn: Bool
  /// The reading list that `position` is about.
  private let list: String?

  /// `columns` are all that the file has, since what one cell holds may depend on the others.
  package init(columns: [ExportColumn], list: String? = nil) {
    hasMarkedReviewColumn = columns.contains { $0.content == .field(.markedReview) }
    hasGuessedGenreColumn = columns.contains { $0.content == .field(.isGenreGuessed) }
    self.list = list
  }

  package func text(in column: ExportColumn, of book: Book) -> String {
    var cell: [UInt8] = []
    put(column.content, of: book, into: &cell)
    return String(decoding: cell, as: UTF8.self)
  }

  func put(_ content: ExportColumn.Content, of book: Book, into cell: inout [UInt8]) {
    switch content {
    case .id:
      cell.put(text: book.id.description)
    case .authors:
      let authors = book.contributors.filter { $0.role == nil }
      cell.put(list: authors) { cell, author in cell.put(entry: author.name) }
    case .dateRead:
      cell.put(text: book.lastRead?.description ?? "")
    case .sources:
      cell.put(list: book.sources) { cell, key in cell.put(label: key.source, colon: ":", value: key.id) }
    case .position:
      cell.put(text: list.flatMap(book.position(onList:))?.description ?? "")
    case .extra(let name):
      cell.put(text: book.extra(named: name)?.value ?? "")
    case .field(.review) where !hasMarkedReviewColumn:
      // With no column for them, the marks of spoilers stay in the review, which an import reads them from.
      cell.put(text: book.markedReview ?? book.review ?? "")
    case .field(.genres) where book.isGenreGuessed && book.isForOthers && !hasGuessedGenreColumn:
      // Others are not given a guess unless a column says that it is one.
      break
    case .field(let field):
      Self.put(book[field], of: field, into: &cell)
    case .rowKey, .editions, .listPositions:
      break
    }
  }

  private static func put(_ value: FieldValue?, of field: Field, into cell: inout [UInt8]) {
    switch value {
    case nil where field.row.kind == .flag:
      cell.put("no")
    case nil:
      break
    case .text, .cells, .number, .date, .rating, .yes, .status:
      cell.put(text: value?.text ?? "")
    case .isbn(let isbn):
      cell.put(text: isbn.withHyphen)
    case .names(let names):
      // An import splits tags and genres at commas too, but a comma belongs to a subject.
      let separator: Unicode.Scalar = field == .subjects ? ";" : ","
      cell.put(list: names) { cell, name in cell.put(entry: name, escaping: separator) }
    case .people(let people):
      // The authors have a column of their own.
      let others = people.filter { $0.role != nil }
      cell.put(list: others) { cell, person in cell.put(label: person.role ?? "", colon: ": ", value: person.name) }
    case .series(let places):
      cell.put(list: places) { cell, place in cell.put(name: place.name, number: place.number) }
    case .lists(let places):
      cell.put(list: places) { cell, place in cell.put(name: place.name, number: place.rank.description) }
    case .readings(let readings):
      cell.put(list: readings) { cell, reading in cell.put(reading: reading) }
    case .editions(let editions):
      cell.put(list: editions) { cell, edition in cell.put(edition: edition) }
    case .identifiers(let identifiers):
      cell.put(list: identifiers) { cell, identifier in
        cell.put(label: identifier.scheme.rawValue, colon: ":", value: identifier.value)
      }
    case .extras(let extras):
      cell.put(list: extras) { cell, extra in cell.put(label: extra.name, colon: ": ", value: extra.value) }
    case .highlights(let highlights):
      cell.put(list: highlights) { cell, highlight in cell.put(highlight: highlight) }
    case .days:
      cell.put(text: value?.text ?? "")
    }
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
  fileprivate mutating func put<Item>(list items: [Item], _ putEntry: (inout [UInt8], Item) -> Void) {
    put(each: items, separator: "; ", putEntry)
  }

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

  /// Writes the text, the note, the location and the date, empty or not, with `|` between them.
  fileprivate mutating func put(highlight: Highlight) {
    let parts = [highlight.text, highlight.note, highlight.location, highlight.date?.description]
    put(each: parts, separator: "|") { output, part in output.put(entry: part ?? "", escaping: "|") }
  }

  /// Writes all the fields of an edition, empty or not, with `|` between them.
  fileprivate mutating func put(edition: Edition) {
    put(each: Field.ofEdition, separator: "|") { output, field in
      guard let value = field.row.edition?.access.read(edition) else { return }
      output.put(entry: value.text, escaping: "|")
    }
  }
}
