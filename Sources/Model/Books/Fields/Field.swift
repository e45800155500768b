/// A part of a record. The numbers, and the names of those that can be edited, are stored, so they never change.
package enum Field: UInt8, CaseIterable, Comparable, Sendable, Codable {
  case title = 1
  case contributors = 2
  case year = 3
  case series = 4
  case isbn = 5
  case publisher = 6
  case editionYear = 7
  case pages = 8
  case language = 9
  case format = 10
  case otherEditions = 11
  case identifiers = 12
  case status = 13
  case rating = 14
  case review = 15
  case notes = 16
  case favorite = 17
  case added = 18
  case acquired = 19
  case readCount = 20
  case readings = 21
  case tags = 22
  case genres = 23
  case subjects = 24
  case lists = 25
  case description = 26
  case coverURL = 27
  case coverFile = 28
  case pdf = 29
  case averageRating = 30
  case modified = 31
  case importTags = 32
  case extras = 33
  case writtenCells = 34
  case markedReview = 35
  case abandonedReadings = 36
  case otherReviews = 37
  case otherNotes = 38
  case isGenreGuessed = 39
  case isPrivate = 40
  case privateTags = 41
  case isForOthers = 42
  case highlights = 43
  case minutesRead = 44
  case lengthMinutes = 45
  case readingDays = 46
  case ticked = 47
}

extension Field {
  private typealias InBook = FieldRow.InBook
  private typealias InEdition = FieldRow.InEdition

