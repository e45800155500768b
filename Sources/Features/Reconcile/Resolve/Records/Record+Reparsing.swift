import Books

/// Compares a record that an earlier shelfie parsed (`FileTraits.isRoughlyRead`) with its row as this one does.
///
/// The same cell can then give another value, although the reader has changed nothing. A review that was stored with
/// its HTML tags, for instance, arrives without them.
extension Record {
  /// The characters of HTML and Markdown, which an earlier importer may have left in a text.
  private static let markupCharacters: String = #"<[&*_#\"#

  /// Whether a field differs from `old`'s only because the same cell is parsed differently.
  ///
  /// That is no change of mind, so it overrules no edit.
  func differsOnlyByParsing(_ field: Field, from old: Record) -> Bool {
    switch field {
    case .status:
      // A status may follow from a cell that `old` kept as an extra, such as a date or a "DNF" among the ratings.
      return old.extras.contains { oldExtra in
        !extras.contains { $0.name == oldExtra.name }
      }
    case .review, .notes:
      return Self.differOnlyInMarkup(self[field]?.text ?? "", old[field]?.text ?? "")
    default:
      return false
    }
  }

  /// Whether either text has markup, and the letters of the shorter all occur in the longer, in the same order.
  private static func differOnlyInMarkup(_ one: String, _ other: String) -> Bool {
    guard hasMarkup(one) || hasMarkup(other) else { return false }

    var shorter = letters(of: one)
    var longer = letters(of: other)
    if shorter.count > longer.count {
      swap(&shorter, &longer)
    }
    guard !shorter.isEmpty else { return false }

    var unmatched = shorter[...]
    for letter in longer where letter == unmatched.first {
      unmatched.removeFirst()
    }
    return unmatched.isEmpty
  }

  private static func hasMarkup(_ text: String) -> Bool {
    text.utf8.contains { markupCharacters.utf8.contains($0) }
  }

  /// The bytes of the folded text, without spoiler marks and spaces.
  private static func letters(of text: String) -> [UInt8] {
    let folded = Review(marked: text).plain.folded
    return folded.utf8.filter { $0 != UInt8(ascii: " ") }
  }

  /// The record without the numbers that were wrongly taken from cells.
  ///
  /// `new` is the same row as the current importers parse it. If that has no page count, and keeps the cell "12 hours"
  /// among its extras instead, then this record's 12 pages were a mistake.
  func withoutMisparsedNumbers(shownBy new: Record) -> Record {
    let unreadCells = new.extras.filter { !extras.contains($0) }.map(\.value)
    func isFromUnreadCell(_ number: Int) -> Bool {
      unreadCells.contains { Self.firstDigits(in: $0) == String(number.magnitude) }
    }

    var record = self
    for field in [Field.pages, .year, .editionYear] where new.isEmpty(field) {
      if case .number(let number)? = self[field], isFromUnreadCell(number) {
        record[field] = nil
      }
    }

    guard !new.readings.isEmpty else { return record }
    record.readings.removeAll { reading in
      guard !new.readings.contains(reading), let end = reading.finished else { return false }
      let isBareYear = end.month == nil
      return isBareYear && isFromUnreadCell(end.year)
    }
    return record
  }

  private static func firstDigits(in cell: String) -> Substring {
    cell.drop { !$0.isNumber }.prefix(while: \.isNumber)
  }
}
