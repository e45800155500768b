extension Record {
  /// The field's value on one line, or nil if it has none.
  package func text(of field: Field) -> String? {
    func list(_ values: [some CustomStringConvertible]) -> String? {
      values.isEmpty ? nil : values.map(\.description).joined(separator: "; ")
    }
    return switch field {
    case .title: title
    case .contributors: list(contributors.map(\.name))
    case .year: year?.description
    case .series: list(series)
    case .isbn: edition.isbn?.description
    case .publisher: edition.publisher
    case .editionYear: edition.year?.description
    case .pages: edition.pages?.description
    case .language: edition.language
    case .format: edition.format
    case .otherEditions: list(otherEditions.compactMap(\.isbn))
    case .identifiers: list(identifiers.map(\.value))
    case .status: status?.rawValue
    case .rating: rating?.description
    case .review: review
    case .notes: notes
    case .favorite: favorite ? "yes" : nil
    case .added: added?.description
    case .acquired: acquired?.description
    case .readCount: readCount?.description
    case .readings: list(readings)
    case .tags: list(tags)
    case .genres: list(genres)
    case .subjects: list(subjects)
    case .lists: list(lists.map(\.name))
    case .description: description
    case .coverURL: coverURL
    case .coverFile: coverFile
    case .pdf: pdf
    case .averageRating: averageRating?.description
    case .modified: modified?.description
    case .importTags: list(importTags)
    case .extras: list(extras.map(\.value))
    case .writtenCells: list(writtenCells.map(\.text))
    }
  }
}
