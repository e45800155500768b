import Books

/// What reading a file yields, in the file's order.
package enum ImportEvent: Sendable {
  /// Comes once, before all else.
  case detected(Detection)
  /// Boxed, since a record is large and an event is passed on several times.
  indirect case record(Record)
  /// Only if `ReadOptions.findBook` is set.
  indirect case ownRow(OwnRow)
  /// Comes just before the record of a table's last row, if the file ends without a line break.
  case unendedRow(UnendedRow)
  /// Comes just before the record whose cover it is, if that was inside the file.
  case cover([UInt8])
  /// What Open Library says of a key: the name of an author, or the key that replaces it.
  case reference(Reference)
  /// An entry that could not become a record. It counts as read.
  case rejected(Rejection)
  /// Something that the reader should know, with its place, though nothing was refused.
  case warning(String)
  /// How something was read, where there is little doubt.
  case note(String)
  /// A column that seems to hold what the books lack, with the option that would read it. The import is partial.
  case doubt(String)
  /// What became of each column, near the file's end.
  case columns([ColumnReport])
  /// All the headings that the file has, near its end. An extra that a row lacks under one of them is empty.
  case headings(Set<String>)
  /// What became of a workbook's sheets, at its end. The `others` are lists from another source, and were not read.
  case sheets([SheetReport], others: [String])
  /// Separates one sheet's records from the next inside `Importers`. It is never emitted.
  case sheetBegins
  /// How much of the file has been read, from 0 to 1. Not sent when its size is unknown.
  case progress(Double)
}

/// What kind of file it is.
package struct Detection: Sendable {
  /// The name that `--format` takes.
  package var format: String
  /// The default source name, such as "goodreads-csv". Nil for plain files, which are named after their stem.
  package var source: String?
  /// The header as the file has it, so that the saved rejected rows can be imported once they are corrected.
  package var header: String?
  /// The folder that the paths of its covers may not leave.
  package var root: String?

  /// In what is typed by hand and has no header, deleting a key is the way to clear its value.
  package var clearsMissingKeys: Bool { format == Format.yaml.name || format == Format.markdown.name }
}

/// An entry that could not become a record.
package struct Rejection: Sendable {
  /// Such as "line 12" or "entry 3".
  package var place: String
  package var reason: String
  /// The entry as the file has it.
  package var text: String
}

/// The last row of a table that ends without a line break, and so may have been cut off.
package struct UnendedRow: Sendable {
  /// The fields of its last cell and of the cells that it lacks.
  package let fields: FieldSet
  package let lastCell: String
  /// The fields of the cells that it lacks, which are unknown rather than empty.
  package let missingFields: FieldSet
  /// What to report if the row was cut off.
  package let rejection: Rejection
}
