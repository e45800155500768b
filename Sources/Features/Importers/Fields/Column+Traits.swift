import Books

/// What the importers ask about a column.
extension Column {
  /// The kinds of thing that columns hold.
  enum Group {
    /// The file's own id for the entry.
    case id
    case title
    case people
    case series
    case isbn
    /// The year of first publication, and what describes an edition.
    case publication
    /// The ids of outside services.
    case identifiers
    /// Statuses, shelves, tags and lists.
    case shelves
    case rating
    /// Reviews, notes and blurbs.
    case prose
    case dates
    /// Columns that have nothing in common with any other.
    case other
    /// Columns whose meaning `ListLayout` has yet to supply.
    case undecided
    /// Columns that no field takes.
    case extras
  }

  var group: Group {
    switch self {
    case .ownID, .fallbackID: .id
    case .title, .fallbackTitle, .subtitle: .title
    case .author, .authors, .listedAuthors, .listedContributors, .cataloguedAuthor, .role, .cataloguedContributors,
      .roles, .fallbackAuthors, .givenName, .familyName, .translators, .illustrators, .editors, .narrators,
      .photographers,
      .contributors:
      .people
    case .series, .seriesNumber, .seriesIndex: .series
    case .isbn13, .isbn, .isbnOrID, .isbnAsKey: .isbn
    case .year, .publisher, .imprint, .editionYear, .pages, .language, .format, .otherEditions: .publication
    case .asin, .goodreadsID, .goodreadsWorkID, .openLibraryID, .libraryThingWorkID, .googleID, .lccn, .oclc,
      .identifiers:
      .identifiers
    case .statusCode, .status, .statusTick, .isRead, .shelves, .rankedShelves, .tags, .isWished, .isFavorite, .lists:
      .shelves
    case .rating, .ratingOutOfFive, .ratingOutOfTen, .averageRating: .rating
    case .ratingOrNote, .reviewTitle, .review, .isSpoiler, .notes, .description: .prose
    case .readings, .finished, .abandoned, .started, .lastFinished, .sitting, .finishingSitting, .modified: .dates
    case .plain, .subjects, .cover, .isDeleted, .itemType, .privacy, .sources, .partOfDate, .service: .other
    case .length, .lengthInHours, .lengthInSeconds: .other
    case .mayBeFinished, .mayBeStarted, .date, .month, .day, .listYear: .undecided
    case .kept, .unknown, .ignored: .extras
    }
  }

  /// The fields that are cleared when such a column is there but empty.
  var fields: FieldSet {
    switch self {
    case .title: FieldSet(.title)
    case .author, .authors, .listedAuthors, .cataloguedAuthor, .familyName: FieldSet(.contributors)
    case .year: FieldSet(.year)
    case .series: FieldSet(.series)
    case .isbn13, .isbn, .isbnOrID: FieldSet(.isbn)
    case .publisher, .imprint: FieldSet(.publisher)
    case .editionYear: FieldSet(.editionYear)
    case .pages: FieldSet(.pages)
    case .language: FieldSet(.language)
    case .format: FieldSet(.format)
    case .otherEditions: FieldSet(.otherEditions)
    case .identifiers: FieldSet(.identifiers)
    case .statusCode, .status, .isRead: FieldSet(.status)
    case .shelves: FieldSet(fields: [.tags, .favorite])
    case .rankedShelves: FieldSet(fields: [.tags, .favorite, .lists])
    case .tags: FieldSet(.tags)
    case .isFavorite: FieldSet(.favorite)
    case .lists: FieldSet(.lists)
    case .rating, .ratingOutOfFive, .ratingOutOfTen: FieldSet(.rating)
    case .averageRating: FieldSet(.averageRating)
    case .review: FieldSet(.review)
    case .notes: FieldSet(.notes)
    case .description: FieldSet(.description)
    case .readings, .finished, .started, .lastFinished, .sitting, .finishingSitting: FieldSet(.readings)
    case .modified: FieldSet(.modified)
    case .plain(let field): FieldSet(field)
    case .length, .lengthInHours, .lengthInSeconds: FieldSet(.lengthMinutes)
    case .subjects: FieldSet(.subjects)
    case .cover: FieldSet(.coverURL)
    case .privacy: FieldSet(.isPrivate)
    case .service(let column): column.fields
    default: []
    }
  }

  /// What it holds depends on the other columns and on its values.
  var isUndecided: Bool { group == .undecided }

  /// No field takes it, or none is known yet.
  var lacksField: Bool { group == .undecided || group == .extras }

  /// A record's key is made from these columns, by a recipe that never changes.
  var feedsKey: Bool {
    switch group {
    case .title, .people, .series: true
    case .isbn: self != .isbnAsKey
    case .id, .publication, .identifiers, .shelves, .rating, .prose, .dates, .other, .undecided, .extras: false
    }
  }

  var namesAuthor: Bool {
    switch self {
    case .author, .authors, .listedAuthors, .cataloguedAuthor, .fallbackAuthors, .givenName, .familyName: true
    default: false
    }
  }

  /// It lists people in whatever style the reader likes.
  var holdsFreeNames: Bool {
    switch self {
    case .authors, .fallbackAuthors, .translators, .illustrators, .editors, .narrators, .photographers: true
    default: false
    }
  }

  var holdsDates: Bool {
    if case .plain(let field) = self { return field.row.kind == .date }
    return group == .dates
  }

  /// It holds dates, or may turn out to.
  var mayHoldDates: Bool { holdsDates || isUndecided || self == .isRead }

  /// It says when the book was begun or finished.
  var datesReading: Bool { fields.has(.readings) }

  /// Its text may run over several lines.
  var holdsProse: Bool { group == .prose || group == .extras }

  /// It can identify the book that a row is about.
  var namesBook: Bool {
    switch self {
    case .title, .isbn13, .isbn, .isbnOrID, .asin, .goodreadsID, .openLibraryID: true
    default: false
    }
  }

  /// Whether these columns together can identify a book.
  static func canIdentifyBook(_ columns: [Column]) -> Bool {
    if columns.contains(where: \.namesBook) { return true }
    // "Name" is a title only beside an author, or every list of people would pass for books.
    return columns.contains(.fallbackTitle) && columns.contains(.authors)
  }
}
