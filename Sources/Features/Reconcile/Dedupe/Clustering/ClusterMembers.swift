import Matching

/// What must be known of a cluster to decide whether another may join it.
///
/// Two records may match although their clusters do not. Suppose that one plain "Ember" has joined "Ember, Vol. 1" by
/// its ISBN, and another has joined "Ember, Vol. 2". The two plain ones match, but their clusters have a `Conflict`.
///
/// The records are kept in units. Those that an identifier joined are one unit, which fits whatever any of them fits.
/// So if "Salt Road" and "The White Way" have one work id, "White Way" may join them, although it is unlike the first.
struct ClusterMembers {
  /// The distinct records, in their units.
  private var units: [[BookProfile]]
  /// The sides of `Separations` that the records are on.
  private var sides: Set<Int>

  /// Past this many, a record is remembered only if it could cause a new `Conflict`.
  private static var mostRemembered: Int { 24 }

  /// A cluster of one record.
  init(_ profile: BookProfile, sides: [Int]) {
    units = [[profile]]
    self.sides = Set(sides)
  }

  /// Whether the reader has said that a record of this cluster and one of the other are different books.
  func isKeptApart(from other: ClusterMembers) -> Bool {
    sides.contains { other.sides.contains(Separations.opposite(of: $0)) }
  }

  /// Whether any record has a conflict with one of the other cluster, of a kind for which `matters` holds.
  func hasConflict(with other: ClusterMembers, where matters: (Conflict) -> Bool = { _ in true }) -> Bool {
    hasPair(with: other) { one, another in
      guard let conflict = Conflict(one, another) else { return false }
      return matters(conflict)
    }
  }

  /// Whether the clusters may be joined, given that a record of each matches by `rule`.
  func admits(_ other: ClusterMembers, by rule: MatchRule) -> Bool {
    switch rule {
    case .sameISBN, .sameEditionID:
      if hasConflict(with: other, where: \.outweighsSharedISBN) { return false }
      return titlesFit(other, by: Comparison.haveRelatedTitles)
    case .sameWorkID:
      if hasConflict(with: other) { return false }
      return titlesFit(other, by: Comparison.haveRelatedTitles) || hasPair(with: other, where: Comparison.shareAuthor)
    case .listedISBN:
      return !isDifferentBook(from: other) && titlesFit(other, by: Comparison.haveMatchingTitles)
    default:
      return !isDifferentBook(from: other)
    }
  }

  /// Whether the clusters cannot be one book, short of an identifier that says so.
  func isDifferentBook(from other: ClusterMembers) -> Bool {
    if hasConflict(with: other) || hasUnrelatedUnit(with: other) { return true }
    return hasPair(with: other) { one, another in Reservation.againstMerging(one, another) != nil }
  }

  /// Takes in the records of a cluster that has been joined to this one by `rule`.
  mutating func absorb(_ other: ClusterMembers, by rule: MatchRule) {
    sides.formUnion(other.sides)

    var remembered = Array(units.joined())
    for unit in other.units {
      var newProfiles: [BookProfile] = []
      for profile in unit where !Self.isRedundant(profile, among: remembered) {
        remembered.append(profile)
        newProfiles.append(profile)
      }

      if rule.isByIdentifier {
        units[0] += newProfiles
      } else if !newProfiles.isEmpty {
        units.append(unit)
      }
    }
  }

  private static func isRedundant(_ profile: BookProfile, among remembered: [BookProfile]) -> Bool {
    if remembered.count >= mostRemembered {
      return remembered.contains { $0.hasSameTraits(as: profile) }
    }
    return remembered.contains { $0.signature == profile.signature && $0.circumstances == profile.circumstances }
  }

  /// Whether some unit of this cluster has nothing in common with some unit of the other.
  private func hasUnrelatedUnit(with other: ClusterMembers) -> Bool {
    units.contains { unit in
      other.units.contains { otherUnit in Self.areUnrelated(unit, otherUnit) }
    }
  }

  /// Whether both units have records with titles, and every such record is unrelated to all those of the other.
  private static func areUnrelated(_ unit: [BookProfile], _ other: [BookProfile]) -> Bool {
    var hasComparedAny = false
    for one in unit where one.title != nil {
      for another in other where another.title != nil {
        guard Comparison.areUnrelated(one, another) else { return false }
        hasComparedAny = true
      }
    }
    return hasComparedAny
  }

  private var hasTitle: Bool { units.joined().contains { $0.title != nil } }

  /// Whether some pair of records passes the test, or either cluster has no title to test.
  private func titlesFit(_ other: ClusterMembers, by test: (BookProfile, BookProfile) -> Bool) -> Bool {
    guard hasTitle, other.hasTitle else { return true }
    return hasPair(with: other, where: test)
  }

  /// Whether the test holds for some record of this cluster and some record of the other.
  private func hasPair(with other: ClusterMembers, where test: (BookProfile, BookProfile) -> Bool) -> Bool {
    units.joined().contains { one in
      other.units.joined().contains { another in test(one, another) }
    }
  }
}
