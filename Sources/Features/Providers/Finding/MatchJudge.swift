import Books
import Matching

/// Picks the book out of a provider's results, by the comparison that dedupe uses.
///
/// A search for "Emma" may give the novel, a study guide to it and "Emma in Winter". Each result is graded under each
/// of its titles. The best is sure if its verdict is `same`, and no other result could as well be the book.
struct MatchJudge {
  /// The best result.
  struct Choice {
    let match: Match
    /// If false, it is only shown to the reader as a doubt.
    let isSure: Bool
  }

  /// A result under one of its titles, compared with the book.
  private struct Graded {
    let match: Match
    let profile: BookProfile
    let verdict: Verdict
    let hasSameTitle: Bool

    /// Whether title and authors are alike, even if there is a conflict.
    var comesClose: Bool { verdict != .different(.titles) && verdict != .different(.authors) }

    func isBetter(than other: Graded) -> Bool {
      if verdict.rank != other.verdict.rank { return verdict.rank < other.verdict.rank }
      if hasSameTitle != other.hasSameTitle { return hasSameTitle }
      return match.richness > other.match.richness
    }
  }

  private let book: BookProfile

  init(_ book: Book) {
    self.book = BookProfile(
      title: book.title, by: book.contributors, series: book.series, publisher: book.editions.first?.publisher)
  }

  /// Nil if none comes close. Of equals, the provider's first is taken.
  func best(of matches: [Match], foundBy kind: Question.Kind) -> Choice? {
    let graded = matches.flatMap { grade($0, foundBy: kind) }
    let close = graded.filter(\.comesClose)
    guard let best = close.min(by: { $0.isBetter(than: $1) }) else { return nil }

    let hasSameIDAndTitle = kind != .titled && best.hasSameTitle
    let isSure = best.verdict.isSame && (hasSameIDAndTitle || !isAmbiguous(best, among: graded))
    return Choice(match: best.match, isSure: isSure)
  }

  /// Editions are sometimes filed under the wrong work, which then shares neither their title nor an author.
  static func edition(_ edition: Listing, mayBelongTo work: Listing) -> Bool {
    guard edition.title != nil, !edition.contributors.isEmpty else { return true }

    let editionProfile = BookProfile(title: edition.title, by: edition.contributors)
    let workProfile = BookProfile(title: work.title, by: work.contributors)
    if Comparison.shareAuthor(editionProfile, workProfile) { return true }

    let editionAuthorIDs = edition.contributors.compactMap(\.openLibraryID)
    let workAuthorIDs = work.contributors.compactMap(\.openLibraryID)
    if workAuthorIDs.contains(where: editionAuthorIDs.contains) { return true }

    return work.title != nil && Comparison.verdict(editionProfile, workProfile, linkedBy: .sameWorkID).isSame
  }

  private func grade(_ match: Match, foundBy kind: Question.Kind) -> [Graded] {
    let listing = match.listing
    let people = people(of: match)

    return Self.titles(of: match, foundBy: kind).map { title in
      let profile = BookProfile(title: title, by: people, series: listing.series ?? [], publisher: listing.publisher)
      return Graded(
        match: match,
        profile: profile,
        verdict: verdict(on: profile, foundBy: kind),
        hasSameTitle: book.hasSameTitle(as: profile))
    }
  }

  private func verdict(on profile: BookProfile, foundBy kind: Question.Kind) -> Verdict {
    switch kind {
    case .titled: Comparison.verdict(book, profile)
    case .isbn: Comparison.verdict(book, profile, linkedBy: .sameISBN)
    case .work: Comparison.verdict(book, profile, linkedBy: .sameWorkID)
    case .edition, .goodreads, .author: Comparison.verdict(book, profile, linkedBy: .sameEditionID)
    }
  }

  /// The titles under which a result is compared. A nil among them stands for comparing it without a title.
  private static func titles(of match: Match, foundBy kind: Question.Kind) -> [String?] {
    let listing = match.listing
    var titles: [String?] = []

    if let title = translatedTitle(of: listing) { titles.append(title) }
    if let title = listing.title ?? match.work?.title { titles.append(title) }
    // With an identifier in common, the title of either the edition or its work will do.
    if kind != .titled, let title = match.work?.title { titles.append(title) }

    // A service that gives only a cover for an ISBN has nothing that could contradict the book.
    if titles.isEmpty, kind == .isbn, listing.coverURL != nil { return [nil] }
    return titles
  }

  /// A work's title that holds the edition's is no translation, and what it adds may mark a study guide or an omnibus.
  private static func translatedTitle(of listing: Listing) -> String? {
    guard let editionTitle = listing.editionTitle else { return nil }
    if let workTitle = listing.title, workTitle.folded.contains(editionTitle.folded) { return nil }
    return editionTitle
  }

  /// The result's authors. If the book knows one of them only by another name, such as a pen name, that comes first.
  private func people(of match: Match) -> [Contributor] {
    guard let otherNames = match.listing.otherNames, !hasAuthor(among: match.contributors) else {
      return match.contributors
    }

    for name in otherNames {
      let author = Contributor(name: name)
      if hasAuthor(among: [author]) { return [author] + match.contributors }
    }
    return match.contributors
  }

  private func hasAuthor(among contributors: [Contributor]) -> Bool {
    Comparison.shareAuthor(book, BookProfile(title: nil, by: contributors))
  }

  /// Whether another result casts doubt on the best, by showing that a detail which one side leaves out matters.
  private func isAmbiguous(_ best: Graded, among results: [Graded]) -> Bool {
    results.contains { other in
      guard other.match.listing != best.match.listing else { return false }

      // The book leaves it out: for "John Smith", there are results from both John A. and John B.
      let fitsAsWell = other.verdict == best.verdict && other.hasSameTitle == best.hasSameTitle
      if fitsAsWell { return Comparison.areRivals(best.profile, other.profile) }

      // The result leaves it out: for "Walks (Peru)", there is a bare "Walks" whose author also has a "Walks (Japan)".
      guard !best.hasSameTitle, Comparison.areRivals(book, other.profile) else { return false }
      return Comparison.verdict(best.profile, other.profile).isSame
    }
  }
}
