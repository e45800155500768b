/// Signs that two records with matching titles and authors are two books all the same.
///
/// A comic, a retelling or an abridgement may have the very title of a novel, and its author. But "Salt Road" of 1968
/// with 294 pages is hardly the "Salt Road" of 2011 with 63. Each sign is only a doubt, since editions differ too.
package enum Reservation {
  /// No two editions of one text differ more than this in their pages.
  private static var widestRatioOfPages: Double { 2.4 }

  /// The first sign, whether or not the records are merged already.
  package static func between(_ left: BookProfile, _ right: BookProfile) -> DoubtReason? {
    let one = left.circumstances
    let other = right.circumstances

    if areTwoWorksAtOneService(one, other) { return .differentYears }
    if haveDifferentLengths(one, other) { return .differentLengths }
    if haveDifferentYears(one, other), AuthorMatch(left, right) == .listedSecond { return .possibleAdaptation }
    return nil
  }

  /// The first sign that stands in the way of a merge. One that was made earlier stays, and `doctor` reports it.
  package static func againstMerging(_ left: BookProfile, _ right: BookProfile) -> DoubtReason? {
    if let cluster = left.circumstances.cluster, cluster == right.circumstances.cluster { return nil }
    return between(left, right)
  }

  /// A service gives all editions of a work one original year. Two services, or a reader, may well give two.
  private static func areTwoWorksAtOneService(_ one: BookProfile.Circumstances, _ other: BookProfile.Circumstances)
    -> Bool
  {
    guard one.service != nil, one.service == other.service else { return false }
    guard let year = one.originalYear, let otherYear = other.originalYear else { return false }
    return year != otherYear
  }

  private static func haveDifferentLengths(_ one: BookProfile.Circumstances, _ other: BookProfile.Circumstances) -> Bool
  {
    guard let pages = one.pages, let otherPages = other.pages else { return false }
    return Double(max(pages, otherPages)) > widestRatioOfPages * Double(min(pages, otherPages))
  }

  /// Whether each has a year, of the work or of the edition, and they have none in common.
  private static func haveDifferentYears(_ one: BookProfile.Circumstances, _ other: BookProfile.Circumstances) -> Bool {
    guard one.originalYear != nil || one.editionYear != nil else { return false }
    guard other.originalYear != nil || other.editionYear != nil else { return false }

    func isInOther(_ year: Int?) -> Bool { year != nil && (year == other.originalYear || year == other.editionYear) }
    return !isInOther(one.originalYear) && !isInOther(one.editionYear)
  }
}
