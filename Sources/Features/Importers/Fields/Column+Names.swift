import Books

extension Column {
  /// What the report calls the field that this column feeds. Where `--map` has a word for the field, it is that word.
  var fieldName: String {
    switch self {
    case .ownID, .fallbackID: "id"
    case .title, .fallbackTitle: "title"
    case .author, .authors, .listedAuthors, .cataloguedAuthor, .fallbackAuthors, .givenName, .familyName: "author"
    case .listedContributors, .cataloguedContributors, .role, .roles, .contributors: "contributors"
    case .photographers: "photographer"
    case .seriesIndex: "series number"
    case .isbnOrID, .isbnAsKey: "isbn"
    case .imprint: "publisher"
    case .otherEditions: "other editions"
    case .goodreadsWorkID, .libraryThingWorkID, .googleID, .identifiers: "identifiers"
    case .lccn: "lccn"
    case .oclc: "oclc"
    case .statusCode, .statusTick, .isRead: "status"
    case .rankedShelves: "shelves"
    case .isWished: "tags"
    case .ratingOutOfFive, .ratingOutOfTen, .ratingOrNote: "rating"
    case .reviewTitle: "review"
    case .isSpoiler: "spoiler"
    case .lastFinished, .partOfDate, .finishingSitting: "date read"
    case .sitting: "date started"
    case .modified: "date modified"
    case .plain(let field): field.row.name
    case .length, .lengthInHours, .lengthInSeconds: Field.lengthMinutes.row.name
    case .isDeleted: "deleted"
    case .itemType: "type"
    case .privacy: "private"
    case .sources: "sources"
    case .ignored: ColumnReport.ignored
    default: Self.mapNames[self] ?? ColumnReport.extra
    }
  }
}
