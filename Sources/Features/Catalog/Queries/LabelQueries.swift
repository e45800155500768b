import Books
import SQLite

/// The tags, genres, lists and authors, and how many books each has.
extension Catalog {
  /// Every tag, genre or list, in alphabetical order.
  package func tallies(of label: Change.Label) throws -> [Tally] {
    try tallies(NameKind(label), where: SQLCondition.alwaysTrue, [])
  }

  /// The tag, genre or list of that name, in upper or lower case.
  package func tally(of label: Change.Label, named name: String) throws -> Tally? {
    let kind = NameKind(label)
    return try tallies(kind, where: "key = ?", [kind.key(name)]).first
  }

  package func namesOfExtras() throws -> [String] {
    try database.texts("SELECT DISTINCT name FROM extras ORDER BY name")
  }

  package func tagRules() throws -> TagRules {
    TagRules(try catalogChanges())
  }

  /// Every author, or the one of that name.
  package func authorTallies(named name: String? = nil) throws -> [Tally] {
    try tallies(.authors, where: "key = coalesce(?, key)", [name.map(PersonName.key)])
  }

  package func authorNames(withWords words: String) throws -> [String] {
    let ids = IntegerList(try authorIDs(matching: words))
    return try tallies(.authors, where: "id IN \(Self.integerList)", [ids]).map(\.name)
  }

  /// Whether the reader made the name by hand, so that it stays while no book uses it.
  package func isDeclared(_ label: Change.Label, named name: String) throws -> Bool {
    let kind = NameKind(label)
    return try database.exists("SELECT 1 FROM \(kind.table) WHERE key = ? AND declared", [kind.key(name)])
  }

  /// A reading list's books, in order, with the positions that the journal gave them.
  package func entries(ofList name: String) throws -> [(book: Int, place: Double)] {
    let sql = """
      SELECT b.id, place FROM list_entries
      JOIN books b ON b.id = book_id
      WHERE list_id = (SELECT id FROM lists WHERE key = ?)
      ORDER BY place, \(Self.listTieBreak)
      """
    return try database.all(sql, [NameKind.lists.key(name)]) { row in
      (book: row.int(0), place: row.double(1))
    }
  }

  private func tallies(_ kind: NameKind, where condition: String, _ values: [any SQLValue]) throws -> [Tally] {
    let sql = """
      SELECT name, (SELECT count(DISTINCT book_id) FROM \(kind.linkTable) WHERE \(kind.idColumn) = n.id)
      FROM \(kind.table) n
      WHERE \(condition)
      ORDER BY sort_name, key
      """
    return try database.all(sql, values, Tally.init)
  }
}

extension Tally {
  /// The row has a name and then a number of books.
  init(_ row: Row) {
    self.init(name: row.text(0), books: row.int(1))
  }
}
