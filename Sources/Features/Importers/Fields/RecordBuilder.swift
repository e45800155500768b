import Books

/// Makes a record from cells that arrive in the order of `Column`.
///
///     var builder = RecordBuilder()
///     builder.add(.title, "Emma", from: "Title")
///     builder.add(.pages, "many", from: "Pages")
///     let outcome = builder.finish()
///
/// A value that no field can take goes to the record's extras. So this is a book with the title "Emma" and the extra
/// "Pages: many", and `problems` has a warning about the pages.
struct RecordBuilder {
  /// What became of the entry.
  enum Outcome {
    case book
    case rejected(String)
    /// Left out on purpose; `problems` says why.
    case skipped
  }

  /// Something to warn of once for the whole file, rather than for each row.
  enum Advice {
    case doubtfulNames(Cell, readAs: [Contributor])
    case seemsHTML(Cell)
  }

  var record: Record = Record()
  /// Warnings about this entry.
  var problems: [String] = []
  var advice: [Advice] = []
  /// The names of authors and the redirects that an entry of Open Library gives.
  var references: [Reference] = []
  var outcome: Outcome = .book

  /// What is wrong with a cell of ISBNs. It matters only if no other cell gives an ISBN.
  var isbnProblem: String?
  /// Set while the only contributor is a first name that waits for its surname.
  var givenName: String?
  /// The book is on a shelf, so its status counts as stated. That is noted only at the end, so that a date finished can
  /// still make the book "read" if none of its shelves is a status.
  var hasShelves: Bool = false
  /// The series' cell said yes or no, so a number beside it is no volume of the title.
  var hasSeriesAnswer: Bool = false
  /// A cell said that the book is not finished, or is paused, so a date beside it is when the reader stopped.
  var isUnfinished: Bool = false
  /// How many cells held dates finished. Two of them may be about the same reading.
  var finishCellCount: Int = 0
  /// A cell answered "No" or "Unread", which is also true of a book that has been begun.
  var isSaidUnread: Bool = false
  /// The days of a log of sittings.
  var sittings: [Sitting] = []
  /// The cell of a start that is later than every finish.
  var lateStart: Cell?
  /// What has become of the cell that is being added.
  var cellUse: CellUse = .blank

  let style: Style
  /// Whether names and series are read by the *frozen rules*, which never change, since the keys of imported rows are
  /// made with them. Only the second builder that `keepKeyText` makes uses them.
  let usesFrozenRules: Bool

  var isVerbatim: Bool { style.isVerbatim }
  var isHomemade: Bool { style.isHomemade }

  init(style: Style = Style(), usesFrozenRules: Bool = false) {
    record.stated = style.stated
    record.isForOthers = style.isForOthers
    record.isPrivate = style.isPrivate
    self.style = style
    self.usesFrozenRules = usesFrozenRules
  }

  // MARK: Adding cells

  /// For formats whose entries each have their own parts. Nil is unknown, and empty text clears the field.
  mutating func add(_ column: Column, _ text: String?, from heading: String, isOneItem: Bool = false) {
    guard let text = text?.stripped else { return }
    record.stated.formUnion(column.fields)
    if !text.isEmpty {
      add(Cell(column: column, heading: heading, text: text, isOneItem: isOneItem))
    }
  }

  /// Adds a cell, and says what became of it.
  mutating func use(_ cell: Cell) -> CellUse {
    let peopleBefore = record.contributors.count
    cellUse = cell.column.lacksField ? .noField : .field(cell.column)
    add(cell)

    // These say more than their field holds, so they are among the extras too.
    switch cell.column {
    case .imprint, .privacy, .plain(.isPrivate): return .field(cell.column)
    default: return record.contributors.count > peopleBefore ? .field(cell.column) : cellUse
    }
  }

