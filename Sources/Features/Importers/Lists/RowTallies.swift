import Books

/// Counts the rows that have one problem, so that each list gives one warning for all of them.
struct RowTallies {
  private struct Subject: Hashable {
    let listName: String
    let problem: String
  }

  private struct Tally {
    let problem: String
    let firstPlace: Place
    var count: Int = 0
  }

  private var tallies: [Tally] = []
  private var places: [Subject: Int] = [:]

  /// `problem` is the words that follow "3 rows from here on".
  mutating func add(_ problem: String, at place: Place, listName: String) {
    let subject = Subject(listName: listName, problem: problem)
    let index = places[subject] ?? tallies.count
    if index == tallies.count {
      places[subject] = index
      tallies.append(Tally(problem: problem, firstPlace: place))
    }
    tallies[index].count += 1
  }

  var warnings: [String] {
    tallies.map { "\($0.firstPlace): \($0.count.counting("row")) from here on \($0.problem)" }
  }
}
