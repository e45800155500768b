import Books

/// Decides whether "Homer, Emily Wilson" is one person or two, from how the rest of its column writes names.
///
/// Among cells such as "Jane Austen" it is two people, and among cells such as "Austen, Jane" it is one.
struct NameSurvey {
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

  /// From `--name-order`.
  private let given: NameOrder?
  /// By heading.
  private var styles: [String: NameStyle] = [:]

  init(given: NameOrder? = nil, rows: [[Cell]] = []) {
    self.given = given
    guard given == nil else { return }

    var countsByHeading: [String: Counts] = [:]
    for cell in rows.joined() where cell.column.holdsFreeNames && !cell.isOneItem {
      let credits = Credits(cell.text.tidied)
      var counts = countsByHeading[cell.heading] ?? Counts()
      switch credits.order {
      case .lastFirst: counts.lastFirst += 1
      case .firstLast: counts.firstLast += 1
      case nil: break
      }
      countsByHeading[cell.heading] = counts

      if credits.people.count == 1, !credits.people[0].name.has(" ") {
        styles[cell.heading, default: NameStyle()].singleNames.insert(credits.people[0].name.folded)
      }
    }

    for (heading, counts) in countsByHeading {
      styles[heading, default: NameStyle()].order = counts.order
      styles[heading, default: NameStyle()].isMixed = counts.isMixed
    }
  }

  /// How the cell's column writes names.
  func nameStyle(of cell: Cell) -> NameStyle {
    var nameStyle = styles[cell.heading] ?? NameStyle(given: given)
    // These are columns for sorting, such as "Author l-f".
    if cell.column == .fallbackAuthors, !nameStyle.isOrderStated {
      nameStyle.order = .lastFirst
    }
    return nameStyle
  }
}
