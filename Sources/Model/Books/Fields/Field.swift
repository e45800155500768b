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

  /// The table of fields. Storage, resolving, `show`, `explain`, edits and the exports all follow it.
  func describe() -> FieldRow {
    switch self {
    case .title: FieldRow("title", \.title, .open).inBook(\.title, .ranked, .books).editable("title")
    case .contributors:
      FieldRow("contributors", \.contributors, .open, name: "authors").inBook(\.contributors, .people).editable(
        "author")
    case .year: FieldRow("year", \.year, .open).inBook(\.year, .ranked, .books).shown(.line("Year")).editable("year")
    case .series:
      FieldRow("series", \.series, .open).inBook(\.series, .ranked).shown(.lines("Series")).editable("series")
    case .isbn: FieldRow("isbn13", \.edition.isbn, .open, name: "isbn").inEdition(\.isbn).editable("isbn")
    case .publisher: FieldRow("publisher", \.edition.publisher, .open).inEdition(\.publisher)
    case .editionYear: FieldRow("edition_year", \.edition.year, .open).inEdition(\.year, key: "year")
    case .pages: FieldRow("pages", \.edition.pages, .open).inEdition(\.pages).editable("pages")
    case .language: FieldRow("language", \.edition.language, .open).inEdition(\.language)
    case .format: FieldRow("format", \.edition.format, .open).inEdition(\.format).editable("binding")
    case .otherEditions: FieldRow("other_editions", \.otherEditions, .open, name: "editions")
    case .identifiers: FieldRow("identifiers", \.identifiers, .open).inBook(\.identifiers, .identifiers).editable("id")
    case .status:
      FieldRow("status", \.status, .open).inBook(\.status, .latest, .books).shown(.line("Status")).editable("status")
    case .rating:
      FieldRow("rating", \.rating, .open).inBook(\.rating, .latest, .books).shown(.line("Rating")).editable("rating")
    case .review:
      FieldRow("review", \.review, .open).inBook(\.review, .review, .texts).shown(.paragraph("Review")).editable(
        "review")
    case .notes:
      FieldRow("notes", \.notes, .personal).inBook(\.notes, .latest, .texts).shown(.paragraph("Notes")).editable(
        "notes")
    case .favorite:
      FieldRow("favorite", \.favorite, .open).inBook(\.favorite, .latest, .books).shown(.line("Favourite"))
        .editable("favorite")
    case .added:
      FieldRow("added", \.added, .open).inBook(\.added, .earliest, .books).shown(.line("Added")).editable("added")
        .headed(
          "date added, added date, added on, added at, created at, entry date, hinzugefügt, date d'ajout, ajouté le")
    case .acquired:
      FieldRow("acquired", \.acquired, .open).inBook(\.acquired, .earliest, .books).shown(.line("Acquired"))
        .editable("acquired").headed(
          """
          date acquired, acquired date, acquired on, acquisition date, purchased, purchase date, date purchased, bought
          date bought, bought on, purchased on, original purchase date, kaufdatum, gekauft am, date d'achat, fecha de compra
          """)
    case .readCount:
      FieldRow("read_count", \.readCount, .open).inBook(\.readCount, .readCount, .books).shown(.line("Read"))
        .editable("read-count").headed("times read")
    case .readings: FieldRow("readings", \.readings, .open).inBook(\.readings, .readings).shown(.lines("Readings"))
    case .tags: FieldRow("tags", \.tags, .open).inBook(\.tags, .tags).shown(.line("Tags"))
    case .genres:
      FieldRow("genres", \.genres, .open).inBook(\.genres, .ranked).shown(.line("Genres")).editable("genre")
        .headed("genre, género, géneros, genere, gattung, жанр")
    case .subjects: FieldRow("subjects", \.subjects, .open).inBook(\.subjects, .subjects)
    case .lists: FieldRow("lists", \.lists, .open).inBook(\.lists, .lists).shown(.line("Lists"))
    case .description:
      FieldRow("description", \.description, .open).inBook(\.description, .ranked, .texts).shown(.paragraph("Synopsis"))
        .editable("description")
    case .coverURL: FieldRow("cover_url", \.coverURL, .address, name: "cover URL").inBook(\.coverURL, .ranked, .texts)
    case .coverFile:
      FieldRow("cover", \.coverFile, .file).inBook(\.cover, .cover, .books).shown(.line("Cover")).editable("cover")
    case .pdf:
      FieldRow("pdf", \.pdf, .address).inBook(\.pdf, .ranked, .texts).shown(.line("PDF")).editable("pdf")
        .headed("pdf url, pdf link, pdf path")
    case .averageRating:
      FieldRow("average_rating", \.averageRating, .open).inBook(\.averageRating, .ranked, .books).shown(
        .line("Average"))
    case .modified: FieldRow("modified", \.modified, .open)
    case .importTags: FieldRow("import_tags", \.importTags, .open, name: "tags")
    case .extras: FieldRow("extras", \.extras, .personal).inBook(\.extras, .extras).shown(.lines("Extras"))
    case .writtenCells: FieldRow("written_cells", \.writtenCells, .open)
    case .markedReview: FieldRow("review_with_spoilers", \.markedReview, .open).inBook(\.markedReview, .review, .texts)
    case .abandonedReadings:
      FieldRow("abandoned_readings", \.abandonedReadings, .open).inBook(\.abandonedReadings, .abandonedReadings)
    case .otherReviews: FieldRow("other_reviews", \.otherReviews, .personal).inBook(\.otherReviews, .otherTexts)
    case .isGenreGuessed: FieldRow("genres_guessed", \.isGenreGuessed, .open).inBook(\.isGenreGuessed, .latest, .books)
    case .otherNotes: FieldRow("other_notes", \.otherNotes, .personal).inBook(\.otherNotes, .otherTexts)
    case .isPrivate:
      FieldRow("private", \.isPrivate, .open).inBook(\.isPrivate, .privacy, .books).shown(.line("Private"))
        .editable("private")
    case .privateTags: FieldRow("private_tags", \.privateTags, .open).inBook(\.privateTags, .filledWhenRead)
    case .isForOthers: FieldRow("for_others", \.isForOthers, .open).inBook(\.isForOthers, .filledWhenRead)
    }
  }
}
