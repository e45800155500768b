/// A value that the reader gave a field. Nil or empty clears it.
package enum Edit: Hashable, Sendable, Codable {
  case title(String)
  case contributors([Contributor])
  case year(Int?)
  case series([SeriesPlace])
  case isbn(ISBN?)
  /// Shown as an identifier of the scheme `own`.
  case ownID(String?)
  case genres([String])
  case status(Status?)
  case rating(Rating?)
  case review(String?)
  case notes(String?)
  case favorite(Bool)
  case added(PartialDate?)
  case acquired(PartialDate?)
  case readCount(Int?)
  case description(String?)
  /// A name in the cover store.
  case cover(String?)
  case pdf(String?)

  /// The field that `Change.release` names to take this back.
  package var field: Field {
    var scratch = Record()
    return apply(to: &scratch)
  }

  @discardableResult
  package func apply(to record: inout Record) -> Field {
    func set<Value>(_ field: Field, _ place: inout Value, _ value: Value) -> Field {
      place = value
      return field
    }
    return switch self {
    case .title(let value): set(.title, &record.title, value)
    case .contributors(let value): set(.contributors, &record.contributors, value)
    case .year(let value): set(.year, &record.year, value)
    case .series(let value): set(.series, &record.series, value)
    case .isbn(let value): set(.isbn, &record.edition.isbn, value)
    case .ownID(let value): set(.identifiers, &record.ownID, value)
    case .genres(let value): set(.genres, &record.genres, value)
    case .status(let value): set(.status, &record.status, value)
    case .rating(let value): set(.rating, &record.rating, value)
    case .review(let value): set(.review, &record.review, value)
    case .notes(let value): set(.notes, &record.notes, value)
    case .favorite(let value): set(.favorite, &record.favorite, value)
    case .added(let value): set(.added, &record.added, value)
    case .acquired(let value): set(.acquired, &record.acquired, value)
    case .readCount(let value): set(.readCount, &record.readCount, value)
    case .description(let value): set(.description, &record.description, value)
    case .cover(let value): set(.coverFile, &record.coverFile, value)
    case .pdf(let value): set(.pdf, &record.pdf, value)
    }
  }
}
