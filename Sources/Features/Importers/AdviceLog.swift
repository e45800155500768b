import Books

/// Gathers what many rows of a file have in common, so that the reader is told it once.
struct AdviceLog {
  private var names: (first: String, count: Int)?
  private var markup: String?

  mutating func add(_ advice: RecordBuilder.Advice, at place: Place) {
    switch advice {
    case .doubtfulNames(let cell, let people):
      let reading = people.map(\.name.cited).joined(separator: " and ")
      names = (
        names?.first ?? "\(place): \(cell.heading) \(cell.text.cited) is read as \(reading)", (names?.count ?? 0) + 1
      )
    case .seemsHTML(let cell): markup = markup ?? "\(place): \(cell.heading) looks like HTML, but is taken as it stands"
    }
  }

  var warnings: [String] {
    let ofNames = names.map { first, count in
      "\(first), but could be read otherwise" + (count > 1 ? ", as could \((count - 1).counting("more cell"))" : "")
        + "; write out each name with ; between people, or say what a comma means with --name-order first-last or last-first"
    }
    return [ofNames, markup.map { $0 + "; --markup html makes plain text of it" }].compactMap { $0 }
  }
}
