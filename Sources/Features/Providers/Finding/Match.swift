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

  /// An edition's description that is shorter than this is often a cataloguer's note.
  private static var shortestDescription: Int { 100 }

  /// Any other count of pages is a placeholder or a mistake.
  private static var likelyPages: ClosedRange<Int> { 5...20_000 }

  package var title: String? { listing.editionTitle ?? listing.title ?? work?.title }
  package var year: Int? { work?.year ?? listing.year }
  package var pages: Int? { [listing.pages, work?.pages].compactMap(\.self).first(where: Self.likelyPages.contains) }
  /// Only for a listing that is the book's very edition.
  package internal(set) var isbn: ISBN?
  package var averageRating: Rating? { work?.averageRating ?? listing.averageRating }
  /// The edition's own cover comes first.
  package var coverURLs: [String] { [listing.editionCoverURL, listing.coverURL, work?.coverURL].compactMap(\.self) }

  /// The edition's, which is in the edition's language. If that is short, the work's is preferred.
  package var description: String? {
    if let own = listing.description, own.count >= Self.shortestDescription { return own }
    return work?.description ?? listing.description
  }

  /// The work's subjects, then any others of the edition.
  package var subjects: [String] {
    let general = work?.subjects ?? []
    return general + listing.subjects.filter { !general.contains($0) }
  }

  /// For choosing among several listings of one book. A cover outweighs all else, and a description the subjects.
  var richness: Int {
    var richness = 0
    if !coverURLs.isEmpty { richness += 4 }
    if description != nil { richness += 2 }
    if !subjects.isEmpty { richness += 1 }
    return richness
  }

  /// Those of the gaps for which it has no value.
  package func leftOpen(of gaps: FieldSet) -> FieldSet {
    var filled: [Field] = []
    if title != nil { filled.append(.title) }
    if !contributors.isEmpty { filled.append(.contributors) }
    if year != nil { filled.append(.year) }
    if pages != nil { filled.append(.pages) }
    if isbn != nil { filled.append(.isbn) }
    if description != nil { filled.append(.description) }
    if !subjects.isEmpty { filled.append(.subjects) }
    if !coverURLs.isEmpty { filled.append(.coverFile) }
    if averageRating != nil { filled.append(.averageRating) }
    return gaps.subtracting(FieldSet(fields: filled))
  }
}
