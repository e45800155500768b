import Books
import JSON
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
    (editionTitle, editionCoverURL) = (record.hints(.editionTitle).first, record.hints(.editionCover).first)
    if case let names = record.hints(.otherName), !names.isEmpty { otherNames = names }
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
    case .titled(let terms):
      ([record.title] + record.hints(.editionTitle)).contains { title in
        ([record.contributors] + record.hints(.otherName).map { [Contributor(name: $0)] }).contains {
          terms.fit(BookProfile(title: title, by: $0))
        }
      }
    }
  }
}

/// What a search hit says beyond its work. A record has no fields for these, so they travel among its extras.
extension Record {
  enum Hint: String { case editionTitle, editionCover, otherName }

  mutating func addHints(from hit: JSONValue) {
    let edition = hit["editions"]["docs"].elements.first ?? .null
    let cover = edition["cover_i"].text.flatMap { Int($0) }.flatMap {
      $0 > 0 ? "https://covers.openlibrary.org/b/id/\($0)-L.jpg" : nil
    }
    let names = hit["author_alternative_name"].elements.prefix(100).map { (Hint.otherName, $0.text) }
    for case (let hint, let text?) in [(.editionTitle, edition["title"].text), (.editionCover, cover)] + names
    where !text.tidied.isEmpty {
      extras.append(Extra(name: hint.rawValue, value: text.tidied))
    }
  }

  fileprivate func hints(_ hint: Hint) -> [String] { extras.filter { $0.name == hint.rawValue }.map(\.value) }
}
