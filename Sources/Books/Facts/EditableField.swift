/// A field that the reader can set, clear or hand back, under the name of its option.
package enum EditableField: String, CaseIterable, Sendable {
  case title, author, id, isbn, year, series, genre, status, rating, review, notes, description, favorite, added
  case acquired
  case readCount = "read-count"
  case cover, pdf

  /// The edit that would give the field the value it has in a book. A cover is given by its path.
  package func value(in book: Book) -> Edit {
    switch self {
    case .title: .title(book.title ?? "")
    case .author: .contributors(book.contributors)
    case .id: .ownID(book.identifiers.first { $0.scheme == .own }?.value)
    case .isbn: .isbn(book.editions.lazy.compactMap(\.isbn).first)
    case .year: .year(book.year)
    case .series: .series(book.series)
    case .genre: .genres(book.genres)
    case .status: .status(book.status)
    case .rating: .rating(book.rating)
    case .review: .review(book.review)
    case .notes: .notes(book.notes)
    case .description: .description(book.description)
    case .favorite: .favorite(book.favorite)
    case .added: .added(book.added)
    case .acquired: .acquired(book.acquired)
    case .readCount: .readCount(book.readCount == 0 ? nil : book.readCount)
    case .cover: .cover(book.cover)
    case .pdf: .pdf(book.pdf)
    }
  }

  package var cleared: Edit { value(in: Book(id: 0)) }
  package var field: Field { cleared.field }

  package init?(_ field: Field) {
    guard let match = Self.allCases.first(where: { $0.field == field }) else { return nil }
    self = match
  }
}
