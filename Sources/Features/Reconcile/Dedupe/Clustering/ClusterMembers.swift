import Matching

/// What must be known of a cluster to tell whether another may join it.
struct ClusterMembers {
  /// The distinct records. Those that identifiers joined make one unit, which fits whatever any of them fits.
  private(set) var units: [[BookProfile]]
  /// The sides of `Separations` that its records are on.
  private var sides: Set<Int>

  /// Past this many, a record is remembered only if it could cause a new `Conflict`.
  private static var mostRemembered: Int { 24 }

  init(_ profile: BookProfile, sides: [Int]) {
    units = [[profile]]
    self.sides = Set(sides)
  }

  func isKeptApart(from other: ClusterMembers) -> Bool { sides.contains { other.sides.contains($0 ^ 1) } }

  func hasConflict(with other: ClusterMembers, where counts: (Conflict) -> Bool = { _ in true }) -> Bool {
    hasPair(with: other) { Conflict($0, $1).map(counts) ?? false }
  }

  func admits(_ other: ClusterMembers, by rule: MatchRule) -> Bool {
    switch rule {
    case .sameISBN, .sameEditionID:
      return !hasConflict(with: other, where: \.partsOneEdition) && sharesTitle(with: other)
    case .sameWorkID:
      return !hasConflict(with: other)
        && (sharesTitle(with: other) || hasPair(with: other, where: Comparison.shareAuthor))
    case .listedISBN:
      return !hasConflict(with: other) && !isAtOdds(with: other)
        && (!isTitled || !other.isTitled || hasPair(with: other, where: Comparison.haveMatchingTitles))
    default:
      return !hasConflict(with: other) && !isAtOdds(with: other)
    }
  }

  /// Whether a record that matches both groups could belong to either, and so to neither for sure.
  func isRival(of other: ClusterMembers) -> Bool { hasConflict(with: other) || isAtOdds(with: other) }

  mutating func absorb(_ other: ClusterMembers, by rule: MatchRule) {
    sides.formUnion(other.sides)
    var known = Array(units.joined())
    for unit in other.units {
      let news = unit.filter { profile in
        let isFull = known.count >= Self.mostRemembered
        let isKnown = known.contains {
          isFull ? $0.hasSameTraits(as: profile) : $0.signature == profile.signature
        }
        if !isKnown { known.append(profile) }
        return !isKnown
      }
      if rule.isByIdentifier {
        units[0] += news
      } else if !news.isEmpty {
        units.append(unit)
      }
    }
  }

  /// Whether some unit of each has nothing in common with the other.
  private func isAtOdds(with other: ClusterMembers) -> Bool {
    units.contains { unit in other.units.contains { Self.areAtOdds(unit, $0) } }
  }

  private static func areAtOdds(_ unit: [BookProfile], _ other: [BookProfile]) -> Bool {
    var isTitled = false
    for one in unit where one.title != nil {
      for another in other where another.title != nil {
        guard Comparison.areAtOdds(one, another) else { return false }
        isTitled = true
      }
    }
    return isTitled
  }

  private var isTitled: Bool { units.joined().contains { $0.title != nil } }

  private func sharesTitle(with other: ClusterMembers) -> Bool {
    !isTitled || !other.isTitled || hasPair(with: other, where: Comparison.haveRelatedTitles)
  }

  private func hasPair(with other: ClusterMembers, where test: (BookProfile, BookProfile) -> Bool) -> Bool {
    units.joined().contains { one in other.units.joined().contains { test(one, $0) } }
  }
}
