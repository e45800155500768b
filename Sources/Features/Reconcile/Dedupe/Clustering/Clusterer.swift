import Matching

/// Joins the sure pairs into clusters, strongest rule first, and keeps the doubts that are still open afterwards.
///
/// A pair is joined only if its two clusters fit as wholes, so one bad record cannot chain two books together. And a
/// record that fits two different books joins neither: "Salt" by J. Quill matches both "Salt" by John Quill and "Salt"
/// by Jane Quill, and taking either would be a guess. Both of those pairs become doubts.
///
/// The clusters are a union-find structure, in which each is named by its root: its lowest record.
struct Clusterer {
  private let profiles: [BookProfile]
  private let separations: Separations
  /// For each record, one that is nearer to its root. A root is its own parent.
  private var parents: [Int]
  /// Nil for all but the roots of clusters of more than one record.
  private var membersByRoot: [ClusterMembers?]
  /// The records that match another but for a `Reservation`, as a novel and its comic do.
  private var contested: Set<Int> = []
  /// The pairs that made the clusters. They form a spanning tree of each.
  private(set) var joins: [Pair] = []
  /// Likeliest first, and at most one for any two clusters.
  private(set) var doubts: [Pair] = []

  /// A cluster that is in this many doubts is too vague to be asked about further.
  private static var mostDoubts: Int { 5 }
  /// Of the clusters that one cluster matches, only this many are checked against one another.
  private static var mostMatchesChecked: Int { 8 }

  /// `pairs` are sorted strongest first.
  init(profiles: [BookProfile], pairs: [Pair], separations: Separations) {
    self.profiles = profiles
    self.separations = separations
    parents = Array(profiles.indices)
    membersByRoot = Array(repeating: nil, count: profiles.count)

    let pairsByVerdict = Dictionary(grouping: pairs, by: \.verdict)
    for reason in DoubtReason.allCases where reason.isReservation {
      contested.formUnion(pairsByVerdict[.doubtful(reason), default: []].flatMap { [$0.left, $0.right] })
    }

    var doubtful: [Pair] = []
    for rule in MatchRule.allCases {
      let refused = joinPairs(by: rule, from: pairsByVerdict)
      guard let reason = Self.doubt(whenRefusing: rule) else { continue }
      doubtful += refused.map { Pair($0.left, $0.right, .doubtful(reason)) }
    }
    for reason in DoubtReason.allCases {
      doubtful += pairsByVerdict[.doubtful(reason), default: []]
    }
    keepDoubts(among: doubtful.sorted(by: Pair.isStronger))
  }

  /// What the reader is asked about a sure pair that could not be joined. Nil if it is not worth a question.
  private static func doubt(whenRefusing rule: MatchRule) -> DoubtReason? {
    if rule == .listedISBN { return nil }
    return rule.isByIdentifier ? .identifierOnly : .severalFit
  }

  // MARK: Clusters

  /// Also shortens the path to the root for the next call.
  private mutating func root(of record: Int) -> Int {
    var record = record
    while parents[record] != record {
      parents[record] = parents[parents[record]]
      record = parents[record]
    }
    return record
  }

  /// The roots of a pair's records, the lower one first. Nil if the records are in one cluster.
  private mutating func distinctRoots(of pair: Pair) -> (lower: Int, higher: Int)? {
    let one = root(of: pair.left)
    let other = root(of: pair.right)
    guard one != other else { return nil }
    return (min(one, other), max(one, other))
  }

  private func members(at root: Int) -> ClusterMembers {
    membersByRoot[root] ?? ClusterMembers(profiles[root], sides: separations.sides(of: root))
  }

  // MARK: Joining

  /// Joins the pairs that match by one rule, and returns those that it refused.
  private mutating func joinPairs(by rule: MatchRule, from pairsByVerdict: [Verdict: [Pair]]) -> [Pair] {
    let pairs = pairsByVerdict[.same(rule), default: []]
    if rule.isByIdentifier { return joinEach(of: pairs, by: rule) }

    // "Ember" may be "Ember: A New Dawn" with its subtitle left off, but not for sure beside "Ember: The Siege".
    var competing: [Pair] = []
    if rule == .addedSubtitle {
      competing = pairsByVerdict[.doubtful(.possibleSequel), default: []]
    }
    return joinUnambiguous(pairs, by: rule, competing: competing)
  }

  /// Joins the pairs in order, and returns those that it refused.
  private mutating func joinEach(of pairs: [Pair], by rule: MatchRule) -> [Pair] {
    var refused: [Pair] = []
    for pair in pairs {
      let isJoined = join(pair, by: rule)
      if !isJoined {
        refused.append(pair)
      }
    }
    return refused
  }

