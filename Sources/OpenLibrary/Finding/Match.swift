import Books

/// What Open Library has on one book: an edition with its work, or either alone.
package struct Match: Sendable {
  var edition: Candidate?
  var work: Candidate?
  /// Those whose names are known.
  package internal(set) var contributors: [Contributor] = []

  package var title: String? { edition?.title ?? work?.title }
  package var year: Int? { work?.year ?? edition?.year }
  package var averageRating: Rating? { work?.averageRating }
  /// The edition's own cover comes first.
  package var coverURLs: [String] { [edition?.coverURL, work?.coverURL].compactMap(\.self) }

  /// An edition's description is in the edition's language, but a short one is often a cataloguer's note.
  package var description: String? {
    edition?.description.flatMap { $0.count >= 100 ? $0 : nil } ?? work?.description ?? edition?.description
  }

  package var subjects: [String] {
    let general = work?.subjects ?? []
    return general + (edition?.subjects ?? []).filter { !general.contains($0) }
  }

  package var identifiers: [Identifier] {
    [edition?.id.map { Identifier(.openLibrary, $0) }, work?.id.map { Identifier(.openLibraryWork, $0) }]
      .compactMap(\.self)
  }

  var titles: [String] { [edition?.title, work?.title].compactMap(\.self) }

  /// For choosing among several records of one book.
  var richness: Int { (coverURLs.isEmpty ? 0 : 4) + (description == nil ? 0 : 2) + (subjects.isEmpty ? 0 : 1) }

  /// Whether it has a value for each of these.
  func fills(_ gaps: FieldSet) -> Bool {
    !(gaps.has(.description) && description == nil || gaps.has(.subjects) && subjects.isEmpty
      || gaps.has(.coverFile) && coverURLs.isEmpty || gaps.has(.averageRating) && averageRating == nil)
  }
}

/// How the search for a book ended.
package struct Finding: Sendable {
  package var match: Match?
  /// A record that came close, or that has the book's identifier and another title or author.
  package var doubt: Match?
  /// A request that failed, and might have brought more.
  package var failure: FetchError?
}
