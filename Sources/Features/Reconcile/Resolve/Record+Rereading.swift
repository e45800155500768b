import Books

/// For a record that was read roughly, and whose row today's readers make more of.
extension Record {
  /// Whether a field differs from `old`'s only because the same cell is now read otherwise.
  /// That is no change of mind, so it overrules no edit.
  func readsAnew(_ field: Field, from old: Record) -> Bool {
    switch field {
    // It may follow from a cell that was kept unread, such as a date or a "DNF" among the ratings.
    case .status: return old.extras.contains { kept in !extras.contains { $0.name == kept.name } }
    case .review, .notes:
      let texts = [self[field]?.text ?? "", old[field]?.text ?? ""]
      guard texts.contains(where: { $0.utf8.contains(where: #"<[&*_#\"#.utf8.contains) }) else { return false }
      let words = texts.map { Review(marked: $0).plain.folded.utf8.filter { $0 != 32 } }.sorted { $0.count < $1.count }
      var rest = words[0][...]
      for letter in words[1] where letter == rest.first { rest.removeFirst() }
      return rest.isEmpty && !words[0].isEmpty
    default: return false
    }
  }

  /// Without the numbers that were taken from cells which `new`, the same row read today, keeps among its extras.
  func withoutMisreadings(shownBy new: Record) -> Record {
    let cells = new.extras.filter { !extras.contains($0) }.map(\.value)
    func isFromCell(_ number: Int) -> Bool {
      cells.contains { $0.drop { !$0.isNumber }.prefix(while: \.isNumber) == String(number.magnitude) }
    }
    var record = self
    for field in [Field.pages, .year, .editionYear] where new.isEmpty(field) {
      if case .number(let number)? = self[field], isFromCell(number) { record[field] = nil }
    }
    record.readings.removeAll { reading in
      !new.readings.isEmpty && !new.readings.contains(reading)
        && reading.finished.map { $0.month == nil && isFromCell($0.year) } == true
    }
    return record
  }
}
