import Books

/// What a cell, an element or a member holds. Every format is a table that leads to these.
///
/// "Date Read" in a CSV file, `read_at` in Goodreads' XML and "Gelesen am" in a workbook are all `.finished`, and
/// `RecordBuilder` reads them alike.
///
/// Cells are applied in the order of these cases, whatever their order in the file, so a column can build on those
/// above it. `fallbackID`, `fallbackTitle` and `fallbackAuthors` are used only when the proper column is missing or empty.
enum Column: Hashable, Comparable, Sendable {
  case ownID, fallbackID
  case title, fallbackTitle, subtitle
  /// One name in reading order.
  case author
  /// Any number of names, in any style.
  case authors
  /// Names in reading order, between commas.
  case listedAuthors, listedContributors
  /// "Last, First", between bars. Each is followed by the column of its roles.
  case cataloguedAuthor, role, cataloguedContributors, roles
  case fallbackAuthors, givenName, familyName
  case translators, illustrators, editors, narrators, photographers
  /// "role: Name".
  case contributors
  case year, series, seriesNumber
  /// Calibre's name for the number, which it gives to every book, in a series or not.
  case seriesIndex
  case isbn13, isbn
  /// It may hold some other id instead, which gives no warning.
  case isbnOrID
  /// The key under which JSON lists the book.
  case isbnAsKey
  case publisher
  /// "Dover (1971), Paperback, 278 pages".
  case imprint
  case editionYear, pages, language, format, otherEditions
  case asin, goodreadsID, goodreadsWorkID, openLibraryID, libraryThingWorkID, googleID, lccn, oclc
  /// "scheme:value".
  case identifiers
  /// A name that means no status is dropped from the first of these, and becomes a tag from the second.
  case statusCode, status
  /// Yes or no, under a heading that is a status, such as "TBR".
  case statusTick
  case isRead, shelves
  /// "Name (#19)", with the book's place on that shelf.
  case rankedShelves
  case tags, isWished, isFavorite, lists
  /// In a reader's own file, `RatingSurvey` finds the scale of the first from its values.
  case rating, ratingOutOfFive, ratingOutOfTen, averageRating
  /// "Note" is a rating in French, and a note in English.
  case ratingOrNote
  case reviewTitle, review, isSpoiler, notes, description
  /// Dates or ranges of dates.
  case readings, finished
  /// The day on which the reader gave up, or a tick that says that they did.
  case abandoned
  case started
  /// Repeats the end of the latest reading.
  case lastFinished
  /// A day on which the book was read, in a log with a row for each sitting. At the second it was finished.
  case sitting, finishingSitting
  /// A year or a day that another cell of the row has taken in, or repeats.
  case partOfDate
  case modified
  /// A field that has its headings in the table of fields, and is read as any other of its kind.
  case plain(Field)
  /// An audiobook's length, with its unit in each cell, in hours or in seconds. In minutes it is a plain field.
  case length, lengthInHours, lengthInSeconds
  case subjects, cover
  case isDeleted, itemType
  /// Who may see the book.
  case privacy(PrivacyColumn)
  /// "source:id", in shelfie's own export.
  case sources
  /// A notation that only one service has.
  case service(ServiceColumn)
  /// What these hold depends on the other columns and on their values. `LayoutSurvey` decides it.
  case mayBeFinished, mayBeStarted, date, month, day
  /// The year after which a sheet or a group of books is named.
  case listYear
  /// Understood, and kept among the extras since no field takes it.
  case kept
  /// Not understood, and kept among the extras.
  case unknown
  /// Repeats another column, or is the service's own bookkeeping.
  case ignored
}
