import Books

/// Settles whether a 4 in a reader's own file is out of five or out of ten, from the other numbers in its column.
struct RatingSurvey {
  /// By heading, for the columns that are not out of five.
  private(set) var scales: [String: Double] = [:]

  private struct Evidence {
    var count: Int = 0
    var aboveFive: Int = 0
    var aboveTen: Int = 0
    var highest: Double = 0

    /// A slip, or six stars for a favourite, does not change the scale.
    var scale: Double {
      if aboveTen > 2, 2 * aboveTen > count { return highest > 20 ? 100 : 20 }
      let high = aboveFive - aboveTen
      return (high > 1 ? 10 : 3) * high >= count ? 10 : 5
    }
  }

  private var columns: [String: Evidence] = [:]
  private var settled: Set<String> = []

  /// Whether a column has shown too few ratings to stop looking.
  var isOpen: Bool { columns.values.contains { $0.count < Limits.surveyedRatings } }

  /// True if the entry must wait for `settle`.
  mutating func notice(_ cells: [Cell]) -> Bool {
    var mustWait = false
    for cell in cells where (cell.column == .rating || cell.column == .ratingOrNote) && !settled.contains(cell.heading)
    {
      guard let points = LooseNumber.points(cell.text), points > 0, points <= 100 else { continue }
      var evidence = columns[cell.heading] ?? Evidence()
      evidence.count += 1
      evidence.aboveFive += points > 5 ? 1 : 0
      evidence.aboveTen += points > 10 ? 1 : 0
      evidence.highest = max(evidence.highest, points)
      columns[cell.heading] = evidence
      mustWait = true
    }
    return mustWait
  }

  /// Returns what the reader should be told.
  mutating func settle() -> [String] {
    defer { columns = [:] }
    settled.formUnion(columns.keys)
    return columns.filter { $0.value.scale != 5 }.sorted { $0.key < $1.key }.map { heading, evidence in
      scales[heading] = evidence.scale
      return
        "\(heading) has values above 5, so it is read as out of \(Int(evidence.scale)) and turned into five "
        + "stars; if that is wrong, use --map \"\(heading)=rating out of 5\""
    }
  }
}
