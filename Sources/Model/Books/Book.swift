/// A work as the catalog shows it: its records and the reader's edits, resolved to one value a field.
package struct Book: Hashable, Sendable {
  package var id: Int
  /// Nil while the book is known only by an identifier.
  package var title: String?
  /// Authors first, then those with a role.
  package var contributors: [Contributor] = []
  package var year: Int?
  package var series: [SeriesPlace] = []
  package var status: Status?
  package var rating: Rating?
  /// Plain text, spoilers included.
  package var review: String?
  /// The review with the spoiler tags that `Review` describes. Nil for a review without spoilers.
  package var markedReview: String?
  package var notes: String?
  package var favorite: Bool = false
  package var added: PartialDate?
  package var acquired: PartialDate?
  package var readCount: Int = 0
  /// Oldest first.
  package var readings: [Reading] = []
  /// Those of `readings` whose end is the day on which the reader gave up.
  package var abandonedReadings: [Reading] = []
  package var tags: [String] = []
  /// Best supported first.
  package var genres: [String] = []
  /// Whether its one genre is a guess, with no evidence about the book itself.
  package var isGenreGuessed: Bool = false
  package var subjects: [String] = []
  package var lists: [ListPlace] = []
  package var description: String?
  /// The absolute path of the stored image.
  package var cover: String?
  /// Where a source said that a cover can be fetched.
  package var coverURL: String?
  package var pdf: String?
  package var averageRating: Rating?
  package var editions: [Edition] = []
  package var identifiers: [Identifier] = []
  package var sources: [RecordKey] = []
  /// The reader's own columns, each heading once.
  package var extras: [Record.Extra] = []
  /// The reviews and notes of a merged book's other records. The reviews have their spoiler tags.
  package var otherReviews: [String] = []
  package var otherNotes: [String] = []
  /// In the order of the book, as far as that is known.
  package var highlights: [Highlight] = []
  /// The time that devices have measured, whether or not they say on which days.
  package var minutesRead: Int?
  /// An audiobook's length.
  package var lengthMinutes: Int?
  /// Oldest first.
  package var readingDays: [ReadingDay] = []
  /// True if the book has a private tag, the reader marked it, or one of its sources says so.
  package var isPrivate: Bool = false
  /// Those of `tags` that are private.
  package var privateTags: [String] = []
  /// Whether this is a copy for others, in which a field may be empty only because it was left out.
  package var isForOthers: Bool = false

  package init(id: Int, title: String? = nil) {
    self.id = id
    self.title = title
  }

  /// The contributors with no role; for a book that has only editors or the like, all of them.
  package var authors: [String] {
    var authors: [String] = []
    for contributor in contributors where contributor.role == nil {
      authors.append(contributor.name)
    }
    return authors.isEmpty ? contributors.map(\.name) : authors
  }

  /// Its genres, unless they are a guess. An output that has no way to say "a guess" uses these.
  package var knownGenres: [String] { isGenreGuessed ? [] : genres }

  /// Of the first edition that has one.
  package var isbn: ISBN? { editions.lazy.compactMap(\.isbn).first }
  package var pages: Int? { editions.lazy.compactMap(\.pages).first }

  /// The title, or an identifier in its place.
  package var displayTitle: String {
    if let title { return title }
    if let isbn { return "Untitled (ISBN \(isbn))" }
    if let identifier = identifiers.first { return "Untitled (\(identifier.value))" }
    return "Untitled"
  }

  /// From 1; nil if the book is not on that list.
  package func position(onList name: String) -> Int? {
    lists.first { $0.name.caseFolded == name.caseFolded }?.rank
  }

  /// One of the reader's own columns, in upper or lower case.
  package func extra(named name: String) -> Record.Extra? {
    extras.first { $0.name.caseFolded == name.caseFolded }
  }

  /// The one definition of a finished reading. The catalog stores its answer, so every count in SQL agrees.
  package func hasFinished(_ reading: Reading) -> Bool {
    reading.finished != nil && !abandonedReadings.contains(reading)
  }

  package var lastRead: PartialDate? { readings.lazy.filter(hasFinished).compactMap(\.finished).max() }
}
