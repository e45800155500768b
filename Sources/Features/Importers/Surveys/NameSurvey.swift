import Books

/// Settles whether "Homer, Emily Wilson" is one person or two, from how the rest of its column writes names.
struct NameSurvey {
  private let given: NameOrder?
  /// By heading.
  private var habits: [String: NameHabit] = [:]

  init(given: NameOrder? = nil, rows: [[Cell]] = []) {
    self.given = given
    guard given == nil else { return }
    var counts: [String: (turned: Int, plain: Int)] = [:]
    for cell in rows.joined() where cell.column.holdsFreeNames && !cell.isOneItem {
      let credits = Credits(cell.text.tidied)
      counts[cell.heading, default: (0, 0)].turned += credits.order == .lastFirst ? 1 : 0
      counts[cell.heading, default: (0, 0)].plain += credits.order == .firstLast ? 1 : 0
      if credits.people.count == 1, !credits.people[0].name.has(" ") {
        habits[cell.heading, default: NameHabit()].singleNames.insert(credits.people[0].name.folded)
      }
    }
    // A turned column still has firms and pen names in reading order.
    for (heading, (turned, plain)) in counts {
      habits[heading, default: NameHabit()].order = plain > turned ? .firstLast : turned > 2 * plain ? .lastFirst : nil
      habits[heading]?.isMixed = 9 * turned > plain
    }
  }

  func habit(of cell: Cell) -> NameHabit {
    var habit = habits[cell.heading] ?? NameHabit(given: given)
    if cell.column == .spareAuthors, !habit.isGiven { habit.order = .lastFirst }
    return habit
  }
}
