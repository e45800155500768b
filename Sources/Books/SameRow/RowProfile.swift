/// The cells of a row that tell which book it is and what the reader did with it. It is far smaller than a record.
package struct RowProfile: Sendable {
  package let name: RowName
  /// Folded. Empty if the row has none.
  package let title: String
  /// That of the first author, folded. Empty if the row has none.
  package let surname: String
  package let seriesNumber: String?
  package let isbn: ISBN?
  package let added: PartialDate?
  package let finishes: [PartialDate]
  package let latestActivity: PartialDate?
  package let rating: Rating?
  /// Hashes of the texts.
  package let review: UInt64?
  package let notes: UInt64?
  package let stated: FieldSet

  package init(_ record: borrowing Record) {
    name = RowName(record)
    title = record.title?.folded ?? ""
    surname = record.contributors.first.map { PersonName.surname($0.name).folded } ?? ""
    seriesNumber = record.series.first?.number
    isbn = record.edition.isbn
    added = record.added
    finishes = record.readings.compactMap(\.finished)
    latestActivity = record.latestActivity
    rating = record.rating
    review = record.review.map { FastHash.of($0.utf8) }
    notes = record.notes.map { FastHash.of($0.utf8) }
    stated = record.stated
  }
}
