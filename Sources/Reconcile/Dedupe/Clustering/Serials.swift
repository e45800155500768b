/// The titles that the catalog shows to run to many volumes. A record with such a title and no number may be any of them.
struct Serials {
  /// A work in two or three volumes is also printed whole, and then its bare title means the whole.
  private static var fewestVolumes: Int { 4 }

  private let keys: Set<UInt64>

  init(among candidates: [Candidate]) {
    var spans: [UInt64: ClosedRange<Int>] = [:]
    for candidate in candidates {
      guard let title = candidate.title, !title.isVolumeOfSubtitle, let number = title.volume.flatMap({ Int($0) }),
        let key = Self.key(of: candidate)
      else { continue }
      let span = spans[key] ?? number...number
      spans[key] = min(span.lowerBound, number)...max(span.upperBound, number)
    }
    keys = Set(spans.filter { $1.lowerBound < $1.upperBound && $1.upperBound >= Self.fewestVolumes }.keys)
  }

  /// Whether all that makes the two look like one book is the name of a serial.
  func leavesOpen(_ left: Candidate, _ right: Candidate) -> Bool {
    guard !keys.isEmpty, let title = left.title, let other = right.title, title.main.hash == other.main.hash,
      title.subtitles.isEmpty || other.subtitles.isEmpty, Self.hasNoNumber(title), Self.hasNoNumber(other)
    else { return false }
    return [left, right].contains { Self.key(of: $0).map(keys.contains) ?? false }
  }

  private static func hasNoNumber(_ title: Title) -> Bool {
    title.volume == nil && title.series.allSatisfy { $0.number == nil }
  }

  private static func key(of candidate: Candidate) -> UInt64? {
    guard let title = candidate.title, let author = candidate.people.first else { return nil }
    return FastHash.joining(title.main.hash, FastHash.of(author.surname.utf8))
  }
}
