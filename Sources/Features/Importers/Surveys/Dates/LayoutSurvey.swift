import Books

/// Moves the cells under vague headings, such as "Date" and "End", into the columns that `LayoutRules` finds for them.
struct LayoutSurvey: Survey {
  func decide(from entries: [Entry]) -> [ImportEvent] {
    var warnings: [String] = []
    for sample in ColumnSample.ofNewLists(in: entries) {
      let rules = LayoutRules(sample)
      sample.list.layout = rules.layout
      sample.list.doubts += rules.doubts
      // Each sheet of a workbook may give the same.
      warnings.appendMissing(rules.warnings)
    }
    return warnings.map(ImportEvent.warning)
  }

  func apply(to entry: inout Entry) {
    guard let layout = entry.list.layout else { return }
    entry.cells = layout.applied(to: entry.cells)
    entry.style.stated.formUnion(layout.stated)
    entry.style.canSayFinished = layout.canSayFinished || entry.list.sittings?.showsProgress == true
  }
}
