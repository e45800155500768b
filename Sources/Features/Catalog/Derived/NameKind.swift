import Books

/// The five kinds of name that books share. Each has a table of names, and a table that ties them to books.
///
/// The stored views are made from these names of tables and columns, so they never change.
enum NameKind: String, CaseIterable {
  case authors, series, tags, genres, lists

  init(_ label: Change.Label) {
    switch label {
    case .tag: self = .tags
    case .genre: self = .genres
    case .list: self = .lists
    }
  }

  /// The table with one row for each name.
  var table: String { rawValue }

  /// The table that ties names to books.
  var linkTable: String {
    switch self {
    case .authors: "book_authors"
    case .series: "book_series"
    case .tags: "book_tags"
    case .genres: "book_genres"
    case .lists: "list_entries"
    }
  }

  /// The column of `linkTable` that holds the name's id.
  var idColumn: String {
    switch self {
    case .authors: "author_id"
    case .series: "series_id"
    case .tags: "tag_id"
    case .genres: "genre_id"
    case .lists: "list_id"
    }
  }

  /// The column of `linkTable` that only this kind has.
  var extraColumn: String? {
    switch self {
    case .authors: "role"
    case .series: "number"
    case .lists: "place"
    case .tags, .genres: nil
    }
  }

  /// A query for the books that have the name whose key is bound to its `?`.
  var selectBooksWithKey: String {
    "SELECT book_id FROM \(linkTable) WHERE \(idColumn) = (SELECT id FROM \(table) WHERE key = ?)"
  }

  /// The text that all the spellings of one name have in common.
  func key(_ name: String) -> String {
    self == .authors ? PersonName.key(name) : name.caseFolded
  }

  func sortKey(_ name: String) -> String {
    self == .authors ? PersonName.sortKey(name) : name.folded
  }
}
