import Books
import Matching
import Platform

/// Finds the pairs worth grading. Each record meets a bounded number of others, so the work is never quadratic.
final class PairFinder {
  /// A record is compared with this many of those that follow it in a block.
  private static var reach: Int { 12 }

  private let profiles: [BookProfile]
  /// Equal for records that can stand for one another.
  private let likenesses: [UInt64]
  private let unnumbered: UnnumberedVolumes
  private var pairs: [Pair] = []

  private init(profiles: [BookProfile], likenesses: [UInt64], unnumbered: UnnumberedVolumes) {
    self.profiles = profiles
    self.likenesses = likenesses
    self.unnumbered = unnumbered
  }

  /// Strongest first.
  static func pairs(among candidates: [Candidate], profiles: [BookProfile], separations: Separations) -> [Pair] {
    let unnumbered = UnnumberedVolumes(among: candidates)
    let likenesses = candidates.indices.map { record in
      let signature = candidates[record].signature ^ (unnumbered.isInRunOfISBNs(record) ? 1 : 0)
      return separations.sides(of: record).reduce(signature) { FastHash.joining($0, UInt64($1)) }
    }
    let byIdentifier = PairFinder(profiles: profiles, likenesses: likenesses, unnumbered: unnumbered)
    let blocks = beside {
      titleBlocks(of: profiles)
    } meanwhile: {
      byIdentifier.pairByIdentifier()
    }
    let parts = blocks.batches(of: 256).concurrentMap { part in
      let finder = PairFinder(profiles: profiles, likenesses: likenesses, unnumbered: unnumbered)
      for block in part { finder.pairByTitle(block.map { Int($0.record) }) }
      return finder.pairs
    }
    // Two records may meet in several blocks.
    var seen: Set<Int> = []
    let byTitle = parts.joined().filter { seen.insert($0.left * profiles.count + $0.right).inserted }
    return (byTitle + byIdentifier.pairs).sorted(by: Pair.isStronger)
  }

  private static func titleBlocks(of profiles: [BookProfile]) -> [ArraySlice<Blocks.Entry>] {
    var blocks = Blocks()
    for (index, profile) in profiles.enumerated() { profile.forEachTitleKey { blocks.file(index, under: $0) } }
    var shared: [ArraySlice<Blocks.Entry>] = []
    blocks.forEachShared { shared.append($0) }
    return shared
  }

  private func pairByIdentifier() {
    var blocks = Blocks()
    for (index, profile) in profiles.enumerated() {
      for id in profile.ids { blocks.file(index, under: id.hash, tag: id.sort.rawValue) }
    }
    blocks.forEachShared { block in
      let listed = BookProfile.HashedID.Sort.listedISBN.rawValue
      let owners = block.filter { $0.tag != listed }
      guard let sort = owners.first.flatMap({ BookProfile.HashedID.Sort(rawValue: $0.tag) }) else { return }
      let verdict = Verdict.same(sort == .isbn ? .sameISBN : sort == .work ? .sameWorkID : .sameEditionID)
      let distinct = distinct(owners.map { Int($0.record) }) { pairs.append(Pair($0, $1, verdict)) }
      forNeighbours(in: distinct.count > Self.reach ? likeWithLike(distinct) : distinct) {
        pairs.append(Pair($0, $1, verdict))
      }
      for entry in block where entry.tag == listed {
        for owner in distinct.prefix(Self.reach) { pairs.append(Pair(owner, Int(entry.record), .same(.listedISBN))) }
      }
    }
  }

  private func pairByTitle(_ block: [Int]) {
    let distinct = distinct(block, twin: judge)
    if distinct.count <= Self.reach { return forNeighbours(in: distinct, judge) }
    for group in bySurname(distinct) { forNeighbours(in: group, judge) }
  }

  /// One record of each likeness. `twin` is called for each of the rest, with the one that stands for it.
  private func distinct(_ records: [Int], twin: (Int, Int) -> Void) -> [Int] {
    var kept: [Int] = []
    for record in records.sorted(by: { (likenesses[$0], $0) < (likenesses[$1], $1) }) {
      if let last = kept.last, likenesses[last] == likenesses[record] {
        if last != record { twin(last, record) }
      } else {
        kept.append(record)
      }
    }
    return kept
  }

  /// Divides a large block into the records that share a surname.
  private func bySurname(_ records: [Int]) -> [[Int]] {
    var blocks = Blocks()
    for record in records {
      profiles[record].forEachSurnameKey { blocks.file(record, under: $0) }
    }
    var groups: [[Int]] = []
    blocks.forEachShared { groups.append(likeWithLike($0.map { Int($0.record) })) }
    return groups
  }

  /// Orders records so that the likeliest matches are neighbours.
  private func likeWithLike(_ records: [Int]) -> [Int] {
    let places = records.map { record in
      let key = profiles[record].sortKey
      return (key.title, key.volume, key.firstName, key.language, record)
    }
    return places.sorted(by: <).map(\.4)
  }

  private func forNeighbours(in records: [Int], _ visit: (Int, Int) -> Void) {
    for (position, record) in records.enumerated() {
      for other in records[(position + 1)...].prefix(Self.reach) where other != record { visit(record, other) }
    }
  }

  private func judge(_ one: Int, _ other: Int) {
    switch Comparison.verdict(profiles[one], profiles[other]) {
    case .different: break
    case .same where unnumbered.mayBeTwoVolumes(one, other): pairs.append(Pair(one, other, .doubtful(.missingVolume)))
    case let verdict: pairs.append(Pair(one, other, verdict))
    }
  }
}
