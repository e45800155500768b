import Books

/// Decides which column feeds which field, where the headings alone give a field two columns or none.
///
/// `RivalColumns` picks one of two, and `UnreadColumns` looks through the rest for what the books would lack.
struct ColumnSurvey: Survey {
  func decide(from entries: [Entry]) throws -> [ImportEvent] {
    var notes: [String] = []
    for sample in ColumnSample.ofNewLists(in: entries) {
      try Self.refuseCountsAsTitles(in: sample)
      if sample.isHomemade {
        Self.findFavorites(in: sample)
      }
      // Each sheet of a workbook may give the same.
      notes.appendMissing(RivalColumns(sample).choose())
      if sample.isHomemade {
        notes.appendMissing(UnreadColumns(sample).read())
      }
      sample.list.changedColumns = sample.list.columns.filter(\.hasNewMeaning)
    }
    return notes.map(ImportEvent.note)
  }

  func apply(to entry: inout Entry) {
    guard !entry.list.changedColumns.isEmpty else { return }

    for column in entry.list.changedColumns {
      entry.style.stated.formUnion(column.meaning.fields)
    }
    entry.cells = entry.cells.map { cell in
      guard let column = cell.source, column.hasNewMeaning else { return cell }
      return cell.moved(to: column.meaning)
    }
    entry.sortCells()
  }

  /// A column such as "Star" that holds only "yes" or ticks marks the favourites, and has no ratings.
  private static func findFavorites(in sample: ColumnSample) {
    for column in sample.columns(meaning: [.rating]) where !column.isMapped {
      let texts = sample.texts(in: column)
      let hasOnlyAnswers = texts.allSatisfy { $0.flag != nil && LooseNumber.stars($0, outOf: 100) == nil }
      if hasOnlyAnswers, texts.contains(where: { $0.flag == true }) {
        column.meaning = .isFavorite
      }
    }
  }

  /// Refuses a list whose only titles are under a heading such as "Books", and are numbers.
  private static func refuseCountsAsTitles(in sample: ColumnSample) throws {
    guard !sample.stated.has(.title), !sample.stated.has(.isbn) else { return }
    let titles = sample.rows.joined().filter { $0.column == .fallbackTitle }
    guard let first = titles.first, Column.areCounts(titles.map(\.text)) else { return }

    var cause = "\(first.heading.quotedForMessage) holds numbers rather than titles"
    if let column = sample.columns(meaning: [.unknown]).first(where: { CellKind(of: sample.texts(in: $0)).isText }) {
      cause += "; if \(column.heading.quotedForMessage) has the titles, use \(column.option(toReadAs: "title"))"
    }
    throw Refusal(cause)
  }
}
