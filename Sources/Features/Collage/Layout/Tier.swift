import Imaging

/// The books of one whole rating in `TiersLayout`, and the size of their covers.
struct Tier {
  /// Between the covers and the edge of the tier's panel.
  static let padding: Double = 8
  static let coverGap: Double = 6

  let stars: Int
  let books: [CollageBook]
  /// The width that the covers may take.
  let width: Double
  var coverHeight: Double = 0
  /// The books that do not fit in this many rows are only counted.
  var mostRows: Int = .max

  /// 0 for five stars, and 4 for one.
  var rank: Int { 5 - stars }
  var columnPitch: Double { coverHeight * bookAspect + Self.coverGap }
  var rowPitch: Double { coverHeight + Self.coverGap }
  var height: Double { Double(rows(in: width)) * rowPitch - Self.coverGap + 2 * Self.padding }

  func columns(in width: Double) -> Int { max(1, Int((width + Self.coverGap) / columnPitch)) }

  func rows(in width: Double) -> Int {
    let rowsForAllBooks = (books.count - 1) / columns(in: width) + 1
    return min(mostRows, rowsForAllBooks)
  }

  /// How many covers it has room for.
  func capacity(in width: Double) -> Int { columns(in: width) * rows(in: width) }
}

/// Chooses the size of each tier's covers, so that the tiers together fill a height.
///
/// All covers start small. If even those overflow, the longest tiers lose rows. Then the tiers take turns to grow, a
/// little at a time, for as long as all still fit. How often a tier gets its turn decides which ends up large, so this
/// is done with several schedules, and the result whose covers take the most area wins.
struct TierSizer {
  /// For each tier from the top, the number of rounds from one of its turns to the next.
  private static let schedules: [[Int]] = [[1, 2, 3, 3, 3], [1, 1, 1, 1, 1], [3, 1, 1, 2, 2], [6, 1, 2, 2, 2]]
  private static let rounds: Int = 600
  private static let growthPerTurn: Double = 2
  private static let startingHeight: Double = 96
  private static let tallestCover: Double = 300

  private var tiers: [Tier]
  private let height: Double

  /// There must be at least one tier.
  static func sized(_ tiers: [Tier], toFill height: Double) -> [Tier] {
    var start = TierSizer(tiers: tiers, height: height)
    start.setStartingSizes()
    start.dropRowsUntilAllFit()

    let choices = schedules.map { schedule in
      var sizer = start
      sizer.grow(following: schedule)
      return sizer
    }
    return choices.best(by: \.score)?.tiers ?? tiers
  }

  private var fits: Bool { tiers.reduce(0) { $0 + $1.height } <= height + 0.01 }

  /// In proportion to the area of all the covers.
  private var score: Double {
    tiers.map { $0.coverHeight * $0.coverHeight * Double($0.books.count) }.sum
  }

  private mutating func setStartingSizes() {
    let coverHeight = min(Self.startingHeight, height / Double(tiers.count) - 2 * Tier.padding)
    for index in tiers.indices {
      tiers[index].coverHeight = coverHeight
      tiers[index].mostRows = max(1, Int(height / Self.startingHeight))
    }

    // A lone book in the top tier has its title beside it, and so starts larger.
    if tiers[0].books.count == 1 {
      let heightLeftByOthers = height - Double(tiers.count - 1) * 160
      tiers[0].coverHeight = max(coverHeight, min(220, heightLeftByOthers))
    }
  }

  /// Takes one row at a time from the tier that has the most, and among equals from the lowest.
  private mutating func dropRowsUntilAllFit() {
    while !fits {
      let rowCounts = tiers.map { $0.rows(in: $0.width) }
      guard let most = rowCounts.max(), most > 1, let longest = rowCounts.lastIndex(of: most) else { return }
      tiers[longest].mostRows = most - 1
    }
  }

  private mutating func grow(following schedule: [Int]) {
    for round in 0..<Self.rounds {
      for index in tiers.indices where round % schedule[index] == 0 {
        growIfPossible(tierAt: index)
      }
    }
  }

  /// A tier does not grow while it leaves books out, and its covers never outgrow those of the tier above.
  private mutating func growIfPossible(tierAt index: Int) {
    let before = tiers[index]
    let showsAllBooks = before.capacity(in: before.width) >= before.books.count
    let limit = index == 0 ? Self.tallestCover : tiers[index - 1].coverHeight
    let grown = before.coverHeight + Self.growthPerTurn
    guard showsAllBooks, grown <= limit else { return }

    tiers[index].coverHeight = grown
    tiers[index].mostRows = .max
    if !fits {
      tiers[index] = before
    }
  }
}
