/// The value of any field. An empty list, a "no" and a missing value are all nil.
///
/// What stores, shows or exports fields switches over these few kinds, so a new field of a known kind costs it nothing.
package enum FieldValue: Hashable, Sendable {
  package enum Kind: Sendable {
    case text, number, date, rating, flag, status, isbn
    case names, people, series, editions, identifiers, readings, lists, extras, cells, highlights, days

    package var isList: Bool {
      switch self {
      case .text, .number, .date, .rating, .flag, .status, .isbn: false
      case .names, .people, .series, .editions, .identifiers, .readings, .lists, .extras, .cells, .highlights, .days:
        true
      }
    }
  }

  case text(String)
  case number(Int)
  case date(PartialDate)
  case rating(Rating)
  case yes
  case status(Status)
  case isbn(ISBN)
  case names([String])
  case people([Contributor])
  case series([SeriesPlace])
  case editions([Edition])
  case identifiers([Identifier])
  case readings([Reading])
  case lists([ListPlace])
  case extras([Record.Extra])
  case cells([Record.WrittenCell])
  case highlights([Highlight])
  case days([ReadingDay])

  /// The value in words, with a list's items between semicolons.
  package var text: String {
    switch self {
    case .text(let text): text
    case .number(let number): number.description
    case .date(let date): date.description
    case .rating(let rating): rating.description
    case .yes: "yes"
    case .status(let status): status.rawValue
    case .isbn(let isbn): isbn.description
    case .names, .people, .series, .editions, .identifiers, .readings, .lists, .extras, .cells, .highlights, .days:
      items.joined(separator: "; ")
    }
  }

  /// Each item of a list in words. A single value is one item.
  package var items: [String] {
    switch self {
    case .text, .number, .date, .rating, .yes, .status, .isbn: [text]
    case .names(let names): names
    case .people(let people): people.map(\.name)
    case .series(let places): places.map(\.description)
    case .editions(let editions): editions.map(\.description)
    case .identifiers(let identifiers): identifiers.map(\.value)
    case .readings(let readings): readings.map(\.description)
    case .lists(let places): places.map { "\($0.name) (#\($0.rank))" }
    case .extras(let extras): extras.map(\.description)
    case .cells(let cells): cells.map(\.text)
    case .highlights(let highlights): highlights.map(\.text)
    case .days(let days): days.map { "\($0.day): \($0.seconds)" }
    }
  }
}