  /// Joins the pairs in which neither record also matches a different book, and returns those that it refused.
  ///
  /// The `competing` pairs count as such matches, but are never joined.
  private mutating func joinUnambiguous(_ pairs: [Pair], by rule: MatchRule, competing: [Pair]) -> [Pair] {
    // Twins have the same title, language and first author. No third record can be a better match for either, so they
    // are never ambiguous, unless two books have those.
    var twins: [Pair] = []
    var others: [Pair] = []
    for pair in pairs {
      let isContested = !contested.isEmpty && (contested.contains(pair.left) || contested.contains(pair.right))
      if !isContested, profiles[pair.left].isTwin(of: profiles[pair.right]) {
        twins.append(pair)
      } else {
        others.append(pair)
      }
    }
    var refused = joinEach(of: twins, by: rule)

    // Joining changes the roots, so every pair is judged before any is joined.
    let ambiguous = ambiguousRoots(in: others + competing)
    let isAmbiguous = others.map { pair in
      ambiguous.contains(root(of: pair.left)) || ambiguous.contains(root(of: pair.right))
    }
    for (index, pair) in others.enumerated() {
      let isJoined = !isAmbiguous[index] && join(pair, by: rule)
      if !isJoined {
        refused.append(pair)
      }
    }
    return refused
  }

  /// Joins the clusters of a pair if they fit. Returns whether its records are in one cluster afterwards.
  private mutating func join(_ pair: Pair, by rule: MatchRule) -> Bool {
    guard let roots = distinctRoots(of: pair) else { return true }

    var cluster = members(at: roots.lower)
    let joining = members(at: roots.higher)
    guard !cluster.isKeptApart(from: joining), cluster.admits(joining, by: rule) else { return false }

    cluster.absorb(joining, by: rule)
    membersByRoot[roots.lower] = cluster
    membersByRoot[roots.higher] = nil
    parents[roots.higher] = roots.lower
    joins.append(pair)
    return true
  }

  /// The roots of the clusters that match two others which cannot be one book.
  private mutating func ambiguousRoots(in pairs: [Pair]) -> Set<Int> {
    // Each block has a root as its key, and the roots that it matches as its records.
    var matches = Blocks()
    for pair in pairs {
      guard let roots = distinctRoots(of: pair) else { continue }
      matches.add(roots.higher, under: UInt64(roots.lower))
      matches.add(roots.lower, under: UInt64(roots.higher))
    }

    var ambiguous: Set<Int> = []
    matches.forEachShared { block in
      let root = Int(block[block.startIndex].key)
      let matchedRoots = Set(block.map(\.record)).sorted()
      guard matchedRoots.count > 1 else { return }

      let matched = matchedRoots.prefix(Self.mostMatchesChecked).map(members)
      if Self.fitsDifferentBooks(members(at: root), among: matched) {
        ambiguous.insert(root)
      }
    }
    return ambiguous
  }

  private static func fitsDifferentBooks(_ cluster: ClusterMembers, among matched: [ClusterMembers]) -> Bool {
    let fitting = matched.filter { !cluster.isKeptApart(from: $0) && cluster.admits($0, by: .sameTitle) }
    for (index, later) in fitting.enumerated() {
      if fitting[..<index].contains(where: { $0.isDifferentBook(from: later) }) { return true }
    }
    return false
  }

  // MARK: Doubts

  /// Keeps the first doubt between any two clusters that could still be one book. `pairs` are sorted strongest first.
  private mutating func keepDoubts(among pairs: [Pair]) {
    var seenRootPairs: Set<Int> = []
    var doubtCounts: [Int: Int] = [:]
    for pair in pairs {
      let one = root(of: pair.left)
      let other = root(of: pair.right)
      guard one != other else { continue }

      let higherCount = max(doubtCounts[one, default: 0], doubtCounts[other, default: 0])
      guard higherCount < Self.mostDoubts else { continue }

      // One number names the two clusters, in either order.
      let rootPair = min(one, other) * profiles.count + max(one, other)
      guard seenRootPairs.insert(rootPair).inserted else { continue }
      guard Self.isWorthAsking(pair.verdict, members(at: one), members(at: other)) else { continue }

      doubts.append(pair)
      doubtCounts[one, default: 0] += 1
      doubtCounts[other, default: 0] += 1
    }
  }

  private static func isWorthAsking(_ verdict: Verdict, _ one: ClusterMembers, _ other: ClusterMembers) -> Bool {
    if one.isKeptApart(from: other) { return false }

    // A shared id on two volumes or kinds is a mistake worth seeing. On two languages it is only a translation.
    if verdict == .doubtful(.identifierOnly) {
      return !one.hasConflict(with: other) { $0 == .languages }
    }
    if verdict == .doubtful(.samePlace) {
      return !one.hasConflict(with: other) { $0 != .languages }
    }
    return !one.hasConflict(with: other)
  }
}
