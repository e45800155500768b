import Books

/// Decides whether a 4 in a reader's own file is out of five or out of ten, from the other numbers in its column.
///
/// The ratings 4, 8 and 10 are out of ten. The ratings 4, 5, 3 and 6 are out of five, with one slip.
/// Columns of several sheets that have one heading are weighed together.
struct RatingSurvey: Survey {
  /// What the numbers of one column show.
  private struct Evidence {
    var count: Int = 0
    /// The numbers above 5, up to 10.
    var upToTen: Int = 0
    var aboveTen: Int = 0
    var highest: Double = 0
    var columns: [ListColumn] = []

    mutating func add(_ points: Double, of column: ListColumn) {
      if columns.last !== column {
        columns.append(column)
      }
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

  func mustWait(for entry: Entry) -> Bool {
    entry.style.isHomemade && entry.cells.contains { Self.undecidedPoints(in: $0) != nil }
  }

  /// Warns of each column of the reader's own ratings that is not out of five.
  func decide(from entries: [Entry]) -> [ImportEvent] {
    var evidenceByHeading: [String: Evidence] = [:]
    for entry in entries where entry.style.isHomemade && entry.omission == nil {
      for cell in entry.cells {
        guard let points = Self.undecidedPoints(in: cell), let column = cell.source else { continue }
        evidenceByHeading[cell.heading, default: Evidence()].add(points, of: column)
      }
    }

    var warnings: [ImportEvent] = []
    for (heading, evidence) in evidenceByHeading.sorted(by: { $0.key < $1.key }) {
      for column in evidence.columns {
        column.ratingScale = evidence.scale
      }
      guard evidence.scale != 5, let column = evidence.columns.first, column.meaning != .averageRating else { continue }
      warnings.append(
        .warning(
          "\(heading) has values above 5, so it is read as out of \(Int(evidence.scale)) and turned into five stars; "
            + "if that is wrong, use \(column.option(toReadAs: "rating out of 5"))"))
    }
    return warnings
  }

  /// The number in a cell of ratings whose scale has not been decided.
  private static func undecidedPoints(in cell: Cell) -> Double? {
    guard cell.column == .rating || cell.column == .ratingOrNote || cell.column == .averageRating else { return nil }
    guard let column = cell.source, column.ratingScale == nil else { return nil }
    guard let points = LooseNumber.points(cell.text), points > 0, points <= 100 else { return nil }
    return points
  }
}
