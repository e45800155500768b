import Books

/// Decides whether what Open Library returned is the book that was asked for.
package struct Agreement {
  package enum Verdict: Int, Comparable, Sendable {
    case differs
    /// The title agrees but not the author, or the other way round.
    case partly
    case agrees
    /// The whole title, word for word.
    case exactly

    package static func < (left: Verdict, right: Verdict) -> Bool { left.rawValue < right.rawValue }
  }

  private let title: Title?
  private let names: [Name]

  package init(title: String?, names: [String]) {
    self.title = title.map(Title.init)
    self.names = names.map(Name.init).filter { !$0.isBlank }
  }

  /// Judges a record's titles and names.
  ///
  /// A record that shares an identifier with the book must contradict it in neither title nor author. One that a
  /// search found must confirm both.
  package func verdict(titles: [String], names theirs: [String], sharingID: Bool) -> Verdict {
    let titles = titles.map(Title.init)
    let theirs = theirs.map(Name.init).filter { !$0.isBlank }
    let sameAuthor = names.contains { name in theirs.contains { name.agrees(with: $0, sharingID: sharingID) } }
    let canCompareAuthors = names.contains { name in theirs.contains(where: name.isComparable) }
    let authorHolds = sameAuthor || sharingID && !canCompareAuthors
    guard let title else { return sharingID && authorHolds ? .agrees : .differs }
    guard titles.contains(where: { title.agrees(with: $0, sharingID: sharingID) }) else {
      return sameAuthor && titles.contains { $0.key == title.key } ? .partly : .differs
    }
    return !authorHolds ? .partly : titles.contains(where: title.isSame) ? .exactly : .agrees
  }
}
