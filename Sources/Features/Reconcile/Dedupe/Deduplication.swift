import Books
import Matching
import Platform

/// Which records are one book. The result depends on the candidates and constraints alone, not on their order.
package struct Deduplication: Sendable {
  /// Records that are surely one book.
  package struct Cluster: Hashable, Sendable {
    /// The smallest key.
    package let first: RecordKey
    /// The others, by key. Following partners from any of them leads to `first`.
    package let members: [Member]
  }

  package struct Member: Hashable, Sendable {
    package let key: RecordKey
    package let partner: RecordKey
    package let rule: MatchRule
  }

  package struct Doubt: Hashable, Sendable {
    package let left: RecordKey
    package let right: RecordKey
    package let reason: DoubtReason
  }

  /// Those of two or more records, by their first key.
  package let clusters: [Cluster]
  /// Likeliest first; at most one for any two books.
  package let doubts: [Doubt]
  /// From the `PersonName.key` of an author's name to the best spelling of it.
  package let aliases: [String: String]

  package init(_ unsorted: [Candidate], keepingApart constraints: [KeepApart] = []) {
    let candidates = Self.sortedByKey(unsorted)
    let separations = Separations(constraints, among: candidates)
    let profiles = candidates.map(\.profile)
    let pairs = PairFinder.pairs(among: candidates, profiles: profiles, separations: separations)
    let clusterer = Clusterer(profiles: profiles, pairs: pairs, separations: separations)
    let joins = clusterer.joins.map { (profiles[$0.left], profiles[$0.right]) }
    var clusters: [Cluster] = []
    aliases = beside {
      AuthorAliases.find(in: joins, among: profiles) { candidates[$0].isCurrent }
    } meanwhile: {
      clusters = Self.clusters(from: clusterer.joins, among: candidates)
    }
    self.clusters = clusters
    doubts = clusterer.doubts.compactMap { pair in
      guard case .doubtful(let reason) = pair.verdict else { return nil }
      return Doubt(left: candidates[pair.left].key, right: candidates[pair.right].key, reason: reason)
    }
  }

  /// Most comparisons are settled by two numbers. Candidates are reached by index, since copying one retains its
  /// profile, which is a wait on memory.
  private static func sortedByKey(_ candidates: [Candidate]) -> [Candidate] {
    let ranks = Dictionary(
      uniqueKeysWithValues: zip(Set(candidates.indices.lazy.map { candidates[$0].key.source }).sorted(), 0...))
    let places = candidates.indices.map { index in
      let key = candidates[index].key
      // Only ASCII sorts by its bytes, so other ids have no prefix.
      var (prefix, shift): (UInt64, UInt64) = (0, 64)
      for byte in key.id.isASCII ? key.id.utf8.prefix(8) : "".utf8.prefix(0) {
        shift -= 8
        prefix |= UInt64(byte) << shift
      }
      return (source: ranks[key.source] ?? 0, prefix: prefix, index: index)
    }
    let sorted = places.sorted { one, other in
      guard one.source == other.source else { return one.source < other.source }
      let areComparable = one.prefix != other.prefix && one.prefix != 0 && other.prefix != 0
      return areComparable ? one.prefix < other.prefix : candidates[one.index].key.id < candidates[other.index].key.id
    }
    return sorted.map { candidates[$0.index] }
  }

  /// Walks each tree of joins outwards from its smallest key.
  private static func clusters(from joins: [Pair], among candidates: [Candidate]) -> [Cluster] {
    var neighbours = [[(record: Int, rule: MatchRule)]](repeating: [], count: candidates.count)
    for pair in joins {
      guard case .same(let rule) = pair.verdict else { continue }
      neighbours[pair.left].append((pair.right, rule))
      neighbours[pair.right].append((pair.left, rule))
    }
    var clusters: [Cluster] = []
    for first in candidates.indices where !neighbours[first].isEmpty {
      var members: [Member] = []
      var waiting = [first]
      while let record = waiting.popLast() {
        for (next, rule) in neighbours[record] where !neighbours[next].isEmpty {
          members.append(Member(key: candidates[next].key, partner: candidates[record].key, rule: rule))
          waiting.append(next)
        }
        neighbours[record] = []
      }
      clusters.append(Cluster(first: candidates[first].key, members: members.sorted { $0.key < $1.key }))
    }
    return clusters
  }
}
