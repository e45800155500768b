import Books

/// What Open Library says about one edition, work or author. Remembered answers are lists of these.
package struct Candidate: Hashable, Sendable, Codable {
  /// Such as `OL7353617M`.
  package var id: String?
  /// The id that replaced this one. A redirect holds nothing else.
  package var movedTo: String?
  /// The work that an edition belongs to.
  package var work: String?
  package var title: String?
  /// The authors, without translators and the like. For an author's own record, that author.
  package var contributors: [Contributor] = []
  package var year: Int?
  package var description: String?
  package var subjects: [String] = []
  package var coverURL: String?
  package var averageRating: Rating?

  package init(id: String?) { self.id = id }

  package init(_ record: Record) {
    let edition = record.identifiers.first { $0.scheme == .openLibrary }?.value
    let work = record.identifiers.first { $0.scheme == .openLibraryWork }?.value
    let isWork = edition == nil || record.ownID?.hasSuffix("W") == true
    id = isWork ? work : edition
    self.work = isWork ? nil : work
    title = record.title
    contributors = record.contributors.filter { $0.role == nil }
    year = record.year
    description = record.description
    subjects = record.subjects
    coverURL = record.coverURL
    averageRating = record.averageRating
  }

  package init(_ reference: Reference) {
    id = reference.key
    switch reference.kind {
    case .redirect: movedTo = reference.value
    case .authorName: contributors = [Contributor(name: reference.value, openLibraryID: reference.key)]
    case .authorAlias: break
    }
  }
}
