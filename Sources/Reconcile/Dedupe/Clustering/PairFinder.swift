import Platform

/// Finds the pairs worth grading. Each record meets a bounded number of others, so the work is never quadratic.
final class PairFinder {
  /// A record is compared with this many of those that follow it in a block.
  private static var reach: Int { 12 }
  /// A misspelling leaves this many letters whole at one end of a title or the other.
  private static var endLength: Int { 5 }

  private let candidates: [Candidate]
  /// Equal for records that can stand for one another.
  private let likenesses: [UInt64]
  private let serials: Serials
  private var pairs: [Pair] = []

  private init(candidates: [Candidate], likenesses: [UInt64], serials: Serials = Serials(among: [])) {
    self.serials = serials
    self.candidates = candidates
    self.likenesses = likenesses
  }

  /// Strongest first.
  static func pairs(among candidates: [Candidate], separations: Separations) -> [Pair] {
    let likenesses = candidates.indices.map {
      separations.sides(of: $0).reduce(candidates[$0].fullSignature) { FastHash.joining($0, UInt64($1)) }
    }
    let byIdentifier = PairFinder(candidates: candidates, likenesses: likenesses)
    let (blocks, serials) = beside {
      (titleBlocks(of: candidates), Serials(among: candidates))
    } meanwhile: {
      byIdentifier.pairByIdentifier()
    }
    let parts = blocks.batches(of: 256).concurrentMap { part in
      let finder = PairFinder(candidates: candidates, likenesses: likenesses, serials: serials)
      for block in part { finder.pairByTitle(block.map { Int($0.record) }) }
      return finder.pairs
    }
    // Two records may meet in several blocks.
    var seen: Set<Int> = []
    let byTitle = parts.joined().filter { seen.insert($0.left * candidates.count + $0.right).inserted }
    return (byTitle + byIdentifier.pairs).sorted(by: Pair.isStronger)
  }

  private static func titleBlocks(of candidates: [Candidate]) -> [ArraySlice<Blocks.Entry>] {
    var blocks = Blocks()
    for (index, candidate) in candidates.enumerated() { forEachKey(of: candidate) { blocks.file(index, under: $0) } }
    var shared: [ArraySlice<Blocks.Entry>] = []
    blocks.forEachShared { shared.append($0) }
    return shared
  }

  private func pairByIdentifier() {
    var blocks = Blocks()
    for (index, candidate) in candidates.enumerated() {
      for mark in candidate.marks { blocks.file(index, under: mark.hash, tag: mark.sort.rawValue) }
    }
    blocks.forEachShared { block in
      let listed = Candidate.Mark.Sort.listedISBN.rawValue
      let owners = block.filter { $0.tag != listed }
      guard let sort = owners.first.flatMap({ Candidate.Mark.Sort(rawValue: $0.tag) }) else { return }
      let verdict = Verdict.sure(sort == .isbn ? .sameISBN : sort == .work ? .sameWorkID : .sameEditionID)
      let distinct = distinct(owners.map { Int($0.record) }) { pairs.append(Pair($0, $1, verdict)) }
      forNeighbours(in: distinct.count > Self.reach ? likeWithLike(distinct) : distinct) {
        pairs.append(Pair($0, $1, verdict))
      }
      for entry in block where entry.tag == listed {
        for owner in distinct.prefix(Self.reach) { pairs.append(Pair(owner, Int(entry.record), .sure(.listedISBN))) }
      }
    }
  }

  private func pairByTitle(_ block: [Int]) {
    let distinct = distinct(block, twin: judge)
    if distinct.count <= Self.reach { return forNeighbours(in: distinct, judge) }
    for group in bySurname(distinct) { forNeighbours(in: group, judge) }
  }

  private static func forEachKey(of candidate: Candidate, _ use: (UInt64) -> Void) {
    guard let title = candidate.title else { return }
    for part in title.parts.prefix(4) { use(part.hash) }
    if title.parts.count > 1 { use(title.hash) }
    if title.literalHash != title.hash { use(title.literalHash) }
    if let volume = title.volume { use(FastHash.joining(title.main.hash, FastHash.of(volume.utf8))) }
    guard let author = candidate.people.first, let first = title.main.words.first, let last = title.main.words.last
    else { return }
    let surname = FastHash.of(author.surname.utf8)
    use(FastHash.joining(surname, FastHash.of(first.utf8.prefix(endLength))))
    use(FastHash.joining(~surname, FastHash.of(last.utf8.suffix(endLength))))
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
      let candidate = candidates[record]
      for person in candidate.people { blocks.file(record, under: FastHash.of(person.surname.utf8)) }
      if candidate.people.isEmpty || candidate.isAnonymous { blocks.file(record, under: 0) }
    }
    var groups: [[Int]] = []
    blocks.forEachShared { groups.append(likeWithLike($0.map { Int($0.record) })) }
    return groups
  }

  /// Orders records so that the likeliest matches are neighbours.
  private func likeWithLike(_ records: [Int]) -> [Int] {
    let places = records.map { record in
      let candidate = candidates[record]
      return (
        candidate.title?.hash ?? 0, candidate.title?.volume ?? "", candidate.people.first?.words[0] ?? "",
        candidate.language ?? "", record
      )
    }
    return places.sorted(by: <).map(\.4)
  }

  private func forNeighbours(in records: [Int], _ visit: (Int, Int) -> Void) {
    for (position, record) in records.enumerated() {
      for other in records[(position + 1)...].prefix(Self.reach) where other != record { visit(record, other) }
    }
  }

  private func judge(_ one: Int, _ other: Int) {
    guard let verdict = PairJudge.verdict(candidates[one], candidates[other]) else { return }
    if case .sure = verdict, serials.leavesOpen(candidates[one], candidates[other]) {
      pairs.append(Pair(one, other, .doubtful(.missingVolume)))
    } else {
      pairs.append(Pair(one, other, verdict))
    }
  }
}
