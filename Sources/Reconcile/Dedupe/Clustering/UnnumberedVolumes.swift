import Matching

/// The signs, which only the whole catalog shows, that records of one title and no number are different volumes.
struct UnnumberedVolumes {
  /// A work in two or three volumes is also printed whole, and then its bare title means the whole.
  private static var fewestVolumes: Int { 4 }
  /// A publisher gives the volumes of a set ISBNs that are at most this far apart.
  private static var widestStep: UInt64 { 3 }

  private let candidates: [Candidate]
  /// The `serialKey`s of titles that other records show to run to many volumes.
  private let serials: Set<UInt64>
  /// The records that their source lists again, alike but for a neighbouring ISBN.
  private var inRuns: Set<Int> = []

  init(among candidates: [Candidate]) {
    self.candidates = candidates
    var spans: [UInt64: ClosedRange<Int>] = [:]
    var alike = Blocks()
    for (index, candidate) in candidates.enumerated() {
      if let printing = candidate.printing, candidate.isCurrent, candidate.profile.title?.isNumbered == false {
        alike.file(index, under: printing.key)
      }
      guard let number = candidate.profile.title?.serialNumber, let key = candidate.profile.serialKey else { continue }
      let span = spans[key] ?? number...number
      spans[key] = min(span.lowerBound, number)...max(span.upperBound, number)
    }
    serials = Set(spans.filter { $1.lowerBound < $1.upperBound && $1.upperBound >= Self.fewestVolumes }.keys)
    alike.forEachShared { block in
      let rows = block.map { (number: candidates[Int($0.record)].printing?.number ?? 0, record: Int($0.record)) }
        .sorted { $0 < $1 }
      for (row, next) in zip(rows, rows.dropFirst()) where (1...Self.widestStep).contains(next.number - row.number) {
        inRuns.formUnion([row.record, next.record])
      }
    }
  }

  func isInRunOfISBNs(_ record: Int) -> Bool { inRuns.contains(record) }

  func mayBeTwoVolumes(_ one: Int, _ other: Int) -> Bool {
    if isInRunOfISBNs(one) || isInRunOfISBNs(other) { return true }
    let (left, right) = (candidates[one].profile, candidates[other].profile)
    guard !serials.isEmpty, let title = left.title, let otherTitle = right.title else { return false }
    return title.sharesOnlyMainTitle(with: otherTitle)
      && [left, right].contains { $0.serialKey.map(serials.contains) ?? false }
  }
}