  mutating func add(_ cell: Cell) {
    if isHomemade, cell.text.isPlaceholder, Self.isBlank(placeholder: cell) {
      cellUse = .blank
      return
    }

    switch cell.column {
    case .ownID, .fallbackID: addOwnID(cell)

    case .title, .fallbackTitle: addTitle(cell)
    case .subtitle: addSubtitle(cell)
    case .series: addSeries(cell)
    case .seriesNumber, .seriesIndex: addSeriesNumber(cell)

    case .author, .authors, .listedAuthors, .listedContributors, .cataloguedAuthor, .role, .cataloguedContributors,
      .roles, .fallbackAuthors, .givenName, .familyName, .translators, .illustrators, .editors, .narrators,
      .photographers,
      .contributors:
      addPeople(cell)

    case .year: addYear(cell)
    case .editionYear: addEditionYear(cell)
    case .publisher: addPublisher(cell)
    case .imprint: addImprint(cell)
    case .pages: addPages(cell)
    case .language: addLanguage(cell)
    case .format: addFormat(cell)
    case .otherEditions: addOtherEditions(cell)

    case .isbn13, .isbn, .isbnOrID, .isbnAsKey: addISBNs(cell)
    case .asin: addIdentifier(cell, as: .asin)
    case .goodreadsID: addIdentifier(cell, as: .goodreads)
    case .goodreadsWorkID: addIdentifier(cell, as: .goodreadsWork)
    case .openLibraryID: addIdentifier(cell, as: .openLibrary)
    case .libraryThingWorkID: addIdentifier(cell, as: .libraryThingWork)
    case .googleID: addIdentifier(cell, as: .google)
    case .lccn: addIdentifier(cell, as: .lccn)
    case .oclc: addIdentifier(cell, as: .oclc)
    case .identifiers: addIdentifierList(cell)

    case .statusCode: addStatusCode(cell)
    case .status: addStatus(cell)
    case .statusTick: addStatusTick(cell)
    case .isRead: addReadMark(cell)
    case .shelves: addShelves(cell)
    case .rankedShelves: addRankedShelves(cell)
    case .tags: addTags(cell)
    case .isWished: addWish(cell)
    case .isFavorite: add(cell, to: .favorite)
    case .lists: addLists(cell)

    case .rating, .ratingOutOfFive, .ratingOutOfTen: addRating(cell)
    case .averageRating: addAverageRating(cell)
    case .ratingOrNote: addRatingOrNote(cell)
    case .reviewTitle, .review: addReview(cell)
    case .isSpoiler: addSpoilerMark(cell)
    case .notes: addNotes(cell)
    case .description: addDescription(cell)

    case .readings, .finished, .abandoned, .started, .lastFinished, .modified: addDates(cell)
    case .sitting, .finishingSitting: addSitting(cell)

    case .plain(let field): add(cell, to: field)
    case .length: addLength(cell, secondsInUnit: nil)
    case .lengthInHours: addLength(cell, secondsInUnit: 3600)
    case .lengthInSeconds: addLength(cell, secondsInUnit: 1)
    case .subjects: record.subjects += items(in: cell, between: ";|")
    case .cover: addCover(cell)
    case .isDeleted: skipIfDeleted(cell)
    case .itemType: skipUnlessBook(cell)
    case .privacy(let column): addPrivacy(cell, in: column)
    case .sources: addExportSources(cell)
    case .service(let column): add(cell, in: column)

    case .mayBeFinished, .mayBeStarted, .date, .month, .day, .listYear: keepAsExtra(cell)
    case .kept: keepUnlessZero(cell)
    case .unknown: addUnknown(cell)
    case .partOfDate, .ignored: break
    }
  }

  /// Whether a placeholder such as "-" or "n/a" stands for an empty cell, rather than being the cell's value.
  private static func isBlank(placeholder cell: Cell) -> Bool {
    switch cell.column {
    // A title may be "?".
    case .ownID, .fallbackID, .title, .fallbackTitle: false
    // "None" may be all that the reader has to say, but a dash or "n/a" is a blank.
    case .reviewTitle, .review, .isSpoiler, .notes, .description: isDash(placeholder: cell.text) || cell.text.has("/")
    case .kept, .unknown: isDash(placeholder: cell.text)
    default: true
    }
  }

  private static func isDash(placeholder text: String) -> Bool { text.folded.isEmpty && text != "?" }

  // MARK: What the readers of cells share

  mutating func keepAsExtra(_ cell: Cell) {
    cellUse = .noField
    record.extras.append(Record.Extra(name: cell.heading, value: cell.text.composed))
  }

  /// Keeps a value that cannot be read among the extras, with a warning. Its field is then unknown, rather than cleared.
  mutating func keepUnreadable(_ cell: Cell, expected: String) {
    guard !cell.text.meansNothing else {
      cellUse = .blank
      return
    }
    keepAsExtra(cell)
    record.stated.subtract(cell.column.fields)
    problems.append("\(cell.heading) \(cell.text.quotedForMessage) is not \(expected); it is kept among the extras")
  }

  /// The value for a field that two cells may feed. The first stays, and a different one is kept among the extras.
  mutating func preferFirst<Value: Equatable>(_ present: Value?, or new: Value?, from cell: Cell) -> Value? {
    if let present, let new, present != new {
      keepAsExtra(cell)
    }
    return present ?? new
  }

  /// The text cleaned for a field of one line.
  func cleanLine(_ text: String) -> String {
    if isVerbatim { return text.composed }
    if text.isPlainLine { return text }
    guard style.isAllHTML else { return (isHomemade ? HTML.decodingEntities(in: text) : text).tidied }
    return Review(marked: HTML.text(of: text)).plain.tidied
  }

  /// The items of a cell that holds a list. shelfie's own lists have semicolons, whatever the `marks`.
  func items(in cell: Cell, between marks: StaticString) -> [String] {
    if cell.isOneItem {
      let item = cleanLine(cell.text)
      if cell.column == .plain(.genres), let names = CountedNames.names(in: item, of: cell.column) { return names }
      return item.isEmpty ? [] : [item]
    }
    if isVerbatim { return cell.text.pieces(between: ";").map(\.unescaped.composed) }

    // Entities end in a semicolon, so they are read before the text is split.
    let text = cleanLine(cell.text)
    if let names = CountedNames.names(in: text, of: cell.column) { return names }
    return text.bracketedItems ?? text.pieces(between: marks).map(\.unescaped)
  }

  static func nilIfEmpty(_ text: String) -> String? { text.isEmpty ? nil : text }
}
