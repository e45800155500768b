import Books
import JSON

extension Field {
  /// No other source has a column that means the same.
  static let onlyInOwnExports: [Field] = [
    .isGenreGuessed, .extras, .markedReview, .abandonedReadings, .otherReviews, .otherNotes, .privateTags,
    .isForOthers,
  ]
}

extension RecordBuilder {
  private static let shelfieMembers: [(Column, String)] =
    [
      (.ownID, "id"), (.title, "title"), (.year, "year"), (.status, "status"), (.tags, "tags"),
      (.isFavorite, "favorite"),
      (.rating, "rating"), (.averageRating, "average_rating"), (.review, "review"), (.notes, "notes"),
      (.description, "description"), (.subjects, "subjects"), (.cover, "cover"), (.cover, "cover_url"),
      (.plain(.isGenreGuessed), "genres_guessed"), (.plain(.markedReview), "review_with_spoilers"),
      (.plain(.otherReviews), "other_reviews"),
      (.plain(.otherNotes), "other_notes"), (.privacy(.asksIfPrivate), "private"),
      (.plain(.privateTags), "private_tags"), (.plain(.isForOthers), "for_others"),
    ] + Field.allCases.filter { $0.row.headings != nil }.map { (.plain($0), $0.row.key) }

  /// One book of shelfie's own export, every value as it stands.
  init(shelfie book: JSONValue) {
    let structured: [Field] = [
      .contributors, .series, .isbn, .publisher, .editionYear, .pages, .language, .format, .otherEditions, .identifiers,
      .readings, .lists,
    ]
    self.init(style: Style(stated: FieldSet(fields: structured), isVerbatim: true))
    for (column, key) in Self.shelfieMembers where book.has(key) {
      record.stated.formUnion(column.fields)
      add(column, key, of: book)
    }
    record.contributors = (book.has("contributors") ? book["contributors"] : book["authors"]).elements.compactMap {
      person in
      (person.words ?? person["name"].words).map { Contributor(name: $0, role: person["role"].words) }
    }
    record.series = book["series"].elements.compactMap { place in
      place["name"].words.map { SeriesPlace(name: $0, number: place["number"].words) }
    }
    record.identifiers = book["identifiers"].elements.compactMap { identifier in
      guard let scheme = identifier["scheme"].text.flatMap(Identifier.Scheme.init) else { return nil }
      return identifier["value"].words.map { Identifier(scheme, $0) }
    }
    record.exportedFrom = book["sources"].elements.compactMap { key in
      key["source"].text.flatMap { source in key["id"].text.map { RecordKey(source: source, id: $0) } }
    }
    if book.has("extras") { record.stated.formUnion(FieldSet(fields: [.extras, .abandonedReadings])) }
    record.extras = book["extras"].members.compactMap { member in
      member.value.words.map { Record.Extra(name: member.key.composed, value: $0) }
    }
    addEditions(of: book)
    addReadingsAndLists(of: book)
  }

  private mutating func addEditions(of book: JSONValue) {
    let editions = book["editions"].elements.map { edition in
      Edition(
        isbn: edition["isbn13"].text.flatMap { ISBN($0) }, publisher: edition["publisher"].words,
        year: edition["year"].text.flatMap(LooseNumber.year), pages: edition["pages"].text.flatMap(LooseNumber.count),
        language: edition["language"].words, format: edition["format"].words)
    }
    record.edition = editions.first ?? Edition()
    record.otherEditions = editions.dropFirst().filter { !$0.isEmpty }
  }

  private mutating func addReadingsAndLists(of book: JSONValue) {
    func spans(_ key: String) -> [String] {
      book[key].elements.filter { !$0.leaves.isEmpty }.map {
        ($0["started"].text ?? "") + ".." + ($0["finished"].text ?? "")
      }
    }
    for span in spans("readings") { add(.readings, span, from: "readings") }
    record.abandonedReadings = spans("abandoned_readings").compactMap { DateSpan($0)?.reading(in: nil) }
    record.lists = (book.has("list_positions") ? book["list_positions"] : book["lists"]).elements.compactMap { place in
      let position = place["position"].text.flatMap(LooseNumber.decimal) ?? 0
      return (place.words ?? place["list"].words).map { ListPlace(name: $0, position: position) }
    }
  }
}

extension JSONValue {
  fileprivate var words: String? { text.map(\.stripped.composed).flatMap { $0.isEmpty ? nil : $0 } }
}
