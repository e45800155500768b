import Books

/// A run of entries that have the same columns: a whole file, or one table of a sheet.
///
/// It holds what the surveys decide about the list as a whole. What they decide about one column is in its
/// `ListColumn`.
final class EntryList {
  /// A column that seems to hold what the books lack, with the option that would read it.
  struct Doubt {
    let field: Field
    let message: String
  }

  /// The name of the sheet, or else of the file.
  let name: String
  /// The year that the file's name or a line above the table gives.
  var namedYear: Int?
  /// The reader chose this sheet although it seems to list other things than books.
  var keepsOtherTypes: Bool = false
  /// In the file's order.
  private(set) var columns: [ListColumn] = []

  /// Whether its first entries have been through the surveys.
  var isSurveyed: Bool = false
  /// The column that says of each entry whether it is a book.
  var typeColumn: ListColumn?
  /// The columns that hold something else than their headings say.
  var changedColumns: [ListColumn] = []
  /// The year of the dates that lack one.
  var year: ListYear?
  var monthsAbove: MonthsAbove?
  var layout: ListLayout?
  /// Nil unless the list has a row for each sitting.
  var sittings: SittingLog?
  /// It has a column in which the public books are ticked, so a book with an empty cell is private.
  var ticksPublicBooks: Bool = false
  /// See `Style.hasAuthorsInTitles`.
  var hasAuthorsInTitles: Bool = false
  /// Each is reported if no book gets its field.
  var doubts: [Doubt] = []

  /// How many entries went on to become records, or were rejected.
  private(set) var entryCount: Int = 0
  /// Of the fields that `doubts` are about, those that some book got.
  private var gotFields: FieldSet = []
  private var columnsByHeading: [String: ListColumn] = [:]
  private let options: ReadOptions

  init(name: String, options: ReadOptions) {
    self.name = name
    self.options = options
  }

  /// `letters` are given if `--map` cannot name the column by its heading.
  func addColumn(headed heading: String, as column: Column, isMapped: Bool, letters: String? = nil) -> ListColumn {
    let added = ListColumn(heading: heading, headedAs: column, isMapped: isMapped, letters: letters, options: options)
    columns.append(added)
    return added
  }

  /// The column of a cell, in a list whose columns show only as its entries come. Nil past the limit on columns.
  func column(of cell: Cell, mapped: [String: Column]) -> ListColumn? {
    if let known = columnsByHeading[cell.heading] { return known }
    guard columns.count < Limits.columns else { return nil }

    let isMapped = mapped[cell.heading.headingKey] != nil
    let added = addColumn(headed: cell.heading, as: cell.column, isMapped: isMapped)
    columnsByHeading[cell.heading] = added
    return added
  }

  /// Counts an entry, and notes which of the doubted fields its book got.
  func count(_ record: borrowing Record) {
    entryCount += 1
    for doubt in doubts where record[doubt.field] != nil {
      gotFields.add(doubt.field)
    }
  }

  /// The doubts about fields that no book got.
  var openDoubts: [Doubt] { doubts.filter { !gotFields.has($0.field) } }
}
