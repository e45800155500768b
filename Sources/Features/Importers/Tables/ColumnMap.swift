/// What `--map` says of the columns of one table, which it names by heading or by letter.
///
/// `--map A=title --map B=author` is for a table without headings, but the same command may read other sheets and files.
/// So letters that name the titles are not used on a table whose own headings say otherwise, as "No | Title | Author"
/// does.
struct ColumnMap {
  /// By the place of the column.
  private(set) var columns: [Int: Column] = [:]
  private(set) var hasUnfitLetters: Bool = false

  /// `keys` are those of the table's headings, and `headed` is what each heading means by itself.
  init(_ mapped: [String: Column], keys: [String], headed: [Column]) {
    guard !mapped.isEmpty else { return }

    var byLetter: [Int: Column] = [:]
    for index in keys.indices {
      let letters = Self.key(ofLettersAt: index)
      if let column = mapped[keys[index]] {
        columns[index] = column
      } else if let column = mapped[letters], !keys.contains(letters) {
        byLetter[index] = column
      }
    }

    if byLetter.values.contains(.title), headed.contains(.title) {
      hasUnfitLetters = byLetter.contains { index, column in Self.contradicts(column, at: index, headed: headed) }
    }
    if !hasUnfitLetters {
      columns.merge(byLetter) { byHeading, _ in byHeading }
    }
  }

  /// The heading key of a column's letters, such as "b".
  static func key(ofLettersAt index: Int) -> String {
    TableCell.letters(of: index).lowercased()
  }

  /// Whether a key of `--map` may be the letters of a column.
  static func mayBeLetters(_ key: String) -> Bool {
    key.utf8.count <= 2 && key.utf8.allSatisfy(\.isLetter)
  }

  /// Letters are known in any row, so the search for the header does without them.
  static func withoutLetters(_ mapped: [String: Column]) -> [String: Column] {
    mapped.filter { key, _ in key.utf8.count > 1 }
  }

  private static func contradicts(_ column: Column, at index: Int, headed: [Column]) -> Bool {
    if headed[index].fieldName == column.fieldName { return false }
    if !headed[index].lacksField { return true }
    // The reader may prefer the titles under an unknown heading.
    return column != .title && headed.contains { $0.fieldName == column.fieldName }
  }
}
