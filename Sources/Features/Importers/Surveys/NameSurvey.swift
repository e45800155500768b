import Books

/// Decides whether "Homer, Emily Wilson" is one person or two, from how the rest of its column writes names.
///
/// Among cells such as "Jane Austen" it is two people, and among cells such as "Austen, Jane" it is one.
struct NameSurvey: Survey {
  /// How many cells of a column have their names in each order.
  private struct Counts {
    var lastFirst: Int = 0
    var firstLast: Int = 0

    /// A column with surnames first still has some firms and pen names in reading order.
    var order: NameOrder? {
      if firstLast > lastFirst { return .firstLast }
      if lastFirst > 2 * firstLast { return .lastFirst }
      return nil
    }

    /// Whether more than one cell in ten has the surname first.
    var isMixed: Bool { 9 * lastFirst > firstLast }
  }

  func decide(from entries: [Entry]) -> [ImportEvent] {
    for sample in ColumnSample.ofNewLists(in: entries) {
      for column in sample.list.columns where column.meaning.holdsFreeNames && !column.nameStyle.isOrderStated {
        column.nameStyle = Self.style(of: sample.cells(in: column))
      }
      sample.list.hasAuthorsInTitles = Self.hasAuthorsInTitles(sample)
    }
    return []
  }

  func apply(to entry: inout Entry) {
    entry.style.hasAuthorsInTitles = entry.list.hasAuthorsInTitles
  }

  /// One title may be "Death by Black Hole", but most titles of a list are not.
  private static func hasAuthorsInTitles(_ sample: ColumnSample) -> Bool {
    guard sample.isHomemade, !sample.stated.has(.contributors) else { return false }
    let titles = sample.rows.compactMap { cells in cells.first { $0.column.group == .title }?.text }
    let authors = titles.compactMap { $0.titleAndAuthor?.author }
    return 2 * authors.count > titles.count && authors.contains(where: \.isPlainlyName)
  }

  private static func style(of cells: [Cell]) -> NameStyle {
    var style = NameStyle()
    var counts = Counts()
    for cell in cells where !cell.isOneItem {
      let credits = Credits(cell.text.tidied)
      switch credits.order {
      case .lastFirst: counts.lastFirst += 1
      case .firstLast: counts.firstLast += 1
      case nil: break
      }

      if credits.people.count == 1, !credits.people[0].name.has(" ") {
        style.singleNames.insert(credits.people[0].name.folded)
      }
    }

    style.order = counts.order
    style.isMixed = counts.isMixed
    return style
  }
}

extension Cell {
  /// How the cell's column writes names.
  var nameStyle: NameStyle {
    var style = source?.nameStyle ?? NameStyle()
    // These are columns for sorting, such as "Author l-f".
    if column == .fallbackAuthors, !style.isOrderStated {
      style.order = .lastFirst
    }
    return style
  }
}
