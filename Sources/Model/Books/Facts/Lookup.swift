/// What a lookup found. It only ever fills gaps. One that is entirely empty cancels the book's earlier lookups.
package struct Lookup: Hashable, Sendable, Codable {
  package var title: String?
  package var contributors: [Contributor] = []
  package var year: Int?
  package var pages: Int?
  package var isbn: ISBN?
  package var description: String?
  package var subjects: [String] = []
  package var coverFile: String?
  package var averageRating: Rating?
  package var identifiers: [Identifier] = []
  /// Who gave it: a provider's name, or the host of the book's own cover URL.
  package var provider: String?

  package init() {}

  /// The value that it can give to a field that no source fills.
  package subscript(field: Field) -> FieldValue? {
    var record = Record()
    record.title = title
    record.contributors = contributors
    record.year = year
    record.description = description
    record.coverFile = coverFile
    record.averageRating = averageRating
    return record[field]
  }

  /// Lookups that name no provider were stored when Open Library was the only one.
  package var providerName: String { provider ?? "Open Library" }
}
