import Matching

/// The signs, which only the whole catalog shows, that records of one title and no number are different volumes.
struct UnnumberedVolumes {
  /// A work in two or three volumes is also printed whole, and then its bare title means the whole.
  private static var fewestVolumes: Int { 4 }
  /// A publisher gives the volumes of a set ISBNs that are at most this far apart.
  private static var widestStep: UInt64 { 20 }

  private let candidates: [Candidate]
  /// The `serialKey`s of titles that other records show to run to many volumes.
  private let serials: Set<UInt64>
  /// The records that their source lists again, alike but for a neighbouring ISBN.
  private var inRuns: Set<Int> = []

  init(among candidates: [Candidate]) {
    self.candidates = candidates
    var spans: [UInt64: ClosedRange<Int>] = [:]
    var alike = Blocks()
    for index in candidates.indices where !candidates[index].isNumbered && candidates[index].isCurrent {
      if candidates[index].isbn != 0 { alike.file(index, under: candidates[index].rowKey) }
    }
    for index in candidates.indices where candidates[index].isNumbered {
      let profile = candidates[index].profile
      guard let number = profile.title?.serialNumber, let key = profile.serialKey else { continue }
      let span = spans[key] ?? number...number
      spans[key] = min(span.lowerBound, number)...max(span.upperBound, number)
    }
    serials = Set(spans.filter { $1.lowerBound < $1.upperBound && $1.upperBound >= Self.fewestVolumes }.keys)
    alike.forEachShared { block in
      let rows = block.map { Int($0.record) }.sorted { candidates[$0].isbn < candidates[$1].isbn }
      for (row, next) in zip(rows, rows.dropFirst())
      where (1...Self.widestStep).contains(candidates[next].isbn - candidates[row].isbn) {
        inRuns.formUnion([row, next])
      }
    }
  }

  func isInRunOfISBNs(_ record: Int) -> Bool { !inRuns.isEmpty && inRuns.contains(record) }

  func mayBeTwoVolumes(_ one: Int, _ other: Int) -> Bool {
    if isInRunOfISBNs(one) || isInRunOfISBNs(other) { return true }
    guard !serials.isEmpty else { return false }
    let (left, right) = (candidates[one].profile, candidates[other].profile)
    guard let title = left.title, let otherTitle = right.title else { return false }
    return title.sharesOnlyMainTitle(with: otherTitle)
      && [left, right].contains { $0.serialKey.map(serials.contains) ?? false }
  }
}
