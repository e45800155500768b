/// What dedupe asks beyond `verdict`. A wrong merge is worse than a doubt, and a doubt is better than a missed copy.
extension Comparison {
  /// The verdict on two records of a catalog that share no identifier.
  package static func verdictOnMerging(_ left: BookProfile, _ right: BookProfile) -> Verdict {
    if left.circumstances.isBareTitleOfDevice || right.circumstances.isBareTitleOfDevice {
      return verdictByTitleAlone(left, right)
    }

    let verdict = verdict(left, right)
    switch verdict {
    case .same:
      guard let reason = Reservation.againstMerging(left, right) else { return verdict }
      return .doubtful(reason)
    case .different(.titles), .different(.conflict(.languages)):
      return haveSamePlace(left, right) ? .doubtful(.samePlace) : verdict
    case .doubtful, .different:
      return verdict
    }
  }

  /// Amazon's archive names no authors. Its book is the reader's own, and so most likely the one of that title in their
  /// list. `Clusterer` makes it a doubt if the list has two.
  private static func verdictByTitleAlone(_ left: BookProfile, _ right: BookProfile) -> Verdict {
    guard let title = left.title, let other = right.title, let verdict = TitleMatch.verdict(title, other) else {
      return .different(.titles)
    }
    if let conflict = Conflict(left, right) { return .different(.conflict(conflict)) }

    guard verdict.isSame else { return verdict }
    return title.isGeneric || other.isGeneric ? .doubtful(.missingAuthor) : .same(.titleOnDevice)
  }

  /// Whether one author wrote both as the same number of one series, as with a translation or a new title.
  private static func haveSamePlace(_ left: BookProfile, _ right: BookProfile) -> Bool {
    guard let title = left.title, let other = right.title, title.hash != other.hash else { return false }
    guard title.series.contains(where: { $0.namesOneBook && other.series.contains($0) }) else { return false }

    let conflict = Conflict(left, right)
    return (conflict == nil || conflict == .languages) && AuthorMatch(left, right) >= .likely
  }
}
