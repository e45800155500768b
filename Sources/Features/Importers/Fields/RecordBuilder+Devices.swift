import Books

/// Highlights, time read and an audiobook's length, as lists and shelfie's own exports have them.
extension RecordBuilder {
  /// Reads "text|note|location|date; …".
  mutating func addExportedHighlights(_ cell: Cell) {
    record.highlights = cell.text.pieces(between: ";").compactMap { entry in
      Highlight(exported: entry.pieces(between: "|", keepingEmpty: true).map(\.unescaped.composed))
    }
  }

  /// Reads "2025-04-12: 600; …".
  mutating func addExportedDays(_ cell: Cell) {
    record.readingDays = cell.text.pieces(between: ";").compactMap { ReadingDay(exported: $0.pieces(between: ":")) }
  }

  /// A bare number is in the column's `unit`. With none it may be anything, such as days, and is only an extra.
  mutating func addLength(_ cell: Cell, secondsInUnit unit: Int?) {
    var minutes = LooseLength.minutes(in: cell.text)
    if let unit, let number = LooseNumber.decimal(cell.text) {
      minutes = LooseLength.minutes(ofSeconds: number * Double(unit))
      if number == 0 { return }
    }

    guard let minutes else {
      keepUnlessZero(cell)
      return
    }
    record.lengthMinutes = preferFirst(record.lengthMinutes, or: minutes, from: cell)
  }
}

extension Highlight {
  /// From the text, the note, the location and the date. Nil if the first two are empty.
  init?(exported parts: [String]) {
    func part(_ index: Int) -> String? { index < parts.count && !parts[index].isEmpty ? parts[index] : nil }

    guard part(0) != nil || part(1) != nil else { return nil }
    self.init(text: part(0) ?? "", note: part(1), location: part(2), date: part(3).flatMap { PartialDate($0) })
  }
}

extension ReadingDay {
  /// From the day and the seconds.
  init?(exported parts: [String]) {
    guard parts.count == 2, let day = PartialDate(parts[0]), let seconds = Int(parts[1]) else { return nil }
    self.init(day: day, seconds: seconds)
  }
}
