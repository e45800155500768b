/// What shows that two records are different books, whatever else they share.
package enum Conflict: Sendable {
  case volumes, brackets, kinds, languages

  /// Whether it outweighs a shared ISBN. One edition has one language and is of one kind, whatever its records say.
  package var partsOneEdition: Bool { self == .volumes || self == .brackets }

  package init?(_ left: BookProfile, _ right: BookProfile) {
    if let title = left.title, let other = right.title, Self.areDifferentVolumes(title, other) {
      self = .volumes
    } else if let title = left.title, let other = right.title, title.hasOtherRemarks(than: other) {
      self = .brackets
    } else if let title = left.title, let other = right.title, !title.differenceInKind(from: other).distinct.isEmpty {
      self = .kinds
    } else if let language = left.language, let other = right.language, language != other {
      self = .languages
    } else {
      return nil
    }
  }

  private static func areDifferentVolumes(_ left: Title, _ right: Title) -> Bool {
    if let volume = left.volume, let other = right.volume {
      if volume != other { return true }
    } else if contradictsVolume(left, of: right) || contradictsVolume(right, of: left) {
      return true
    }
    // Publishers number some series in two orders, so with a title of its own a different number is only a doubt.
    let hasOwnTitle = left.hash == right.hash && !(left.isNamedAfterSeries && left.subtitles.isEmpty)
    return !hasOwnTitle && left.isNumberedDifferently(from: right)
  }

  /// "Ember (Ember, #2)" and "Ember, Vol. 3".
  private static func contradictsVolume(_ title: Title, of other: Title) -> Bool {
    guard let volume = other.volume, !other.series.contains(where: title.series.contains) else { return false }
    let name = Title.Series.hash(ofName: other.main.words)
    return title.series.contains { $0.name == name && $0.number ?? volume != volume }
  }
}
