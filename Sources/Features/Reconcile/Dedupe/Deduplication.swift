import Books
import Matching
import Platform

/// Finds the records that are one book, and the pairs that only might be.
///
/// `PairFinder` picks the pairs worth comparing and grades them, and `Clusterer` joins the sure ones. Given "Salt" by
/// Mara Quill, "Salt: A World History" by M. Quill and "Salt" with no author, the first two become a cluster, and the
/// third is left as a doubt for the reader to judge.
///
/// The result depends on the candidates and constraints alone, and not on their order.
package struct Deduplication: Sendable {
  /// Records that are surely one book.
  package struct Cluster: Hashable, Sendable {
    /// The smallest key.
    package let first: RecordKey
    /// The other records, by key. Following partners from any of them leads to `first`.
    package let members: [Member]
  }

  /// A record of a cluster, the record that it matched, and the rule by which it did.
  package struct Member: Hashable, Sendable {
    package let key: RecordKey
    package let partner: RecordKey
    package let rule: MatchRule
  }

  /// Two records that may be one book.
  package struct Doubt: Hashable, Sendable {
    package let left: RecordKey
    package let right: RecordKey
    package let reason: DoubtReason
  }

  /// The clusters of two or more records, by their first key.
  package let clusters: [Cluster]
  /// Likeliest first, and at most one for any two books.
  package let doubts: [Doubt]
  /// Pairs within a cluster that would not be merged now. They are looked for only with `checkingMerges`.
  package let doubtedMerges: [Doubt]
  /// From the `PersonName.key` of an author's name to the best spelling of it.
  package let aliases: [String: String]

  package init(_ unsorted: [Candidate], keepingApart constraints: [KeepApart] = [], checkingMerges: Bool = false) {
    // From here on, a record is an index into `candidates`.
    let candidates = Self.sortedByKey(unsorted)
    let profiles = candidates.map(\.profile)
    let separations = Separations(constraints, among: candidates)

    let pairs = PairFinder.pairs(among: candidates, profiles: profiles, separations: separations)
    let clusterer = Clusterer(profiles: profiles, pairs: pairs, separations: separations)

    let joinedProfiles = clusterer.joins.map { (profiles[$0.left], profiles[$0.right]) }
    var clusters: [Cluster] = []
    aliases = inParallel {
      AuthorAliases.find(in: joinedProfiles, among: profiles) { candidates[$0].isCurrent }
    } meanwhile: {
      clusters = Self.clusters(from: clusterer.joins, among: candidates)
    }
    self.clusters = clusters

    func doubt(about pair: Pair) -> Doubt? {
      guard case .doubtful(let reason) = pair.verdict else { return nil }
      return Doubt(left: candidates[pair.left].key, right: candidates[pair.right].key, reason: reason)
    }
    doubts = clusterer.doubts.compactMap(doubt)
    doubtedMerges = checkingMerges ? DoubtedMerges.find(among: profiles, joins: clusterer.joins).compactMap(doubt) : []
  }

  // MARK: Sorting

  /// Two numbers that decide most comparisons of keys without a look at their strings.
  private struct SortKey {
    /// The place of the key's source among all sources.
    let sourceOrder: Int
    /// The first eight bytes of the key's id, or 0 if they cannot be used.
    let idPrefix: UInt64
    /// The candidate's index. Copying the candidate itself would retain its profile, which is a cache miss.
    let index: Int
  }

  private static func sortedByKey(_ candidates: [Candidate]) -> [Candidate] {
    let sources = Set(candidates.indices.lazy.map { candidates[$0].key.source })
    let orderBySource = Dictionary(uniqueKeysWithValues: zip(sources.sorted(), 0...))

    let sortKeys = candidates.indices.map { index in
      let key = candidates[index].key
      return SortKey(sourceOrder: orderBySource[key.source] ?? 0, idPrefix: prefix(of: key.id), index: index)
    }
    let sorted = sortKeys.sorted { one, other in
      if one.sourceOrder != other.sourceOrder { return one.sourceOrder < other.sourceOrder }

      let prefixesDecide = one.idPrefix != other.idPrefix && one.idPrefix != 0 && other.idPrefix != 0
      if prefixesDecide { return one.idPrefix < other.idPrefix }
      return candidates[one.index].key.id < candidates[other.index].key.id
    }
    return sorted.map { candidates[$0.index] }
  }

  /// The first eight bytes as a big-endian number. Only ASCII text sorts by its bytes, so any other gives 0.
  private static func prefix(of id: String) -> UInt64 {
    guard id.isASCII else { return 0 }

    var prefix: UInt64 = 0
    var shift: UInt64 = 64
    for byte in id.utf8.prefix(8) {
      shift -= 8
      prefix |= UInt64(byte) << shift
    }
    return prefix
  }

  // MARK: Clusters

  /// A record that another was joined to, and the rule by which it was.
  private struct Neighbour {
    let record: Int
    let rule: MatchRule
  }

  /// The joins of a cluster form a tree. This walks each tree outwards from its smallest key.
  private static func clusters(from joins: [Pair], among candidates: [Candidate]) -> [Cluster] {
    // A record's neighbours are removed once it has been visited.
    var neighbours = [[Neighbour]](repeating: [], count: candidates.count)
    for pair in joins {
      guard case .same(let rule) = pair.verdict else { continue }
      neighbours[pair.left].append(Neighbour(record: pair.right, rule: rule))
      neighbours[pair.right].append(Neighbour(record: pair.left, rule: rule))
    }

    var clusters: [Cluster] = []
    for first in candidates.indices where !neighbours[first].isEmpty {
      var members: [Member] = []
      var toVisit = [first]
      while let record = toVisit.popLast() {
        for next in neighbours[record] where !neighbours[next.record].isEmpty {
          members.append(Member(key: candidates[next.record].key, partner: candidates[record].key, rule: next.rule))
          toVisit.append(next.record)
        }
        neighbours[record] = []
      }
      members.sort { $0.key < $1.key }
      clusters.append(Cluster(first: candidates[first].key, members: members))
    }
    return clusters
  }
}
