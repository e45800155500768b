/// What one source says about one book. Text is NFC and trimmed, and what is not known is nil or empty.
package struct Record: Hashable, Sendable {
  /// A column that no field takes, kept so that nothing is lost.
  package struct Extra: Hashable, Sendable {
    package var name: String
    package var value: String

    package init(name: String, value: String) {
      self.name = name
      self.value = value
    }
  }

  /// A cell whose meaning depends on the rest of its column, as a 4 may be out of five or out of ten.
  package struct WrittenCell: Hashable, Sendable {
    package var field: Field
    package var text: String
    /// False if the reader said how to read it.
    package var isGuess: Bool

    package init(_ field: Field, text: String, isGuess: Bool) {
      self.field = field
      self.text = text
      self.isGuess = isGuess
    }
  }

  /// A row as it is read by the rules for titles and names that never change.
  ///
  /// Keys hash this, so a row keeps its record when a later shelfie reads it better.
  package struct KeyText: Hashable, Sendable {
    package var isbn: ISBN?
    package var title: String?
    /// The first contributor's name, or else their Open Library id. Empty if there is neither.
    package var author: String
    package var seriesNumber: String?

    package init(of record: borrowing Record) {
      isbn = record.edition.isbn
      title = record.title
      author = Self.nameOrID(of: record.contributors.first)
      seriesNumber = record.series.first?.number
    }

    private static func nameOrID(of contributor: Contributor?) -> String {
      guard let contributor else { return "" }
      guard contributor.name.isEmpty else { return contributor.name }
      return contributor.openLibraryID ?? ""
    }
  }

  /// The source's own id, never a row number.
  package var ownID: String?
  /// The fields that the source has a column for. Left empty, these are cleared; any other is merely unknown.
  package var stated: FieldSet = []

  /// With its subtitle, without a series suffix.
  package var title: String?
  package var contributors: [Contributor] = []
  /// When the work first appeared; negative before the common era.
  package var year: Int?
  package var series: [SeriesPlace] = []
  package var edition: Edition = Edition()
  /// For sources that describe several editions at once.
  package var otherEditions: [Edition] = []
  package var identifiers: [Identifier] = []

  package var status: Status?
  package var rating: Rating?
  /// With the spoiler tags that `Review` describes.
  package var review: String?
  /// Only while a row of shelfie's own export is read: it then takes the place of `review`.
  package var markedReview: String?
  package var notes: String?
  package var favorite: Bool = false
  package var added: PartialDate?
  package var acquired: PartialDate?
  /// Nil rather than zero.
  package var readCount: Int?
  package var readings: [Reading] = []
  /// The ends of the readings that were given up. If there are none, an abandoned book's last reading was given up.
  package var abandonedReadings: [Reading] = []
  package var tags: [String] = []
  /// Genres that the file states outright.
  package var genres: [String] = []
  /// Whether its genre is a guess, from shelfie's own export. It is used only until this catalog derives genres itself.
  package var isGenreGuessed: Bool = false
  /// Library subjects and other readers' shelves, the most informative first.
  package var subjects: [String] = []
  package var lists: [ListPlace] = []

  package var description: String?
  package var coverURL: String?
  /// An image's path as the file spells it. It is not stored: importing turns it into `coverFile`.
  package var coverPath: String?
  /// An image's name in the catalog's cover store.
  package var coverFile: String?
  /// A URL or a path.
  package var pdf: String?
  package var averageRating: Rating?
  /// The day on which a device has it as read, without having seen it being read to its end.
  package var ticked: PartialDate?
  /// When the reader last changed the row, if the source records that.
  package var modified: PartialDate?
  /// Tags given to the import rather than found in the file. A later import does not withdraw them.
  package var importTags: [String] = []
  package var extras: [Extra] = []
  package var otherReviews: [String] = []
  package var otherNotes: [String] = []
  package var highlights: [Highlight] = []
  /// All the time spent on it, if the source gives a total. Any `readingDays` are a part of that.
  package var minutesRead: Int?
  /// An audiobook's length.
  package var lengthMinutes: Int?
  /// Oldest first.
  package var readingDays: [ReadingDay] = []
  package var isPrivate: Bool = false
  /// For a row of shelfie's own export, those of its tags that were private in the catalog that it came from.
  package var privateTags: [String] = []
  /// Whether the row is from an export for others, in which a field may be empty only because it was left out.
  package var isForOthers: Bool = false
  package var writtenCells: [WrittenCell] = []
  /// Nil where the record's own values are the same. It is not stored.
  package var keyText: KeyText?
  /// For a row of shelfie's own export, the records that its book had. They are not stored.
  package var exportedFrom: [RecordKey] = []

  package init() {}

  /// `identifiers`, and the ISBN of each edition.
  package var allIdentifiers: [Identifier] {
    let isbns = ([edition] + otherEditions).compactMap(\.isbn)
    return identifiers + isbns.map { Identifier(.isbn, $0.description) }
  }

  /// Whether an export for others may have left out the value of this field.
  package func withholds(_ field: Field) -> Bool {
    isForOthers && field.row.sharing != .open && self[field] == nil
  }

  /// The newest of the dates on which the reader did something with the book.
  package var latestActivity: PartialDate? {
    var latest: PartialDate?
    func consider(_ date: PartialDate?) {
      guard let date else { return }
      if let latest, latest >= date { return }
      latest = date
    }

    consider(added)
    consider(acquired)
    consider(modified)
    for reading in readings {
      consider(reading.started)
      consider(reading.finished)
    }
    return latest
  }
}
