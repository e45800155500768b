import Books

/// A column that only one service writes, in a notation of its own. Cells are applied in the order of these cases.
enum ServiceColumn: Hashable, Comparable, Sendable {
  /// An audiobook's ASIN, which may be ten digits.
  case audibleID
  /// Names in reading order, between commas.
  case audibleNarrators
  /// "1 : Tides, 4 : Harbour Tales", and the same without the numbers.
  case audibleSeriesOrder, audibleSeriesNames
  case audibleCategories
  /// Between spaces.
  case libationTags
  /// Yes or no, and how much has been heard. A book that is not begun gets no status, since it was only bought.
  case audibleIsFinished, audiblePercent
  /// "Product" for a book, and "Parent" or "Episode" for a podcast.
  case audibleType

  /// "ebook", "audiobook" or "magazine".
  case libbyFormat

  /// "author / year / publisher".
  case doubanCard
  /// The crowd's rating, out of ten.
  case doubanAverage
  /// "mark", "doing" or "done", and when the book was given that status.
  case doubanStatus, doubanTime
  /// The book's page. Films and records come in files with the same columns.
  case doubanAddress

  /// The fields that are cleared when such a column is there but empty.
  var fields: FieldSet {
    switch self {
    case .audibleSeriesOrder, .audibleSeriesNames: FieldSet(.series)
    case .audibleCategories: FieldSet(.subjects)
    case .libationTags: FieldSet(.tags)
    case .audibleIsFinished, .audiblePercent, .doubanStatus: FieldSet(.status)
    case .libbyFormat: FieldSet(.format)
    case .doubanAverage: FieldSet(.averageRating)
    case .doubanTime: FieldSet(.readings)
    case .audibleID, .audibleNarrators, .audibleType, .doubanCard, .doubanAddress: []
    }
  }
}
