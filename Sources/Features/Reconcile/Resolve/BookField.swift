import Books

/// A field that `Resolver` fills, with the parts of its `FieldRow` that are needed for every book.
struct BookField: Sendable {
  let field: Field
  let rule: FieldRow.Rule
  let inRecord: FieldAccess<Record>
  let inBook: FieldAccess<Book>
  /// Whether a book with one record and no changes simply has that record's value.
  let isCopiedFromSoleRecord: Bool

  /// In the order in which they are resolved, which is also the order in which `explain` lists them.
  static let all: [BookField] = {
    // The abandoned readings and the read count depend on the status and the readings, and come after them.
    let ordered = Field.ofBook(startingWith: [
      .title, .contributors, .year, .series, .genres, .description, .coverFile, .coverURL, .pdf, .averageRating,
      .status, .rating, .review, .notes, .favorite, .added, .acquired, .readings, .abandonedReadings,
    ])
    // These two are set along with the review and the genres.
    return ordered.filter { $0 != .markedReview && $0 != .isGenreGuessed }.compactMap(BookField.init)
  }()

  static let copiedFromSoleRecord: [BookField] = all.filter(\.isCopiedFromSoleRecord)

  /// Nil for a field that books do not have.
  private init?(_ field: Field) {
    guard let book = field.row.book else { return nil }
    self.field = field
    rule = book.rule
    inRecord = field.row.record
    inBook = book.access
    // Genres are not copied, since a record's genres may be a guess, which `Claims.statedGenres` leaves out.
    isCopiedFromSoleRecord =
      switch book.rule {
      case .ranked: field != .genres
      case .latest, .earliest, .highlights, .readingDays: true
      default: false
      }
  }
}
