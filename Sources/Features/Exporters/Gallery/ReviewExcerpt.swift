import Books

extension Book {
  /// The start of the review, up to its first spoiler and about `length` characters. `link` follows unless that is the
  /// whole review.
  func reviewExcerpt(length: Int, linkToRest link: Markup) -> Markup {
    let excerpt = wholeReview?.beforeSpoilers?.shortened(to: length)
    let prose = Markup(prose: excerpt ?? "")
    let hasMore = excerpt != review
    return "\(prose)\(link, if: hasMore)"
  }
}
