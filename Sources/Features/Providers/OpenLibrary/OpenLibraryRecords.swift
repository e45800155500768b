import Books
import JSON
import Matching

/// From the records that the importers make of Open Library's replies and dumps.
extension Listing {
  init(_ record: Record) {
    let editionID = record.identifiers.first { $0.scheme == .openLibrary }?.value
    let workID = record.identifiers.first { $0.scheme == .openLibraryWork }?.value
    let isWork = editionID == nil || record.ownID?.hasSuffix("W") == true
    if isWork {
      id = workID
    } else {
      id = editionID
      work = workID
    }

    title = record.title
    contributors = record.contributors.filter { $0.role == nil }
    series = record.series.isEmpty ? nil : record.series
    publisher = record.edition.publisher
    year = record.year
    if isWork {
      pages = record.hints(.usualPages).first.flatMap { Int($0) }
      isbn = record.hints(.editionISBN).first
    } else {
      pages = record.edition.pages
      isbn = record.edition.isbn?.description
    }
    description = record.description
    subjects = record.subjects
    coverURL = record.coverURL
    averageRating = record.averageRating

    editionTitle = record.hints(.editionTitle).first
    editionCoverURL = record.hints(.editionCover).first
    let names = record.hints(.otherName)
    if !names.isEmpty { otherNames = names }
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
    case .titled(let terms): record.fits(terms)
    }
  }
}

extension Record {
  /// What a search hit says beyond its work. A record has no fields for these, so they travel among its extras.
  enum Hint: String {
    case editionTitle, editionCover, editionISBN, usualPages, otherName
  }

  /// Further names of a hit's authors are ignored.
  private static var mostOtherNames: Int { 100 }

  mutating func addHints(from hit: JSONValue) {
    let edition = hit["editions"]["docs"].elements.first ?? .null
    if let title = edition["title"].text {
      // Few works have a subtitle of their own.
      let parts = [title, edition["subtitle"].text?.tidied ?? ""].filter { !$0.isEmpty }
      addHint(.editionTitle, parts.joined(separator: ": "))
    }
    addHint(.editionISBN, edition["isbn"].elements.lazy.compactMap { $0.text.flatMap { ISBN($0) } }.first?.description)
    addHint(.usualPages, hit["number_of_pages_median"].text)

    if let text = edition["cover_i"].text, let coverID = Int(text), coverID > 0 {
      addHint(.editionCover, "https://covers.openlibrary.org/b/id/\(coverID)-L.jpg")
    }
    for name in hit["author_alternative_name"].elements.prefix(Self.mostOtherNames) {
      addHint(.otherName, name.text)
    }
  }

  private mutating func addHint(_ hint: Hint, _ text: String?) {
    guard let value = text?.tidied, !value.isEmpty else { return }
    extras.append(Extra(name: hint.rawValue, value: value))
  }

  fileprivate func hints(_ hint: Hint) -> [String] { extras.filter { $0.name == hint.rawValue }.map(\.value) }

  /// Whether the terms fit under the work's or the edition's title, and under any of the authors' names.
  fileprivate func fits(_ terms: SearchTerms) -> Bool {
    let titles = [title] + hints(.editionTitle)
    let credits = [contributors] + hints(.otherName).map { [Contributor(name: $0)] }

    for title in titles {
      for authors in credits where terms.fit(BookProfile(title: title, by: authors)) {
        return true
      }
    }
    return false
  }
}
