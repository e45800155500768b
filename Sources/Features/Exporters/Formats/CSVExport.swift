import Books
import CSV
import Platform

/// A row a book, for spreadsheets. With all its columns it imports back to the same values.
package struct CSVExport: BookEncoder {
  private let columns: [CSVColumn]
  private let hasMarkedReview: Bool
  private let marksGuesses: Bool
  private var writer: CSVWriter = CSVWriter(formulaGuard: .apostrophe)
  /// Kept between cells, so that joining a list allocates nothing.
  private var joined: [UInt8] = []

  package init(columns: [CSVColumn] = CSVColumn.all) {
    self.columns = columns
    hasMarkedReview = columns.contains { $0.content == .field(.markedReview) }
    marksGuesses = columns.contains { $0.content == .field(.isGenreGuessed) }
  }

  package mutating func start(_ output: inout [UInt8]) {
    output += CSVWriter.byteOrderMark
    for column in columns { writer.text(column.heading, to: &output) }
    writer.endRow(to: &output)
  }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    for column in columns { cell(column.content, of: shown.book, to: &output) }
    writer.endRow(to: &output)
  }

  /// A user's sheet may have a byte order mark and known headings too, but hardly a `sources` column.
  static func recognizes(start: [UInt8], columns: [CSVColumn]) -> Bool {
    guard start.starts(with: CSVWriter.byteOrderMark), let end = start.firstIndex(of: 0x0D) else { return false }
    let headings = start[CSVWriter.byteOrderMark.count..<end].split(separator: UInt8(ascii: ","))
      .map { String(decoding: $0, as: UTF8.self) }
    return headings == columns.map(\.heading)
      || headings.contains("sources") && headings.allSatisfy { CSVColumn(heading: $0) != nil }
  }

  private mutating func cell(_ content: CSVColumn.Content, of book: Book, to output: inout [UInt8]) {
    switch content {
    case .id: writer.literal(book.id.description, to: &output)
    case .authors: list(book.contributors.filter { $0.role == nil }, to: &output) { $0.entry($1.name) }
    case .dateRead: writer.literal(book.lastRead?.description, to: &output)
    case .sources: list(book.sources, to: &output) { $0.entry($1.source, ":", $1.id) }
    // With no column for them, the marks of spoilers stay in the review, which an import reads them from.
    case .field(.review) where !hasMarkedReview: writer.text(book.markedReview ?? book.review, to: &output)
    case .field(.genres) where book.isGenreGuessed && book.isForOthers && !marksGuesses:
      writer.literal(nil, to: &output)
    case .field(let field): cell(book[field], of: field, to: &output)
    }
  }

  private mutating func cell(_ value: FieldValue?, of field: Field, to output: inout [UInt8]) {
    switch value {
    case nil: writer.literal(field.row.kind == .flag ? "no" : nil, to: &output)
    case .text, .cells: writer.text(value?.text, to: &output)
    case .number, .date, .rating, .yes, .status: writer.literal(value?.text, to: &output)
    case .isbn(let isbn): writer.literal(isbn.withHyphen, to: &output)
    // A comma parts tags and genres, but belongs to a subject.
    case .names(let names): list(names, to: &output) { $0.entry($1, escaping: field == .subjects ? ";" : ",") }
    case .people(let people):
      list(people.filter { $0.role != nil }, to: &output) { $0.entry($1.role ?? "", ": ", $1.name) }
    case .series(let places): list(places, to: &output) { $0.entry($1.name, numbered: $1.number) }
    case .lists(let places): list(places, to: &output) { $0.entry($1.name, numbered: $1.rank.description) }
    case .readings(let readings): list(readings, to: &output) { $0.entry($1) }
    case .editions(let editions): list(editions, to: &output) { $0.entry($1) }
    case .identifiers(let identifiers): list(identifiers, to: &output) { $0.entry($1.scheme.rawValue, ":", $1.value) }
    case .extras(let extras): list(extras, to: &output) { $0.entry($1.name, ": ", $1.value) }
    }
  }

  private mutating func list<Item>(_ items: [Item], to output: inout [UInt8], _ write: (inout [UInt8], Item) -> Void) {
    joined.removeAll(keepingCapacity: true)
    joined.put(each: items, separator: "; ", write)
    writer.text(joined, to: &output)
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
  fileprivate mutating func entry(_ text: String, escaping separator: Unicode.Scalar = ";") {
    let separator = UInt8(ascii: separator)
    put(text: text, where: { $0 == separator || $0 == UInt8(ascii: ";") || $0 == UInt8(ascii: "\\") }) {
      $0.append(UInt8(ascii: "\\"))
      $0.append($1)
    }
  }

  fileprivate mutating func entry(_ name: String, numbered number: String?) {
    entry(name, escaping: "#")
    guard let number else { return }
    put(" #")
    entry(number, escaping: "#")
  }

  fileprivate mutating func entry(_ label: String, _ colon: StaticString, _ value: String) {
    entry(label, escaping: ":")
    put(colon)
    entry(value)
  }

  fileprivate mutating func entry(_ reading: Reading) {
    if let started = reading.started {
      put(text: started.description)
      put("..")
    }
    put(text: reading.finished?.description ?? "")
  }

  fileprivate mutating func entry(_ edition: Edition) {
    put(each: Field.ofEdition, separator: "|") {
      $0.entry($1.row.edition?.access.read(edition)?.text ?? "", escaping: "|")
    }
  }
}
