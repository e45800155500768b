import Books
import Matching

/// From the records that the importers make of Open Library's replies and dumps.
extension Listing {
  init(_ record: Record) {
    let edition = record.identifiers.first { $0.scheme == .openLibrary }?.value
    let work = record.identifiers.first { $0.scheme == .openLibraryWork }?.value
    let isWork = edition == nil || record.ownID?.hasSuffix("W") == true
    (id, self.work) = isWork ? (work, nil) : (edition, work)
    contributors = record.contributors.filter { $0.role == nil }
    (title, series, publisher) = (record.title, record.series.isEmpty ? nil : record.series, record.edition.publisher)
    (year, description, subjects) = (record.year, record.description, record.subjects)
    (coverURL, averageRating) = (record.coverURL, record.averageRating)
  }

  init(_ reference: Reference) {
    id = reference.key
    switch reference.kind {
    case .redirect: movedTo = reference.value
    case .authorName: contributors = [Contributor(name: reference.value, openLibraryID: reference.key)]
    case .authorAlias: break
    }
  }
}

extension Question {
  /// Whether a record in a reply to several questions belongs to this one.
  func isAnswered(by record: Record) -> Bool {
    switch self {
    case .id(.isbn, let isbn): record.allIdentifiers.contains(Identifier(.isbn, isbn))
    case .id(.goodreads, let id): record.identifiers.contains(Identifier(.goodreads, id))
    case .id(_, let id): Listing(record).id == id
    case .titled(let terms): terms.fit(BookProfile(title: record.title, by: record.contributors))
    }
  }
}
