import Books
import Matching

/// Picks the book out of a provider's results, by the comparison that dedupe uses.
struct MatchJudge {
  private typealias Graded = (match: Match, profile: BookProfile, verdict: Verdict, hasSameTitle: Bool)

  private let book: BookProfile

  init(_ book: Book) {
    self.book = BookProfile(
      title: book.title, by: book.contributors, series: book.series, publisher: book.editions.first?.publisher)
  }

  /// Nil if none comes close. Of equals, the provider's first is taken.
  func best(of matches: [Match], foundBy kind: Question.Kind) -> (match: Match, isSure: Bool)? {
    let graded = matches.flatMap { grade($0, foundBy: kind) }
    func place(_ one: Graded) -> (Int, Int, Int) { (one.verdict.rank, one.hasSameTitle ? 0 : 1, -one.match.richness) }
    let close = graded.filter { $0.verdict != .different(.titles) && $0.verdict != .different(.authors) }
    guard let best = close.min(by: { place($0) < place($1) }) else { return nil }
    let isSettled = kind != .titled && best.hasSameTitle
    return (best.match, best.verdict.isSame && (isSettled || !isAmbiguous(best, among: graded)))
  }

  /// With an identifier in common, the title of either the edition or its work will do.
  private func grade(_ match: Match, foundBy kind: Question.Kind) -> [Graded] {
    let listing = match.listing
    // A work's title that holds the edition's is no translation, and what it adds may mark a study guide or an omnibus.
    let isTranslated = listing.editionTitle.map { listing.title?.folded.contains($0.folded) != true } ?? false
    let titles = [
      isTranslated ? listing.editionTitle : nil, listing.title ?? match.work?.title,
      kind == .titled ? nil : match.work?.title,
    ].compactMap(\.self)
    let people = people(of: match)
    // A service that gives only a cover for an ISBN has nothing that could contradict the book.
    return (titles.isEmpty && kind == .isbn && listing.coverURL != nil ? [String?.none] : titles.map(Optional.some)).map
    { (title: String?) in
      let profile = BookProfile(
        title: title, by: people, series: listing.series ?? [], publisher: listing.publisher)
      let rule: MatchRule = kind == .isbn ? .sameISBN : kind == .work ? .sameWorkID : .sameEditionID
      let verdict =
        kind == .titled ? Comparison.verdict(book, profile) : Comparison.verdict(book, profile, linkedBy: rule)
      return (match, profile, verdict, book.hasSameTitle(as: profile))
    }
  }

  /// Its authors, under the other name that the book knows one by, if it does.
  private func people(of match: Match) -> [Contributor] {
    guard let others = match.listing.otherNames,
      !Comparison.shareAuthor(book, BookProfile(title: nil, by: match.contributors)),
      let name = others.first(where: {
        Comparison.shareAuthor(book, BookProfile(title: nil, by: [Contributor(name: $0)]))
      })
    else { return match.contributors }
    return [Contributor(name: name)] + match.contributors
  }

  /// What one side leaves out may be just what matters. "John Smith" is not settled by results from both John A. and
  /// John B., nor "Walks (Peru)" by a bare "Walks" whose author also has a "Walks (Japan)".
  private func isAmbiguous(_ best: Graded, among results: [Graded]) -> Bool {
    results.contains { other in
      guard other.match.listing != best.match.listing else { return false }
      if other.verdict == best.verdict, other.hasSameTitle == best.hasSameTitle {
        return Comparison.areRivals(best.profile, other.profile)
      }
      return !best.hasSameTitle && Comparison.areRivals(book, other.profile)
        && Comparison.verdict(best.profile, other.profile).isSame
    }
  }

  /// Editions are sometimes filed under the wrong work, which then shares neither their title nor an author.
  static func edition(_ edition: Listing, mayBelongTo work: Listing) -> Bool {
    let (one, other) = (
      BookProfile(title: edition.title, by: edition.contributors), BookProfile(title: work.title, by: work.contributors)
    )
    let ids = edition.contributors.compactMap(\.openLibraryID)
    return edition.title == nil || edition.contributors.isEmpty || Comparison.shareAuthor(one, other)
      || work.contributors.compactMap(\.openLibraryID).contains(where: ids.contains)
      || (work.title != nil && Comparison.verdict(one, other, linkedBy: .sameWorkID).isSame)
  }
}
