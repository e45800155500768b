import Books

/// What a provider says about one edition, work or author. Catalogs remember these as JSON, so a name here never
/// changes and a new member must be optional.
package struct Listing: Hashable, Sendable, Codable {
  /// The provider's own id for it.
  package var id: String?
  /// The id that replaced this one. A redirect holds nothing else.
  package var movedTo: String?
  /// The id of the work that an edition belongs to.
  package var work: String?
  package var title: String?
  /// The authors, without translators and the like. For an author's own listing, that author.
  package var contributors: [Contributor] = []
  package var series: [SeriesPlace]?
  package var publisher: String?
  package var year: Int?
  /// Of an edition. For a work, the median of its editions.
  package var pages: Int?
  /// Of an edition, in 13 digits.
  package var isbn: String?
  package var description: String?
  package var subjects: [String] = []
  package var coverURL: String?
  package var averageRating: Rating?
  /// For a work that a search found, the edition that matched, which may be a translation.
  package var editionTitle: String?
  package var editionCoverURL: String?
  /// Other spellings of the authors' names.
  package var otherNames: [String]?

  package init(id: String?) { self.id = id }
}
