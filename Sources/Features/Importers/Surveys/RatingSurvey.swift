import Books

/// Decides whether a 4 in a reader's own file is out of five or out of ten, from the other numbers in its column.
///
/// The ratings 4, 8 and 10 are out of ten. The ratings 4, 5, 3 and 6 are out of five, with one slip.
struct RatingSurvey {
  /// By heading, for the columns that are not out of five.
  private(set) var scales: [String: Double] = [:]

  /// What the numbers of one column show.
  private struct Evidence {
    var count: Int = 0
    /// The numbers above 5, up to 10.
    var upToTen: Int = 0
    var aboveTen: Int = 0
    var highest: Double = 0

    mutating func add(_ points: Double) {
      count += 1
      if points > 10 {
        aboveTen += 1
      } else if points > 5 {
        upToTen += 1
      }
      highest = max(highest, points)
    }

    var scale: Double {
      let isMostlyAboveTen = aboveTen > 2 && 2 * aboveTen > count
      if isMostlyAboveTen { return highest > 20 ? 100 : 20 }
      return isOutOfTen ? 10 : 5
    }

    /// A slip, or six stars for a favourite, does not change the scale. So the numbers above 5 must be a tenth of the
    /// column, and a single one must be a third of it.
    private var isOutOfTen: Bool {
      if upToTen > 1 { return 10 * upToTen >= count }
      return 3 * upToTen >= count
    }
  }

  /// The columns that wait for a decision, by heading.
  private var columns: [String: Evidence] = [:]
  private var decidedHeadings: Set<String> = []

  /// Whether a column has shown too few ratings to stop looking.
  var needsMoreRatings: Bool { columns.values.contains { $0.count < Limits.surveyedRatings } }

  /// Counts the ratings of an entry. Returns true if the entry must wait for `decide`.
  mutating func observe(_ cells: [Cell]) -> Bool {
    var mustWait = false
    for cell in cells where cell.column == .rating || cell.column == .ratingOrNote {
      guard !decidedHeadings.contains(cell.heading) else { continue }
      guard let points = LooseNumber.points(cell.text), points > 0, points <= 100 else { continue }
      columns[cell.heading, default: Evidence()].add(points)
      mustWait = true
    }
    return mustWait
  }

  /// Decides the scale of every column that waits. Returns a warning for each that is not out of five.
  mutating func decide() -> [String] {
    var warnings: [String] = []
    for (heading, evidence) in columns.sorted(by: { $0.key < $1.key }) where evidence.scale != 5 {
      scales[heading] = evidence.scale
      warnings.append(
        "\(heading) has values above 5, so it is read as out of \(Int(evidence.scale)) and turned into five "
          + "stars; if that is wrong, use --map \"\(heading)=rating out of 5\"")
    }

    decidedHeadings.formUnion(columns.keys)
    columns = [:]
    return warnings
  }
}
