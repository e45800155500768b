/// What shows that two records are different books, whatever else they share.
package enum Conflict: Sendable {
  /// "Ember, Vol. 1" and "Ember, Vol. 2".
  case volumes
  /// "Walks (Japan)" and "Walks (Peru)".
  case brackets
  /// "Emma" and "Emma: A Study Guide".
  case kinds
  /// An English edition and a French one.
  case languages

  /// Whether it outweighs a shared ISBN. A conflict of languages or kinds does not: an edition has only one of each,
  /// so one of the records is merely wrong.
  package var outweighsSharedISBN: Bool { self == .volumes || self == .brackets }

  /// The first conflict between the two, or nil if there is none.
  package init?(_ left: BookProfile, _ right: BookProfile) {
    if let title = left.title, let other = right.title, let conflict = Self.between(title, other) {
      self = conflict
    } else if let language = left.language, let other = right.language, language != other {
      self = .languages
    } else {
      return nil
    }
  }

  private static func between(_ title: Title, _ other: Title) -> Conflict? {
    if areDifferentVolumes(title, other) { return .volumes }
    if title.hasOtherRemarks(than: other) { return .brackets }
    if !title.differenceInKind(from: other).separateWorks.isEmpty { return .kinds }
    return nil
  }

  private static func areDifferentVolumes(_ left: Title, _ right: Title) -> Bool {
    if let volume = left.volume, let other = right.volume {
      if volume != other { return true }
    } else if contradictsVolume(left, of: right) || contradictsVolume(right, of: left) {
      return true
    }

    // Publishers number some series in two orders, so with a title of its own a different number is only a doubt.
    let isOnlySeriesName = left.subtitles.isEmpty && left.isNamedAfterSeries
    let hasOwnTitle = left.hash == right.hash && !isOnlySeriesName
    return !hasOwnTitle && left.isNumberedDifferently(from: right)
  }

  /// Whether the place of `title` in a series differs from the volume of `other`, whose title is the series' name.
  ///
  /// Example: "Ember (Ember, #2)" and "Ember, Vol. 3".
  private static func contradictsVolume(_ title: Title, of other: Title) -> Bool {
    guard let volume = other.volume else { return false }

    let sharesPlace = other.series.contains(where: title.series.contains)
    guard !sharesPlace else { return false }

    let name = Title.Series.hash(ofName: other.main.words)
    return title.series.contains { $0.name == name && $0.hasNumber(otherThan: volume) }
  }
}
