/// What must be known of a cluster to tell whether another may join it.
struct Group {
  /// Records that identifiers have joined vouch for one another, and make one unit. Twins are left out.
  private(set) var units: [[Candidate]]
  private var sides: Set<Int>

  /// Past this many, a record is remembered only if it could cause a new `Conflict`.
  private static var mostRemembered: Int { 24 }

  init(_ candidate: Candidate, sides: [Int]) {
    units = [[candidate]]
    self.sides = Set(sides)
  }

  func isKeptApart(from other: Group) -> Bool { sides.contains { other.sides.contains($0 ^ 1) } }

  func hasConflict(with other: Group, where counts: (Conflict) -> Bool = { _ in true }) -> Bool {
    hasPair(with: other) { Conflict($0, $1).map(counts) ?? false }
  }

  func admits(_ other: Group, by rule: MatchRule) -> Bool {
    switch rule {
    case .sameISBN, .sameEditionID:
      // One edition has one language and is of one kind, whatever its records say.
      return !hasConflict(with: other) { $0 == .volumes } && sharesTitle(with: other)
    case .sameWorkID:
      return !hasConflict(with: other)
        && (sharesTitle(with: other) || hasPair(with: other) { AuthorMatch($0, $1) >= .listedSecond })
    case .listedISBN:
      return !hasConflict(with: other) && !isAtOdds(with: other)
        && (!isTitled || !other.isTitled || hasPair(with: other, where: Self.haveMatchingTitles))
    default:
      return !hasConflict(with: other) && !isAtOdds(with: other)
    }
  }

  /// Whether a record that matches both groups could belong to either, and so to neither for sure.
  func isRival(of other: Group) -> Bool { hasConflict(with: other) || isAtOdds(with: other) }

  mutating func absorb(_ other: Group, by rule: MatchRule) {
    sides.formUnion(other.sides)
    var known = Array(units.joined())
    for unit in other.units {
      let news = unit.filter { candidate in
        let isFull = known.count >= Self.mostRemembered
        let isKnown = known.contains {
          isFull ? Self.haveSameTraits($0, candidate) : $0.signature == candidate.signature
        }
        if !isKnown { known.append(candidate) }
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
  private func isAtOdds(with other: Group) -> Bool {
    units.contains { unit in other.units.contains { Self.areAtOdds(unit, $0) } }
  }

  private static func areAtOdds(_ unit: [Candidate], _ other: [Candidate]) -> Bool {
    var isTitled = false
    for one in unit where one.title != nil {
      for another in other where another.title != nil {
        guard PairJudge.areAtOdds(one, another) else { return false }
        isTitled = true
      }
    }
    return isTitled
  }

  private var isTitled: Bool { units.joined().contains { $0.title != nil } }

  private func sharesTitle(with other: Group) -> Bool {
    !isTitled || !other.isTitled
      || hasPair(with: other) { one, another in
        guard let title = one.title, let otherTitle = another.title else { return false }
        return TitleMatch.areRelated(title, otherTitle, sharingIdentifier: true)
      }
  }

  private func hasPair(with other: Group, where test: (Candidate, Candidate) -> Bool) -> Bool {
    units.joined().contains { one in other.units.joined().contains { test(one, $0) } }
  }

  private static func haveMatchingTitles(_ one: Candidate, _ other: Candidate) -> Bool {
    guard let title = one.title, let otherTitle = other.title else { return false }
    let verdict = TitleMatch.verdict(title, otherTitle)
    return verdict != nil && verdict != .doubtful(.missingVolume) && verdict != .doubtful(.possibleSequel)
      && verdict != .doubtful(.longerTitle)
  }

  private static func haveSameTraits(_ one: Candidate, _ other: Candidate) -> Bool {
    one.language == other.language && one.title?.volume == other.title?.volume && one.title?.kind == other.title?.kind
  }
}
