/// One row of the table of fields, which is `Field.describe`: all that general code needs to know about one field.
///
/// For example, the row of `.rating` says that JSON calls it `rating`, that `Record.rating` and `Book.rating` hold it,
/// that the latest change wins, that others may see it, and that `show` prints it after the label "Rating".
package final class FieldRow: Sendable {
  /// How a book's records, edits and lookups give it one value.
  package enum Rule: Sendable {
    /// The reader's edit, then the best source, then a lookup.
    case ranked
    /// The latest change, by the reader or a source.
    case latest
    /// The reader's edit, else the earliest date.
    case earliest
    /// Each of these is a special rule for the field, or the pair of fields, that it is named after.
    case people, cover, identifiers, subjects, readings, abandonedReadings, readCount, tags, lists
    case review, otherTexts, extras, privacy, highlights, minutesRead, readingDays
    /// No derived table holds it. It gets its value when the book is read for an output.
    case filledWhenRead
  }

  /// What an output for others may hold of the field. Every row has to say, so a new field cannot leak by default.
  package enum Sharing: Sendable {
    /// The whole value.
    case open
    /// Nothing, unless the reader asks for notes.
    case personal
    /// Nothing, unless the reader asks for highlights. The notes on them need notes to be asked for too.
    case highlights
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

  /// Where a book holds the field, and how it gets its value.
  package struct InBook: Sendable {
    package let access: FieldAccess<Book>
    package let rule: Rule
    package let table: Table?

    init(_ path: WritableKeyPath<Book, some FieldProperty>, _ rule: Rule, in table: Table? = nil) {
      access = FieldAccess(path)
      self.rule = rule
      self.table = table
    }
  }

  /// Where an edition holds the field, and its name among the edition's keys and columns.
  package struct InEdition: Sendable {
    package let access: FieldAccess<Edition>
    package let key: String

    init(_ path: WritableKeyPath<Edition, some FieldProperty>, key: String) {
      access = FieldAccess(path)
      self.key = key
    }
  }

  /// Its name in JSON, CSV and SQL.
  package let key: String
  /// What messages call it.
  package let name: String
  package let kind: FieldValue.Kind
  package let sharing: Sharing
  package let record: FieldAccess<Record>
  package let book: InBook?
  package let edition: InEdition?
  package let look: Look?
  /// The name that `edit --clear` and `--reset` take. Only a field that has one can be given an `Edit`.
  package let option: String?
  /// The column headings, besides `name`, under which the field is imported, separated by commas or line breaks. Only
  /// a field that needs no special reading has them here.
  package let headings: String?

  init(
    _ key: String,
    _ path: WritableKeyPath<Record, some FieldProperty>,
    _ sharing: Sharing,
    name: String? = nil,
    book: InBook? = nil,
    edition: InEdition? = nil,
    look: Look? = nil,
    option: String? = nil,
    headings: String? = nil
  ) {
    self.key = key
    self.name = name ?? key.split(separator: "_").joined(separator: " ")
    self.sharing = sharing
    self.book = book
    self.edition = edition
    self.look = look
    self.option = option
    self.headings = headings
    record = FieldAccess(path)
    kind = record.kind
  }
}

extension Field {
  package var row: FieldRow { Self.rows[Int(rawValue) - 1] }

  /// The fields that hold a value of the book's, without those that only say how to read other fields.
  package static let values: [Field] = allCases.filter { ![.writtenCells, .privateTags, .isForOthers].contains($0) }
  package static let ofEdition: [Field] = allCases.filter { $0.row.edition != nil }

  /// The fields of a book: `first` in that order, then any others.
  package static func ofBook(startingWith first: [Field] = []) -> [Field] {
    first + allCases.filter { $0.row.book != nil && !first.contains($0) }
  }

  package static func < (left: Field, right: Field) -> Bool { left.rawValue < right.rawValue }

  /// The fields are numbered from 1 without gaps, so a field's index here is its number less one.
  private static let rows: [FieldRow] = allCases.map { $0.describe() }
  /// A table of its own, since going through a row would cost more in reference counting than the access does.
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

    guard let firstEdition = editions.first else { return nil }
    if field == .otherEditions {
      guard editions.count > 1 else { return nil }
      return .editions(Array(editions.dropFirst()))
    }
    return row.edition?.access.read(firstEdition)
  }
}
