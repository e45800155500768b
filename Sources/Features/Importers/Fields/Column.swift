import Books

/// What a cell, an element or a member holds. Every format is a table that leads to these.
///
/// Cells are applied in this order whatever the file's, so a column can build on those above it. A "spare" column is
/// used only when the proper one is missing or empty.
enum Column: Hashable, Comparable, Sendable {
  case ownID, spareID
  case title, spareTitle, subtitle
  /// One name in reading order.
  case author
  /// Any number of names, in any style.
  case authors
  /// Names in reading order, between commas.
  case listedAuthors, listedContributors
  /// "Last, First", between bars. Each is followed by the column of its roles.
  case cataloguedAuthor, role, cataloguedContributors, roles
  case spareAuthors, givenName, familyName
  case translators, illustrators, editors, narrators, photographers
  /// "role: Name".
  case contributors
  case year, series, seriesNumber
  /// Calibre's name for the number, which it gives to every book, in a series or not.
  case seriesIndex
  case isbn13, isbn
  /// May hold some other id, which is no fault.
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
  /// In a reader's own file, the scale of the first is told from its values.
  case rating, ratingOutOfFive, ratingOutOfTen, averageRating
  /// "Note" is a rating in French, and a note in English.
  case ratingOrNote
  case reviewTitle, review, isSpoiler, notes, description
  /// Dates or ranges of dates.
  case readings, finished
  /// The day on which the reader gave up, or just that they did.
  case abandoned
  case started
  /// Repeats the end of the latest reading.
  case lastFinished
  case modified
  /// A field that has its headings in the table of fields, and is read as any other of its kind.
  case plain(Field)
  case subjects, cover
  case isDeleted, itemType
  /// Who may see the book.
  case privacy(PrivacyColumn)
  /// "source:id", in shelfie's own export.
  case sources
  /// What these hold depends on the other columns and on their values. `SheetLayout` settles it.
  case mayBeFinished, mayBeStarted, date, month, day
  /// The year after which a sheet or a group of books is named.
  case listYear
  /// Understood, and kept among the extras since no field takes it.
  case kept
  /// Not understood, and kept among the extras.
  case unknown
  /// Repeats another column, or is the service's own bookkeeping.
  case ignored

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
    case .readings, .finished, .started, .lastFinished: FieldSet(.readings)
    case .modified: FieldSet(.modified)
    case .plain(let field): FieldSet(field)
    case .subjects: FieldSet(.subjects)
    case .cover: FieldSet(.coverURL)
    case .privacy: FieldSet(.isPrivate)
    default: []
    }
  }

  var isUnsettled: Bool { (Column.mayBeFinished...Column.listYear).contains(self) }

  /// A record's key is made from these, by a recipe that never changes.
  var feedsKey: Bool { (Column.title...Column.isbnOrID).contains(self) && self != .year }

  var namesAuthor: Bool {
    (Column.author...Column.listedAuthors).contains(self) || self == .cataloguedAuthor
      || (Column.spareAuthors...Column.familyName).contains(self)
  }

  /// It lists people in whatever style the reader likes.
  var holdsFreeNames: Bool {
    self == .authors || self == .spareAuthors || (Column.translators...Column.photographers).contains(self)
  }

  var holdsDates: Bool {
    if case .plain(let field) = self {
      field.row.kind == .date
    } else {
      (Column.readings...Column.modified).contains(self)
    }
  }

  /// Its text may run over several lines.
  var holdsProse: Bool { (Column.ratingOrNote...Column.description).contains(self) || self >= .kept }

  /// It can tell which book a row is about.
  var namesBook: Bool {
    switch self {
    case .title, .isbn13, .isbn, .isbnOrID, .asin, .goodreadsID, .openLibraryID: true
    default: false
    }
  }

  /// "Name" is a title only beside an author, or every list of people would pass for books.
  static func nameBook(_ columns: [Column]) -> Bool {
    columns.contains(where: \.namesBook) || (columns.contains(.spareTitle) && columns.contains(.authors))
  }
}

/// One value of an entry.
struct Cell {
  let column: Column
  /// As the file spells it.
  let heading: String
  /// Stripped and not empty.
  let text: String
  /// It came from an array, so it is not split any further.
  let isOneItem: Bool

  init(column: Column, heading: String, text: String, isOneItem: Bool = false) {
    self.column = column
    self.heading = heading
    // Composing also breaks up the endless runs of accents that would make each comparison slow.
    self.text = text.utf8.count > 1024 ? text.composed : text
    self.isOneItem = isOneItem
  }

  func moved(to column: Column, text: String? = nil) -> Cell {
    Cell(column: column, heading: heading, text: text ?? self.text, isOneItem: isOneItem)
  }
}

/// What holds for every entry of a file.
struct Style {
  var stated: FieldSet = []
  /// The file is shelfie's own, so its values are clean and are taken as they stand.
  var isVerbatim: Bool = false
  /// The row is from an export for others, in a format that has no column to say so.
  var isForOthers: Bool = false
  /// No known service wrote the file, so it follows its owner's habits.
  var isHomemade: Bool = false
  /// What its reviews and blurbs are written in.
  var prose: TextMarkup = .html
  /// Its titles, names and notes are HTML too, as in data that was taken from web pages.
  var isAllHTML: Bool = true
  /// What the name of its sheet says of a row that has no status of its own.
  var listStatus: Status?
  /// How its list writes names, once that is known.
  var names: NameSurvey = NameSurvey()
}
