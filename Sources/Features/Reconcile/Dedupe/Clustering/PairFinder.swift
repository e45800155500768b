import Books
import Matching
import Platform

/// Finds the pairs of records that are worth comparing, and gives each its verdict.
///
/// Only records that share an identifier or a key of their title are compared, and each meets a bounded number of
/// others, so the work is never quadratic. Of 600 records called "Poems", those that are alike in every way are first
/// reduced to one. The rest are divided by surname and sorted, and each is compared with the next 12.
final class PairFinder {
  /// A record is compared with this many of those that follow it in a block.
  private static var mostNeighbours: Int { 12 }
  /// A thread takes this many blocks at a time.
  private static var blocksInBatch: Int { 256 }

  private let profiles: [BookProfile]
  /// A hash for each record. Records with the same hash are interchangeable: any third compares alike with them all.
  private let fingerprints: [UInt64]
  private let unnumbered: UnnumberedVolumes
  /// What this finder has found. Each thread has a finder of its own.
  private var pairs: [Pair] = []

  private init(profiles: [BookProfile], fingerprints: [UInt64], unnumbered: UnnumberedVolumes) {
    self.profiles = profiles
    self.fingerprints = fingerprints
    self.unnumbered = unnumbered
  }

  /// The sure and the doubtful pairs, strongest first. `profiles` are those of the candidates.
  static func pairs(among candidates: [Candidate], profiles: [BookProfile], separations: Separations) -> [Pair] {
    let unnumbered = UnnumberedVolumes(among: candidates)
    let fingerprints = candidates.indices.map { record in
      var fingerprint = candidates[record].signature
      if unnumbered.isInRunOfISBNs(record) {
        // It compares differently than a like record outside the run, so its hash has to differ too.
        fingerprint ^= 1
      }
      for side in separations.sides(of: record) {
        fingerprint = FastHash.joining(fingerprint, UInt64(side))
      }
      return fingerprint
    }

    let identifierFinder = PairFinder(profiles: profiles, fingerprints: fingerprints, unnumbered: unnumbered)
    let blocks = inParallel {
      titleBlocks(of: profiles)
    } meanwhile: {
      identifierFinder.pairByIdentifier()
    }

    let pairsByBatch = blocks.batches(of: blocksInBatch).concurrentMap { batch in
      let finder = PairFinder(profiles: profiles, fingerprints: fingerprints, unnumbered: unnumbered)
      for block in batch {
        finder.pairByTitle(block.map(\.record))
      }
      return finder.pairs
    }

    // Two records may meet in several blocks.
    var seen: Set<Int> = []
    let byTitle = pairsByBatch.joined().filter { pair in
      let pairID = pair.left * profiles.count + pair.right
      return seen.insert(pairID).inserted
    }
    return (byTitle + identifierFinder.pairs).sorted(by: Pair.isStronger)
  }

  // MARK: Records that share an identifier

  private func pairByIdentifier() {
    var blocks = Blocks()
    for (record, profile) in profiles.enumerated() {
      for id in profile.ids {
        blocks.add(record, under: id.hash, tag: id.kind.rawValue)
      }
    }
    blocks.forEachShared(pairRecords(sharingIdentifier:))
  }

  /// A record either has the identifier as its own, or only lists it among the ISBNs of its work.
  private func pairRecords(sharingIdentifier block: ArraySlice<Blocks.Entry>) {
    let listedTag = BookProfile.HashedID.Kind.listedISBN.rawValue
    let owners = block.filter { $0.tag != listedTag }
    guard let firstOwner = owners.first, let kind = BookProfile.HashedID.Kind(rawValue: firstOwner.tag) else { return }

    let verdict = Verdict.same(Self.rule(forShared: kind))
    func addPair(_ one: Int, _ other: Int) { pairs.append(Pair(one, other, verdict)) }

    let distinctOwners = distinct(owners.map(\.record), visitingDuplicates: addPair)
    if distinctOwners.count > Self.mostNeighbours {
      forEachNeighbourPair(in: sortedBySimilarity(distinctOwners), addPair)
    } else {
      forEachNeighbourPair(in: distinctOwners, addPair)
    }

    for entry in block where entry.tag == listedTag {
      for owner in distinctOwners.prefix(Self.mostNeighbours) {
        pairs.append(Pair(owner, entry.record, .same(.listedISBN)))
      }
    }
  }

  private static func rule(forShared kind: BookProfile.HashedID.Kind) -> MatchRule {
    switch kind {
    case .isbn: .sameISBN
    case .edition: .sameEditionID
    case .work: .sameWorkID
    case .listedISBN: .listedISBN
    }
  }

  // MARK: Records that share a title

  private static func titleBlocks(of profiles: [BookProfile]) -> [ArraySlice<Blocks.Entry>] {
    var blocks = Blocks()
    for (record, profile) in profiles.enumerated() {
      profile.forEachTitleKey { blocks.add(record, under: $0) }
    }

    var shared: [ArraySlice<Blocks.Entry>] = []
    blocks.forEachShared { shared.append($0) }
    return shared
  }

  private func pairByTitle(_ block: [Int]) {
    let records = distinct(block, visitingDuplicates: compare)
    if records.count <= Self.mostNeighbours {
      forEachNeighbourPair(in: records, compare)
    } else {
      for group in groupedBySurname(records) {
        forEachNeighbourPair(in: group, compare)
      }
    }
  }

  /// Divides a large block into the records that share a surname, each group sorted by similarity.
  private func groupedBySurname(_ records: [Int]) -> [[Int]] {
    var blocks = Blocks()
    for record in records {
      profiles[record].forEachSurnameKey { blocks.add(record, under: $0) }
    }

    var groups: [[Int]] = []
    blocks.forEachShared { block in
      groups.append(sortedBySimilarity(block.map(\.record)))
    }
    return groups
  }

  /// Keeps the pair with its verdict, unless the records are different books.
  private func compare(_ one: Int, _ other: Int) {
    let verdict = Comparison.verdictOnMerging(profiles[one], profiles[other])
    switch verdict {
    case .different:
      break
    case .same where unnumbered.mayBeTwoVolumes(one, other):
      pairs.append(Pair(one, other, .doubtful(.missingVolume)))
    case .same, .doubtful:
      pairs.append(Pair(one, other, verdict))
    }
  }

  // MARK: Bounding the work

  /// One record for each fingerprint. `visit` is called for each of the rest, after the record that stands for it.
  private func distinct(_ records: [Int], visitingDuplicates visit: (Int, Int) -> Void) -> [Int] {
    let sorted = records.sorted { one, other in
      (fingerprints[one], one) < (fingerprints[other], other)
    }

    var kept: [Int] = []
    for record in sorted {
      guard let last = kept.last, fingerprints[last] == fingerprints[record] else {
        kept.append(record)
        continue
      }
      if last != record {
        visit(last, record)
      }
    }
    return kept
  }

  /// Orders records so that the likeliest matches are neighbours.
  private func sortedBySimilarity(_ records: [Int]) -> [Int] {
    let keyed = records.map { (key: profiles[$0].sortKey, record: $0) }
    let sorted = keyed.sorted { one, other in
      if one.key != other.key { return one.key < other.key }
      return one.record < other.record
    }
    return sorted.map(\.record)
  }

  /// Visits each record with each of the few that follow it.
  private func forEachNeighbourPair(in records: [Int], _ visit: (Int, Int) -> Void) {
    for (position, record) in records.enumerated() {
      let neighbours = records[(position + 1)...].prefix(Self.mostNeighbours)
      for other in neighbours where other != record {
        visit(record, other)
      }
    }
  }
}
