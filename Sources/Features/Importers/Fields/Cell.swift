import Books

/// One value of an entry.
struct Cell {
  let column: Column
  /// The heading as the file spells it.
  let heading: String
  /// Stripped and not empty.
  let text: String
  /// It came from an array, so it is not split any further.
  let isOneItem: Bool
  /// The column of the list that it is from. Nil in a format whose entries each have their own parts.
  var source: ListColumn?

  /// Longer text is composed at once, which breaks up the endless runs of accents that would make each comparison slow.
  private static let longestUncomposedBytes: Int = 1024

  init(column: Column, heading: String, text: String, isOneItem: Bool = false, source: ListColumn? = nil) {
    self.column = column
    self.heading = heading
    self.text = text.utf8.count > Self.longestUncomposedBytes ? text.composed : text
    self.isOneItem = isOneItem
    self.source = source
  }

  /// The same cell in another column, with another text if one is given.
  func moved(to column: Column, text: String? = nil) -> Cell {
    Cell(column: column, heading: heading, text: text ?? self.text, isOneItem: isOneItem, source: source)
  }

  func with(text: String) -> Cell { moved(to: column, text: text) }
}
