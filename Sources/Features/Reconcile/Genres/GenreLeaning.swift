/// What one book's own evidence says of its genres, before its author's other books are taken into account.
///
/// It gives the book's few strongest genres a share each. With 15 points for Horror and 5 for Romance, Horror has 7,500
/// parts of 10,000 and Romance 2,500. Horror is then the only leader, since a second genre needs 40% of the first's.
package struct GenreLeaning: Sendable {
  /// What the leaning rests on.
  package enum Basis: Sendable {
    /// The reader or a file named the genres.
    case stated
    /// Tags or subjects.
    case labels
    /// The synopsis, the publisher, or words in the title such as "A Memoir".
    case text
    /// Only the model's reading of the title and the author's name.
    case guess
  }

  /// How much of the evidence is for one genre.
  struct Share: Sendable {
    let section: Int
    /// Out of `whole`. Whole numbers add up to the same in any order, so every device comes to the same genres.
    let parts: Int
  }

  /// The number of parts that all the evidence makes up.
  static var whole: Int { 10_000 }
  /// A book gets at most this many genres.
  static var mostGenres: Int { 3 }
  private static var mostShares: Int { 6 }
  /// A genre gets no share if the best has this many times its weight.
  private static var negligibleRatio: Double { 20 }

  package let basis: Basis
  /// The greatest few, greatest first.
  let shares: [Share]
  /// For a guess, the form that the labels or the title state outright.
  var form: GenreRules.Form?
  /// For a guess about a book that is known to be fiction, the genre that it gets if the guess is not sure enough.
  var fallback: Int?
  /// For a guess, whether the model's table has this very work, or its subtitle describes it.
  var isAboutTheWork: Bool = false

  /// `weights` are by section. Each becomes a share of `total`, or else of their sum.
  init(_ basis: Basis, weights: [Double], outOf total: Double? = nil) {
    self.basis = basis
    let total = total ?? weights.reduce(0, +)
    let best = weights.max() ?? 0
    let negligible = best / Self.negligibleRatio

    let sections = weights.indices.filter { weights[$0] > negligible }
    let heaviestFirst = sections.sorted { one, other in
      (weights[one], one) > (weights[other], other)
    }
    shares = heaviestFirst.prefix(Self.mostShares).map { section in
      let fraction = weights[section] / total
      return Share(section: section, parts: Int(fraction * Double(Self.whole)))
    }
  }

  /// The sections that would be the book's genres if its author had no other books.
  var leaders: [Int] { Self.leaders(of: shares, on: basis) }

  /// The section with the greatest share, and those that come close to it. `shares` are sorted greatest first.
  static func leaders(of shares: [Share], on basis: Basis) -> [Int] {
    guard let best = shares.first else { return [] }

    let mostLeaders = basis == .guess ? 1 : mostGenres
    // A synopsis touches on many things, so there a second genre needs more.
    let tenthsOfBest = basis == .labels ? 4 : 7
    let leaders = shares.prefix(mostLeaders).filter { share in
      // The extra part makes up for the rounding down of shares.
      10 * (share.parts + 1) >= tenthsOfBest * best.parts
    }
    return leaders.map(\.section)
  }
}
