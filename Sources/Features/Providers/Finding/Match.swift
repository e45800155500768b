import Books

/// What a provider has on one book: the listing that it gave and, if that is an edition, the work behind it.
package struct Match: Sendable {
  let listing: Listing
  var work: Listing?
  /// The `Provider.name`.
  package internal(set) var provider: String = ""
  /// Those whose names are known.
  package internal(set) var contributors: [Contributor] = []
  package internal(set) var identifiers: [Identifier] = []

  package var title: String? { listing.editionTitle ?? listing.title ?? work?.title }
  package var year: Int? { work?.year ?? listing.year }
  package var averageRating: Rating? { work?.averageRating ?? listing.averageRating }
  /// The edition's own cover comes first.
  package var coverURLs: [String] { [listing.editionCoverURL, listing.coverURL, work?.coverURL].compactMap(\.self) }

  /// An edition's description is in the edition's language, but a short one is often a cataloguer's note.
  package var description: String? {
    listing.description.flatMap { $0.count >= 100 ? $0 : nil } ?? work?.description ?? listing.description
  }

  package var subjects: [String] {
    let general = work?.subjects ?? []
    return general + listing.subjects.filter { !general.contains($0) }
  }

  /// For choosing among several listings of one book.
  var richness: Int { (coverURLs.isEmpty ? 0 : 4) + (description == nil ? 0 : 2) + (subjects.isEmpty ? 0 : 1) }

  /// Those of the gaps for which it has no value.
  package func leftOpen(of gaps: FieldSet) -> FieldSet {
    let filled: [Field: Bool] = [
      .title: title != nil, .contributors: !contributors.isEmpty, .year: year != nil, .description: description != nil,
      .subjects: !subjects.isEmpty, .coverFile: !coverURLs.isEmpty, .averageRating: averageRating != nil,
    ]
    return gaps.subtracting(FieldSet(fields: filled.filter(\.value).keys))
  }
}

/// How the search for a book ended.
package struct Finding: Sendable {
  package var match: Match?
  /// A listing that came close, or that has the book's identifier and another title or author.
  package var doubt: Match?
  /// A request that failed, and might have brought more.
  package var failure: FetchError?

  package init() {}
}
