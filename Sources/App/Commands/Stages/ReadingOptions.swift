import Arguments
import Books
import Importers

/// How `import` and `run` read a file where detection is not enough.
enum ReadingOptions {
  static let sheets = Option.repeated(
    "sheet", .name("NAME"), "Read this sheet of a workbook; by default, all that list books")
  static let map = Option.repeated("map", .columnAndField, "Read a column as this field")
  static let dateOrder = Option.optional(
    "date-order", ValueType<DateOrder>.choice("ORDER"), "How to read 01/02/2024 where the column does not tell")
  static let nameOrder = Option.optional(
    "name-order", ValueType<NameOrder>.choice("ORDER"), "Whether a comma parts two people, or turns one name around")
  static let markup = Option.optional(
    "markup", ValueType<TextMarkup>.choice("MARKUP"),
    "What the reviews and blurbs of a table or of plain JSON are written in")
  static let encoding = Option.optional(
    "encoding", .name("NAME"), "The file's encoding, such as KOI8-R, if it is not detected rightly")

  static let forget = Option.flag("forget-options", "Read the file without the options that its source remembers")
    .reaching(.presets)

  static let all: [any Declared] = [sheets, map, dateOrder, nameOrder, markup, encoding, forget]
}

extension Context {
  func readOptions(format: String? = nil) throws -> ReadOptions {
    var options = ReadOptions()
    options.format = format
    options.sheets = self[ReadingOptions.sheets]
    for mapping in self[ReadingOptions.map] {
      options.columnMap[mapping.column] = mapping.field
    }
    options.dateOrder = self[ReadingOptions.dateOrder]
    options.nameOrder = self[ReadingOptions.nameOrder]
    options.markup = self[ReadingOptions.markup]
    options.encoding = self[ReadingOptions.encoding]
    do {
      try options.validate()
    } catch {
      throw CommandError.usage("\(error)")
    }
    return options
  }
}

/// A value of `--map`, such as `Writer=author`.
struct ColumnMapping: Sendable {
  let column: String
  let field: String
}

extension ValueType<ColumnMapping> {
  /// The last `=` divides the two, since a column's name may contain one.
  fileprivate static var columnAndField: ValueType {
    ValueType("COLUMN=FIELD", expecting: "a column's name, = and a field, such as Writer=author") { text in
      guard let equals = text.lastIndex(of: "=") else { return nil }
      return ColumnMapping(column: String(text[..<equals]), field: String(text[equals...].dropFirst()))
    }
  }
}
