/// The cells of a row that show which book it is and what the reader did with it. It is far smaller than a record.
package struct RowProfile: Sendable {
  package let name: RowName
  /// Folded. Empty if the row has none.
  package let title: String
  /// The first author's surname, folded. Empty if the row has none.
  package let surname: String
  package let seriesNumber: String?
  /// The year of the work, which its editions share.
  package let year: Int?
  package let isbn: ISBN?
  package let added: PartialDate?
  /// The dates on which its readings ended.
  package let finishes: [PartialDate]
  package let latestActivity: PartialDate?
  package let rating: Rating?
  /// A hash of the review's text.
  package let review: UInt64?
  /// A hash of the notes' text.
  package let notes: UInt64?
  /// A hash of the cells that a reader changes, unlike those that a service keeps up to date.
  package let editableCellsHash: Int
  /// The fields that the row's file has a column for.
  package let stated: FieldSet

  package init(_ record: borrowing Record) {
    name = RowName(record)
    title = record.title?.folded ?? ""
    if let author = record.contributors.first {
      surname = PersonName.surname(author.name).folded
    } else {
      surname = ""
    }
    seriesNumber = record.series.first?.number
    year = record.year
    isbn = record.edition.isbn
    added = record.added
    finishes = record.readings.compactMap(\.finished)
    latestActivity = record.latestActivity
    rating = record.rating
    review = record.review.map { FastHash.of($0.utf8) }
    notes = record.notes.map { FastHash.of($0.utf8) }
    stated = record.stated

    var hasher = Hasher()
    hasher.combine(title)
    hasher.combine(surname)
    hasher.combine(record.status)
    hasher.combine(record.tags)
    hasher.combine(record.readings)
    hasher.combine(rating)
    hasher.combine(review)
    hasher.combine(notes)
    editableCellsHash = hasher.finalize()
  }
}
