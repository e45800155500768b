import Glibc
import Imaging

/// A grid in which the best books take 2x2 or 3x3 cells, scattered over the block, and the others fill the rest.
///
/// A 2x2 cover takes 3 more cells than a small one, and a 3x3 cover 8 more. So 14 books fill a grid of 5 by 4 if two of
/// them are 2x2. The layout lists all such plans, scores them, and uses the best whose large covers can be placed.
enum MosaicLayout {
  /// A lattice with the numbers of large covers that fill it.
  private struct Plan {
    let lattice: Lattice
    /// The covers of 3x3 cells.
    let triples: Int
    /// The covers of 2x2 cells.
    let doubles: Int
    /// The cells that stay empty.
    let holes: Int
  }

  /// How many covers should be large.
  private struct Target {
    let count: Int
    /// Whether that many books stand out by their ratings. If not, the count only makes a pleasing picture.
    let followsRatings: Bool
  }

  private static let extraCellsOfDouble: Int = 3
  private static let extraCellsOfTriple: Int = 8
  private static let mostTriples: Int = 3
  /// How many seeds are tried for scattering a plan's large covers.
  private static let attempts: Int = 8

  static func arrange(_ request: LayoutRequest) -> Arrangement? {
    let haveEqualMerit = Set(request.merits).count <= 1
    if request.count <= 2, haveEqualMerit { return GridLayout.arrange(request) }

    let target = target(for: request.merits)
    let candidates = plans(for: request).map { (plan: $0, score: score($0, target: target)) }
    for candidate in candidates.sorted(by: { $0.score > $1.score }) {
      if let board = board(for: candidate.plan) { return fill(board, following: candidate.plan, request) }
    }
    return GridLayout.arrange(request)
  }

  /// All the books of four stars or more, or of five, or the favourites: the largest of these groups that is at most a
  /// quarter of the books. With more, none would stand out.
  private static func target(for merits: [Int]) -> Target {
    let acceptable = 1...max(1, merits.count / 4)
    let fourStars = 400
    let fiveStars = 500
    let thresholds = [fourStars, fiveStars, CollageBook.favoriteMerit]
    let groupSizes = thresholds.map { threshold in merits.count { merit in merit >= threshold } }
    if let size = groupSizes.first(where: acceptable.contains) { return Target(count: size, followsRatings: true) }

    let hasWellLikedBooks = groupSizes.contains { $0 > 0 }
    let booksPerLargeCover = hasWellLikedBooks ? 5 : 7
    return Target(count: max(1, merits.count / booksPerLargeCover), followsRatings: false)
  }

  private static func plans(for request: LayoutRequest) -> [Plan] {
    let mostCells = request.count * 2 + extraCellsOfTriple
    let columnChoices =
      if let asked = request.columns {
        [asked]
      } else {
        Array(2...mostCells / 2)
      }

    var plans: [Plan] = []
    for columns in columnChoices {
      let fewestRows = max(2, request.count / columns)
      for rows in stride(from: fewestRows, through: mostCells / columns, by: 1) {
        if let lattice = Lattice(columns: columns, rows: rows, filling: request) {
          plans += Self.plans(filling: lattice, bookCount: request.count)
        }
      }
    }
    return plans
  }

  /// A plan for each number of 3x3 covers that leaves at least one cover large and one small.
  private static func plans(filling lattice: Lattice, bookCount: Int) -> [Plan] {
    (0...mostTriples).compactMap { triples in
      let freeCells = lattice.columns * lattice.rows - bookCount - extraCellsOfTriple * triples
      guard freeCells >= 0 else { return nil }
      let (doubles, holes) = freeCells.quotientAndRemainder(dividingBy: extraCellsOfDouble)
      guard (1..<bookCount).contains(triples + doubles) else { return nil }
      return Plan(lattice: lattice, triples: triples, doubles: doubles, holes: holes)
    }
  }

  /// The area of the block, reduced for each thing that is wrong with the plan.
  private static func score(_ plan: Plan, target: Target) -> Double {
    let area = plan.lattice.width * plan.lattice.height
    var score = area * exp(-countPenalty(of: plan, target: target) - triplesPenalty(of: plan))
    if plan.holes > 0 {
      score *= 0.3
    }
    return score
  }

  /// For too many or too few large covers. Leaving a favourite small is worse than enlarging an ordinary book.
  private static func countPenalty(of plan: Plan, target: Target) -> Double {
    let excess = Double(plan.triples + plan.doubles - target.count) / Double(target.count + 2)
    guard target.followsRatings else { return abs(excess) * 0.15 }
    if excess < 0 { return abs(excess) * 2 }
    return excess * 0.35
  }

  /// A 3x3 cover looks best alone, so a plan scores worse with several, or with one and empty cells.
  private static func triplesPenalty(of plan: Plan) -> Double {
    let triples = Double(plan.triples)
    if plan.holes > 0 { return triples * 0.5 }
    return triples * (0.05 * (triples - 1))
  }

  /// Nil if no attempt finds room for all the large covers.
  private static func board(for plan: Plan) -> MosaicBoard? {
    let spans = [Int](repeating: 3, count: plan.triples) + [Int](repeating: 2, count: plan.doubles)
    for attempt in 0..<attempts {
      if let board = MosaicBoard(plan.lattice, scattering: spans, seed: UInt64(attempt)) { return board }
    }
    return nil
  }

  /// Gives the best books the largest places. Books of one size keep their order.
  private static func fill(_ board: MosaicBoard, following plan: Plan, _ request: LayoutRequest) -> Arrangement {
    var covers = [Rect](repeating: plan.lattice.cell, count: request.count)
    var waiting = ranking(request)[...]
    for span in [3, 2, 1] {
      var places = board.places(span: span)[...]
      if span == 1 {
        // Holes go at the top, so that two or three books stand on one line.
        places = places.dropFirst(plan.holes)
      }
      for (book, place) in zip(waiting.prefix(places.count).sorted(), places) {
        covers[book] = place
      }
      waiting = waiting.dropFirst(places.count)
    }
    return Arrangement(covers: covers, width: plan.lattice.width, height: plan.lattice.height)
  }

  /// The indices of the books by merit, and among equals those with a real cover first.
  private static func ranking(_ request: LayoutRequest) -> [Int] {
    // Steps of the golden ratio break ties, so that large covers come from all through the order, not from its start.
    let tieBreakers = (0..<request.count).map { fmod(Double($0) * 0.618, 1) }
    return tieBreakers.indices.sorted { one, other in
      if request.merits[one] != request.merits[other] { return request.merits[one] > request.merits[other] }
      if request.hasCover[one] != request.hasCover[other] { return request.hasCover[one] }
      return tieBreakers[one] < tieBreakers[other]
    }
  }
}
