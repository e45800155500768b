import Matching

/// Joins sure pairs, strongest first, as long as no two records of a cluster speak against it.
struct Clusterer {
  private let profiles: [BookProfile]
  private let separations: Separations
  private var parents: [Int]
  /// By root, for clusters of more than one record.
  private var groups: [ClusterMembers?]
  /// The pairs that made the clusters: a spanning tree of each.
  private(set) var joins: [Pair] = []
  /// At most one for any two clusters.
  private(set) var doubts: [Pair] = []

  /// A cluster in this many doubts is too vague to be asked about further.
  private static var mostDoubts: Int { 5 }
  private static var mostFits: Int { 8 }

  init(profiles: [BookProfile], pairs: [Pair], separations: Separations) {
    self.profiles = profiles
    self.separations = separations
    parents = Array(profiles.indices)
    groups = Array(repeating: nil, count: profiles.count)
    var open: [Pair] = []
    let byRule = Dictionary(grouping: pairs, by: \.verdict)
    for rule in MatchRule.allCases {
      let pairs = byRule[.same(rule)] ?? []
      let rivals = rule == .addedSubtitle ? byRule[.doubtful(.possibleSequel)] ?? [] : []
      let refused =
        rule.isByIdentifier ? pairs.filter { !join($0, by: rule) } : joinUnambiguous(pairs, by: rule, rivals: rivals)
      let doubt = Verdict.doubtful(rule.isByIdentifier ? .identifierOnly : .severalFit)
      if rule != .listedISBN { open += refused.map { Pair($0.left, $0.right, doubt) } }
    }
    open += DoubtReason.allCases.flatMap { byRule[.doubtful($0)] ?? [] }
    keepDoubts(open.sorted(by: Pair.isStronger))
  }

  private mutating func root(of record: Int) -> Int {
    var record = record
    while parents[record] != record {
      parents[record] = parents[parents[record]]
      record = parents[record]
    }
    return record
  }

  private func group(at root: Int) -> ClusterMembers {
    groups[root] ?? ClusterMembers(profiles[root], sides: separations.sides(of: root))
  }

  /// Whether the two are in one cluster afterwards.
  private mutating func join(_ pair: Pair, by rule: MatchRule) -> Bool {
    let (one, other) = (root(of: pair.left), root(of: pair.right))
    guard one != other else { return true }
    let (kept, gone) = (min(one, other), max(one, other))
    var (group, joining) = (group(at: kept), group(at: gone))
    guard !group.isKeptApart(from: joining), group.admits(joining, by: rule) else { return false }
    group.absorb(joining, by: rule)
    (groups[kept], groups[gone], parents[gone]) = (group, nil, kept)
    joins.append(pair)
    return true
  }

  /// Joins the pairs, and returns those it would not. A bare "Ember" that fits both "Ember: The Siege" and
  /// "Ember: The Thaw" joins neither, where taking the first would be a guess. `rivals` count as fits, but never join.
  private mutating func joinUnambiguous(_ pairs: [Pair], by rule: MatchRule, rivals: [Pair]) -> [Pair] {
    let areTwins = { [profiles] (pair: Pair) in profiles[pair.left].isTwin(of: profiles[pair.right]) }
    let refusedTwins = pairs.filter { areTwins($0) && !join($0, by: rule) }
    let others = pairs.filter { !areTwins($0) }
    let torn = tornClusters(in: others + rivals)
    let isTorn = others.map { torn.contains(root(of: $0.left)) || torn.contains(root(of: $0.right)) }
    return refusedTwins + zip(others, isTorn).filter { $1 || !join($0, by: rule) }.map(\.0)
  }

  /// The roots of the clusters that match two which cannot be one book.
  private mutating func tornClusters(in pairs: [Pair]) -> Set<Int> {
    var fits = Blocks()
    for pair in pairs {
      let (one, other) = (root(of: pair.left), root(of: pair.right))
      guard one != other else { continue }
      fits.file(other, under: UInt64(one))
      fits.file(one, under: UInt64(other))
    }
    var torn: Set<Int> = []
    fits.forEachShared { block in
      let root = Int(block[block.startIndex].key)
      let roots = Set(block.map { Int($0.record) }).sorted()
      if roots.count > 1, isTorn(group(at: root), among: roots.prefix(Self.mostFits).map(group)) {
        torn.insert(root)
      }
    }
    return torn
  }

  private func isTorn(_ group: ClusterMembers, among fits: [ClusterMembers]) -> Bool {
    let fitting = fits.filter { !group.isKeptApart(from: $0) && group.admits($0, by: .sameTitle) }
    return fitting.indices.contains { index in fitting[..<index].contains { $0.isRival(of: fitting[index]) } }
  }

  private mutating func keepDoubts(_ open: [Pair]) {
    var seen: Set<Int> = []
    var counts: [Int: Int] = [:]
    for pair in open {
      let (one, other) = (root(of: pair.left), root(of: pair.right))
      guard one != other, max(counts[one] ?? 0, counts[other] ?? 0) < Self.mostDoubts,
        seen.insert(min(one, other) * profiles.count + max(one, other)).inserted
      else { continue }
      let (group, otherGroup) = (group(at: one), group(at: other))
      // A shared id on two volumes or kinds is a mistake worth seeing. On two languages it is only a translation.
      let isByIdentifier = pair.verdict == .doubtful(.identifierOnly)
      guard !group.isKeptApart(from: otherGroup),
        !group.hasConflict(with: otherGroup, where: { !isByIdentifier || $0 == .languages })
      else { continue }
      doubts.append(pair)
      counts[one, default: 0] += 1
      counts[other, default: 0] += 1
    }
  }
}
