import Books

/// Finds out whether a column such as "Public" is in use. If it is, a book without a tick there is private.
struct PrivacySurvey: Survey {
  func decide(from entries: [Entry]) -> [ImportEvent] {
    for entry in entries where !entry.style.isVerbatim {
      let isTicked = entry.cells.contains { $0.column == .privacy(.asksIfPublic) && $0.text.flag == true }
      if isTicked {
        entry.list.ticksPublicBooks = true
      }
    }
    return []
  }

  func apply(to entry: inout Entry) {
    guard entry.list.ticksPublicBooks else { return }
    entry.style.isPrivate = !entry.hasCell(in: .privacy(.asksIfPublic))
  }
}
