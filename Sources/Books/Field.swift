/// A part of a record. The numbers are stored in catalogs, so they never change.
package enum Field: UInt8, CaseIterable, Sendable {
  case title = 1
  case contributors = 2
  case year = 3
  case series = 4
  case isbn = 5
  case publisher = 6
  case editionYear = 7
  case pages = 8
  case language = 9
  case format = 10
  case otherEditions = 11
  case identifiers = 12
  case status = 13
  case rating = 14
  case review = 15
  case notes = 16
  case favorite = 17
  case added = 18
  case acquired = 19
  case readCount = 20
  case readings = 21
  case tags = 22
  case genres = 23
  case subjects = 24
  case lists = 25
  case description = 26
  case coverURL = 27
  case coverFile = 28
  case pdf = 29
  case averageRating = 30
  case modified = 31
  case importTags = 32
  case extras = 33
  case writtenCells = 34

  /// All but those that only help to read the others.
  package static let values: [Field] = allCases.filter { $0 != .writtenCells }

  /// What the reader calls it.
  package var name: String {
    switch self {
    case .contributors: "authors"
    case .editionYear: "edition year"
    case .otherEditions: "editions"
    case .readCount: "read count"
    case .coverURL: "cover URL"
    case .coverFile: "cover"
    case .averageRating: "average rating"
    case .importTags: "tags"
    case .extras: "other columns"
    default: String(describing: self)
    }
  }
}

package struct FieldSet: OptionSet, Hashable, Sendable {
  package let rawValue: UInt64

  package init(rawValue: UInt64) { self.rawValue = rawValue }
  package init(_ field: Field) { rawValue = 1 << UInt64(field.rawValue) }
  package init(fields: some Sequence<Field>) { self = fields.reduce(into: []) { $0.add($1) } }

  package func has(_ field: Field) -> Bool { rawValue >> UInt64(field.rawValue) & 1 == 1 }
  package mutating func add(_ field: Field) { formUnion(FieldSet(field)) }
}
