import Books
import Matching

/// Finds the records that are in one cluster only because an earlier dedupe put them there.
///
/// Say a novel and its comic were merged before their pages were known. Dividing a book by night would surprise the
/// reader, and the merge may be right. So it stays, and the reader is asked.
enum DoubtedMerges {
  /// So many records of a cluster are compared.
  private static var mostCompared: Int { 24 }

  /// At most one doubtful pair for each cluster that the `joins` make.
  static func find(among profiles: [BookProfile], joins: [Pair]) -> [Pair] {
    var clusters = DisjointSets()
    var editions = DisjointSets()
    for pair in joins {
      clusters.join([pair.left, pair.right])
      if case .same(let rule) = pair.verdict, rule.isByIdentifier || rule == .listedISBN {
        editions.join([pair.left, pair.right])
      }
    }

    let records = Set(joins.flatMap { [$0.left, $0.right] }).sorted()
    let recordsByCluster = Dictionary(grouping: records) { clusters.root(of: $0) }
    let doubts = recordsByCluster.values.compactMap { members in
      firstDoubt(among: members.prefix(mostCompared), profiles: profiles) { editions.root(of: $0) }
    }
    return doubts.sorted(by: Pair.isStronger)
  }

  /// Records with the same `identity` share an identifier, which outweighs any reservation.
  private static func firstDoubt(among records: ArraySlice<Int>, profiles: [BookProfile], identity: (Int) -> Int)
    -> Pair?
  {
    for (index, later) in records.enumerated() {
      for earlier in records.prefix(index) where identity(earlier) != identity(later) {
        guard let reason = Reservation.between(profiles[earlier], profiles[later]) else { continue }
        return Pair(earlier, later, .doubtful(reason))
      }
    }
    return nil
  }
}
