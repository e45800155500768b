import Books
import JSON

extension Field {
  /// The fields for which no other source has a column that means the same.
  static let onlyInOwnExports: [Field] = [
    .isGenreGuessed, .extras, .markedReview, .abandonedReadings, .otherReviews, .otherNotes, .privateTags,
    .isForOthers, .highlights, .minutesRead, .readingDays,
  ]
}

extension RecordBuilder {
  /// The members of an exported book that feed a column as they are.
  private static let shelfieMembers: [(column: Column, key: String)] = {
    let listed: [(column: Column, key: String)] = [
      (.ownID, "id"), (.title, "title"), (.year, "year"), (.status, "status"), (.tags, "tags"),
      (.isFavorite, "favorite"), (.rating, "rating"), (.averageRating, "average_rating"), (.review, "review"),
      (.notes, "notes"), (.description, "description"), (.subjects, "subjects"), (.cover, "cover"),
      (.cover, "cover_url"), (.plain(.isGenreGuessed), "genres_guessed"),
      (.plain(.markedReview), "review_with_spoilers"), (.plain(.otherReviews), "other_reviews"),
      (.plain(.otherNotes), "other_notes"), (.privacy(.asksIfPrivate), "private"),
      (.plain(.privateTags), "private_tags"), (.plain(.isForOthers), "for_others"),
      (.plain(.minutesRead), "minutes_read"),
    ]
    let plainFields = Field.allCases.filter { $0.row.headings != nil }
    return listed + plainFields.map { (column: .plain($0), key: $0.row.key) }
  }()

  /// Reads one book of shelfie's own export, and takes every value verbatim.
  init(shelfie book: JSONValue) {
    // These fields are read from arrays of objects, and are stated even if the book has none.
    let structuredFields: [Field] = [
      .contributors, .series, .isbn, .publisher, .editionYear, .pages, .language, .format, .otherEditions, .identifiers,
      .readings, .lists,
    ]
    self.init(style: Style(stated: FieldSet(fields: structuredFields), isVerbatim: true))

    for (column, key) in Self.shelfieMembers where book.has(key) {
      record.stated.formUnion(column.fields)
      add(column, key, of: book)
    }

    record.contributors = book["contributors", or: "authors"].elements.compactMap(OwnExport.contributor)
    record.series = book["series"].elements.compactMap(OwnExport.seriesPlace)
    record.identifiers = book["identifiers"].elements.compactMap(OwnExport.identifier)
    record.exportedFrom = book["sources"].elements.compactMap(OwnExport.recordKey)

    if book.has("extras") {
      record.stated.formUnion(FieldSet(fields: [.extras, .abandonedReadings]))
    }
    record.extras = book["extras"].members.compactMap(OwnExport.extra)

    let editions = book["editions"].elements.map(OwnExport.edition)
    record.edition = editions.first ?? Edition()
    record.otherEditions = editions.dropFirst().filter { !$0.isEmpty }

    for range in OwnExport.readingRanges(book["readings"]) {
      add(.readings, range, from: "readings")
    }
    let abandonedRanges = OwnExport.readingRanges(book["abandoned_readings"])
    record.abandonedReadings = abandonedRanges.compactMap { DateSpan($0)?.reading(in: nil) }

    record.highlights = book["highlights"].elements.compactMap(OwnExport.highlight)
    record.readingDays = book["reading_days"].elements.compactMap(OwnExport.readingDay)
    record.lists = book["list_positions", or: "lists"].elements.compactMap(OwnExport.listPlace)
  }
}

/// Reads the objects within a book of shelfie's own export. An object that lacks what names it gives nil.
private enum OwnExport {
  /// A person is a bare name, or an object with a name and a role.
  static func contributor(_ person: JSONValue) -> Contributor? {
    guard let name = person.cleanText ?? person["name"].cleanText else { return nil }
    return Contributor(name: name, role: person["role"].cleanText)
  }

  static func seriesPlace(_ place: JSONValue) -> SeriesPlace? {
    guard let name = place["name"].cleanText else { return nil }
    return SeriesPlace(name: name, number: place["number"].cleanText)
  }

  static func identifier(_ identifier: JSONValue) -> Identifier? {
    guard let scheme = identifier["scheme"].text.flatMap(Identifier.Scheme.init) else { return nil }
    guard let value = identifier["value"].cleanText else { return nil }
    return Identifier(scheme, value)
  }

  static func recordKey(_ key: JSONValue) -> RecordKey? {
    guard let source = key["source"].text, let id = key["id"].text else { return nil }
    return RecordKey(source: source, id: id)
  }

  static func extra(_ member: JSONValue.Member) -> Record.Extra? {
    guard let value = member.value.cleanText else { return nil }
    return Record.Extra(name: member.key.composed, value: value)
  }

  static func edition(_ edition: JSONValue) -> Edition {
    Edition(
      isbn: edition["isbn13"].text.flatMap { ISBN($0) },
      publisher: edition["publisher"].cleanText,
      year: edition["year"].text.flatMap(LooseNumber.year),
      pages: edition["pages"].text.flatMap(LooseNumber.count),
      language: edition["language"].cleanText,
      format: edition["format"].cleanText)
  }

  static func highlight(_ highlight: JSONValue) -> Highlight? {
    Highlight(exported: ["text", "note", "location", "date"].map { highlight[$0].cleanText ?? "" })
  }

  static func readingDay(_ day: JSONValue) -> ReadingDay? {
    ReadingDay(exported: [day["day"].text ?? "", day["seconds"].text ?? ""])
  }

  /// The ranges of dates in an array of readings, without the readings that hold nothing.
  static func readingRanges(_ readings: JSONValue) -> [String] {
    readings.elements.filter { !$0.leaves.isEmpty }.map(\.readingRange)
  }

  /// A place is the bare name of a list, or an object with a list and a position.
  static func listPlace(_ place: JSONValue) -> ListPlace? {
    guard let name = place.cleanText ?? place["list"].cleanText else { return nil }
    let position = place["position"].text.flatMap(LooseNumber.decimal) ?? 0
    return ListPlace(name: name, position: position)
  }
}

extension JSONValue {
  /// The text, stripped and in normal form C. Nil if that is empty.
  fileprivate var cleanText: String? {
    guard let clean = text?.stripped.composed, !clean.isEmpty else { return nil }
    return clean
  }
}
