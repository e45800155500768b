import Matching

/// Finds signs that two records with one title and no number are different volumes.
///
/// Only the whole catalog shows these signs. There are two:
///
/// - A run of ISBNs: one source lists "Ember" twice, in one binding, under ISBNs that are nearly the same.
/// - A long serial: the catalog also has "Ember, Vol. 2" and "Ember, Vol. 9", so a bare "Ember" may be any volume.
struct UnnumberedVolumes {
  /// A work in two or three volumes is also printed whole, and then its bare title means the whole.
  private static var fewestVolumesInSerial: Int { 4 }
  /// A publisher gives the volumes of a set ISBNs that are at most this far apart.
  private static var widestISBNStep: UInt64 { 20 }

  private let candidates: [Candidate]
  /// The `serialKey`s of the titles that run to many volumes.
  private let longSerials: Set<UInt64>
  /// The records that their source lists again, alike but for a neighbouring ISBN.
  private let recordsInRuns: Set<Int>

  init(among candidates: [Candidate]) {
    self.candidates = candidates
    longSerials = Self.longSerials(among: candidates)
    recordsInRuns = Self.recordsInRunsOfISBNs(among: candidates)
  }

  func isInRunOfISBNs(_ record: Int) -> Bool { !recordsInRuns.isEmpty && recordsInRuns.contains(record) }

  /// Whether two records that otherwise match may be different volumes.
  func mayBeTwoVolumes(_ one: Int, _ other: Int) -> Bool {
    if isInRunOfISBNs(one) || isInRunOfISBNs(other) { return true }
    guard !longSerials.isEmpty else { return false }

    let profile = candidates[one].profile
    let otherProfile = candidates[other].profile
    guard let title = profile.title, let otherTitle = otherProfile.title else { return false }
    guard title.sharesOnlyMainTitle(with: otherTitle) else { return false }
    return isInLongSerial(profile) || isInLongSerial(otherProfile)
  }

  private func isInLongSerial(_ profile: BookProfile) -> Bool {
    guard let key = profile.serialKey else { return false }
    return longSerials.contains(key)
  }

  /// The serials of which the catalog has at least two numbers, one of them high.
  private static func longSerials(among candidates: [Candidate]) -> Set<UInt64> {
    var numbersBySerial: [UInt64: ClosedRange<Int>] = [:]
    for index in candidates.indices where candidates[index].isNumbered {
      let profile = candidates[index].profile
      guard let number = profile.title?.serialNumber, let key = profile.serialKey else { continue }
      let numbers = numbersBySerial[key] ?? number...number
      numbersBySerial[key] = min(numbers.lowerBound, number)...max(numbers.upperBound, number)
    }

    let long = numbersBySerial.filter { _, numbers in
      numbers.lowerBound < numbers.upperBound && numbers.upperBound >= fewestVolumesInSerial
    }
    return Set(long.keys)
  }

  private static func recordsInRunsOfISBNs(among candidates: [Candidate]) -> Set<Int> {
    var alikeRows = Blocks()
    for index in candidates.indices {
      let hasISBN = candidates[index].isbnStem != nil
      guard hasISBN, !candidates[index].isNumbered, candidates[index].isCurrent else { continue }
      alikeRows.add(index, under: candidates[index].rowKey)
    }

    var recordsInRuns: Set<Int> = []
    alikeRows.forEachShared { block in
      var rows: [(record: Int, isbnStem: UInt64)] = block.compactMap { entry in
        guard let stem = candidates[entry.record].isbnStem else { return nil }
        return (record: entry.record, isbnStem: stem)
      }
      rows.sort { $0.isbnStem < $1.isbnStem }

      for (row, next) in zip(rows, rows.dropFirst()) {
        let step = next.isbnStem - row.isbnStem
        if (1...widestISBNStep).contains(step) {
          recordsInRuns.formUnion([row.record, next.record])
        }
      }
    }
    return recordsInRuns
  }
}