  /// The table of fields. Storage, resolving, `show`, `explain`, edits and the exports all follow it.
  ///
  /// Each row starts with the field's key, its property in `Record`, and what others may see of it.
  func describe() -> FieldRow {
    switch self {
    case .title:
      FieldRow(
        "title", \.title, .open,
        book: InBook(\.title, .ranked, in: .books),
        option: "title")
    case .contributors:
      FieldRow(
        "contributors", \.contributors, .open, name: "authors",
        book: InBook(\.contributors, .people),
        option: "author")
    case .year:
      FieldRow(
        "year", \.year, .open,
        book: InBook(\.year, .ranked, in: .books),
        look: .line("Year"),
        option: "year")
    case .series:
      FieldRow(
        "series", \.series, .open,
        book: InBook(\.series, .ranked),
        look: .lines("Series"),
        option: "series")
    case .isbn:
      FieldRow(
        "isbn13", \.edition.isbn, .open, name: "isbn",
        edition: InEdition(\.isbn, key: "isbn13"),
        option: "isbn")
    case .publisher:
      FieldRow(
        "publisher", \.edition.publisher, .open,
        edition: InEdition(\.publisher, key: "publisher"),
        option: "publisher")
    case .editionYear:
      FieldRow(
        "edition_year", \.edition.year, .open,
        edition: InEdition(\.year, key: "year"),
        option: "edition-year")
    case .pages:
      FieldRow(
        "pages", \.edition.pages, .open,
        edition: InEdition(\.pages, key: "pages"),
        option: "pages")
    case .language:
      FieldRow(
        "language", \.edition.language, .open,
        edition: InEdition(\.language, key: "language"),
        option: "language")
    case .format:
      FieldRow(
        "format", \.edition.format, .open,
        edition: InEdition(\.format, key: "format"),
        option: "binding")
    case .otherEditions:
      FieldRow("other_editions", \.otherEditions, .open, name: "editions")
    case .identifiers:
      FieldRow(
        "identifiers", \.identifiers, .open,
        book: InBook(\.identifiers, .identifiers),
        option: "id")
    case .status:
      FieldRow(
        "status", \.status, .open,
        book: InBook(\.status, .latest, in: .books),
        look: .line("Status"),
        option: "status")
    case .rating:
      FieldRow(
        "rating", \.rating, .open,
        book: InBook(\.rating, .latest, in: .books),
        look: .line("Rating"),
        option: "rating")
    case .review:
      FieldRow(
        "review", \.review, .open,
        book: InBook(\.review, .review, in: .texts),
        look: .paragraph("Review"),
        option: "review")
    case .notes:
      FieldRow(
        "notes", \.notes, .personal,
        book: InBook(\.notes, .latest, in: .texts),
        look: .paragraph("Notes"),
        option: "notes")
    case .favorite:
      FieldRow(
        "favorite", \.favorite, .open,
        book: InBook(\.favorite, .latest, in: .books),
        look: .line("Favourite"),
        option: "favorite")
    case .added:
      FieldRow(
        "added", \.added, .open,
        book: InBook(\.added, .earliest, in: .books),
        look: .line("Added"),
        option: "added",
        headings:
          "date added, added date, added on, added at, created at, entry date, hinzugefügt, date d'ajout, ajouté le")
    case .acquired:
      FieldRow(
        "acquired", \.acquired, .open,
        book: InBook(\.acquired, .earliest, in: .books),
        look: .line("Acquired"),
        option: "acquired",
        headings: """
          date acquired, acquired date, acquired on, acquisition date, purchased, purchase date, date purchased, bought
          date bought, bought on, purchased on, original purchase date, kaufdatum, gekauft am, date d'achat, fecha de compra
          """)
    case .readCount:
      FieldRow(
        "read_count", \.readCount, .open,
        book: InBook(\.readCount, .readCount, in: .books),
        look: .line("Read"),
        option: "read-count",
        headings: "times read")
    case .readings:
      FieldRow(
        "readings", \.readings, .open,
        book: InBook(\.readings, .readings),
        look: .lines("Readings"))
    case .tags:
      FieldRow(
        "tags", \.tags, .open,
        book: InBook(\.tags, .tags),
        look: .line("Tags"))
    case .genres:
      FieldRow(
        "genres", \.genres, .open,
        book: InBook(\.genres, .ranked),
        look: .line("Genres"),
        option: "genre",
        headings: "genre, género, géneros, genere, gattung, жанр")
    case .subjects:
      FieldRow(
        "subjects", \.subjects, .open,
        book: InBook(\.subjects, .subjects),
        option: "subjects")
    case .lists:
      FieldRow(
        "lists", \.lists, .open,
        book: InBook(\.lists, .lists),
        look: .line("Lists"))
    case .description:
      FieldRow(
        "description", \.description, .open,
        book: InBook(\.description, .ranked, in: .texts),
        look: .paragraph("Synopsis"),
        option: "description")
    case .coverURL:
      FieldRow(
        "cover_url", \.coverURL, .address, name: "cover URL",
        book: InBook(\.coverURL, .ranked, in: .texts),
        option: "cover-url")
    case .coverFile:
      FieldRow(
        "cover", \.coverFile, .file,
        book: InBook(\.cover, .cover, in: .books),
        look: .line("Cover"),
        option: "cover")
    case .pdf:
      FieldRow(
        "pdf", \.pdf, .address,
        book: InBook(\.pdf, .ranked, in: .texts),
        look: .line("PDF"),
        option: "pdf",
        headings: "pdf url, pdf link, pdf path")
    case .averageRating:
      FieldRow(
        "average_rating", \.averageRating, .open,
        book: InBook(\.averageRating, .ranked, in: .books),
        look: .line("Average"),
        option: "average-rating")
    case .modified:
      FieldRow("modified", \.modified, .open)
    case .ticked:
      FieldRow("ticked", \.ticked, .open, name: "date read")
    case .importTags:
      FieldRow("import_tags", \.importTags, .open, name: "tags")
    case .extras:
      FieldRow(
        "extras", \.extras, .personal,
        book: InBook(\.extras, .extras),
        look: .lines("Extras"))
    case .writtenCells:
      FieldRow("written_cells", \.writtenCells, .open)
    case .markedReview:
      FieldRow(
        "review_with_spoilers", \.markedReview, .open,
        book: InBook(\.markedReview, .review, in: .texts))
    case .abandonedReadings:
      FieldRow(
        "abandoned_readings", \.abandonedReadings, .open,
        book: InBook(\.abandonedReadings, .abandonedReadings))
    case .otherReviews:
      FieldRow(
        "other_reviews", \.otherReviews, .personal,
        book: InBook(\.otherReviews, .otherTexts))
    case .isGenreGuessed:
      FieldRow(
        "genres_guessed", \.isGenreGuessed, .open,
        book: InBook(\.isGenreGuessed, .latest, in: .books))
    case .otherNotes:
      FieldRow(
        "other_notes", \.otherNotes, .personal,
        book: InBook(\.otherNotes, .otherTexts))
    case .isPrivate:
      FieldRow(
        "private", \.isPrivate, .open,
        book: InBook(\.isPrivate, .privacy, in: .books),
        look: .line("Private"),
        option: "private")
    case .privateTags:
      FieldRow(
        "private_tags", \.privateTags, .open,
        book: InBook(\.privateTags, .filledWhenRead))
    case .isForOthers:
      FieldRow(
        "for_others", \.isForOthers, .open,
        book: InBook(\.isForOthers, .filledWhenRead))
    case .highlights:
      FieldRow(
        "highlights", \.highlights, .highlights,
        book: InBook(\.highlights, .highlights))
    case .minutesRead:
      FieldRow(
        "minutes_read", \.minutesRead, .open,
        book: InBook(\.minutesRead, .minutesRead, in: .books),
        look: .line("Time read"))
    case .lengthMinutes:
      FieldRow(
        "length_minutes", \.lengthMinutes, .open,
        book: InBook(\.lengthMinutes, .ranked, in: .books),
        look: .line("Length"),
        option: "length",
        headings: """
          length in minutes, runtime minutes, runtime in minutes, duration minutes, duration in minutes, audio minutes
          """)
    case .readingDays:
      FieldRow(
        "reading_days", \.readingDays, .open,
        book: InBook(\.readingDays, .readingDays))
    }
  }
}
