/// One row of the table of fields, which is `Field.describe`.
package final class FieldRow: @unchecked Sendable {
  /// How a book's records, edits and lookups give it one value.
  package enum Rule: Sendable {
    /// The reader's edit, then the best source, then a lookup.
    case ranked
    /// The latest change, by the reader or a source.
    case latest
    /// The reader's edit, else the earliest date.
    case earliest
    /// Each of these has a rule of its own.
    case people, cover, identifiers, subjects, readings, abandonedReadings, readCount, tags, lists
    case review, otherTexts, extras, privacy
    /// No derived table holds it. It gets its value when the book is read for an output.
    case filledWhenRead
  }

  /// What an output for others may hold of the field. Every row has to say, so a new field cannot leak by default.
  package enum Sharing: Sendable {
    /// The whole value.
    case open
    /// Nothing, unless the reader asks for notes.
    case personal
    /// A web address that needs no password. A path on the reader's disk is left out.
    case address
    /// The file's name, without its folder.
    case file
  }

  /// The derived table that has a column for the field, under its key. A list has a table of its own instead.
  package enum Table: String, Sendable {
    case books
    /// Long texts are apart, which keeps `books` narrow enough to sort without indexes.
    case texts = "book_texts"
  }

  /// How `show` prints it, under this label.
  package enum Look: Sendable {
    case line(String)
    /// A line for each item.
    case lines(String)
    case paragraph(String)
  }

  /// Its name in JSON, CSV and SQL.
  package let key: String
  /// What messages call it.
  package let name: String
  package let kind: FieldValue.Kind
  package let sharing: Sharing
  package let record: FieldAccess<Record>
  // Only the methods below set these, while the table is built. After that any thread can read them.
  package private(set) var book: (access: FieldAccess<Book>, rule: Rule, table: Table?)?
  package private(set) var edition: (access: FieldAccess<Edition>, key: String)?
  package private(set) var look: Look?
  /// The name that `edit --clear` and `--reset` take.
  package private(set) var option: String?
  /// For a field that is imported as any other of its kind: its headings besides its key, between commas or lines.
  package private(set) var headings: String?

  init<Property: FieldProperty>(
    _ key: String, _ path: WritableKeyPath<Record, Property>, _ sharing: Sharing, name: String? = nil
  ) {
    self.key = key
    self.sharing = sharing
    self.name = name ?? key.split(separator: "_").joined(separator: " ")
    kind = Property.kind
    record = FieldAccess(path)
  }

  func inBook<Property: FieldProperty>(
    _ path: WritableKeyPath<Book, Property>, _ rule: Rule, _ table: Table? = nil
  ) -> FieldRow { setting(\.book, (FieldAccess(path), rule, table)) }

  func inEdition<Property: FieldProperty>(
    _ path: WritableKeyPath<Edition, Property>, key: String? = nil
  ) -> FieldRow { setting(\.edition, (FieldAccess(path), key ?? self.key)) }

  func shown(_ look: Look) -> FieldRow { setting(\.look, look) }
  func editable(_ option: String) -> FieldRow { setting(\.option, option) }
  func headed(_ headings: String) -> FieldRow { setting(\.headings, headings) }

  private func setting<Value>(_ path: ReferenceWritableKeyPath<FieldRow, Value?>, _ value: Value) -> FieldRow {
    self[keyPath: path] = value
    return self
  }
}

extension Field {
  package var row: FieldRow { Self.rows[Int(rawValue) - 1] }

  /// All but those that only help to read the others.
  package static let values: [Field] = allCases.filter { ![.writtenCells, .privateTags, .isForOthers].contains($0) }
  package static let ofEdition: [Field] = allCases.filter { $0.row.edition != nil }

  /// The fields of a book: `first` in that order, then any others.
  package static func ofBook(startingWith first: [Field] = []) -> [Field] {
    first + allCases.filter { $0.row.book != nil && !first.contains($0) }
  }

  package static func < (left: Field, right: Field) -> Bool { left.rawValue < right.rawValue }

  private static let rows: [FieldRow] = allCases.map { $0.describe() }
  /// Apart from the rows, whose reference counts would cost more than the access.
  fileprivate static let accesses: [FieldAccess<Record>] = rows.map(\.record)
}

extension Record {
  package subscript(field: Field) -> FieldValue? {
    get { Field.accesses[Int(field.rawValue) - 1].read(self) }
    set { Field.accesses[Int(field.rawValue) - 1].write(&self, newValue) }
  }
}

extension Book {
  /// A field of an edition is that of the first.
  package subscript(field: Field) -> FieldValue? {
    let row = field.row
    if let access = row.book?.access { return access.read(self) }
    guard field != .otherEditions else { return editions.count > 1 ? .editions(Array(editions.dropFirst())) : nil }
    return editions.first.flatMap { row.edition?.access.read($0) }
  }
}
