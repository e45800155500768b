import Books
import SQLite

/// Keeps one table of names, such as `tags`, with one row for each name however its books spell it.
///
/// The row shows the best of the spellings in use, so the order of import does not matter. If one book has the tag
/// "sci-fi" and another "Sci-Fi", both link to one row, which shows "Sci-Fi" for as long as the second book has it. A
/// name that the reader declared by hand keeps its spelling, and stays while no book uses it.
final class NameTable {
  /// A row of the table.
  private struct Name {
    var id: Int
    var spelling: String
    var isDeclared: Bool

    /// The row starts with the columns `id`, `name` and `declared`.
    static func read(from row: Row) -> Name {
      Name(id: row.int(0), spelling: row.text(1), isDeclared: row.bool(2))
    }
  }

  private let kind: NameKind
  private let database: Database
  /// The rows that have been read or added, by key.
  private var namesByKey: [String: Name] = [:]
  private var hasLoadedAll: Bool = false
  private var lastID: Int
  /// The ids of names that lost a book, and so may be unused or have lost their spelling.
  private var possiblyUnused: Set<Int> = []
  /// The ids of names whose spelling must be chosen again, as when a book brought another.
  private var needingRespelling: Set<Int> = []

  init(_ kind: NameKind, in database: Database) throws {
    self.kind = kind
    self.database = database
    lastID = try database.integer("SELECT max(id) FROM \(kind.table)") ?? 0
  }

  /// After this, `addLink` leaves the database alone, so another thread can call it.
  func loadAll() throws {
    guard !hasLoadedAll else { return }

    try database.forEach("SELECT id, name, declared, key FROM \(kind.table)") { row in
      namesByKey[row.text(3)] = Name.read(from: row)
    }
    hasLoadedAll = true
  }

  /// Adds the name's id and its spelling to the current row of `rows.links`. A new name also gets a row in `rows.names`.
  func addLink(to spelling: String, in rows: DerivedRows.NameRows) throws {
    rows.links.add(try id(of: spelling, addingTo: rows.names))
    rows.links.add(spelling)
  }

  /// Call it before deleting these books' links, so that `removeUnused` looks at the names that they had.
  func willRemoveLinks(ofBooks books: IntegerList) throws {
    let sql = "SELECT \(kind.idColumn) FROM \(kind.linkTable) WHERE book_id IN \(Catalog.integerList)"
    possiblyUnused.formUnion(try database.integers(sql, [books]))
  }

  /// Has `removeUnused` look at the names that nothing uses, that sort in the wrong place, or that count as hand-made.
  func recheckAll() throws {
    try declare([:])

    let selectUnused = """
      SELECT id FROM \(kind.table)
      WHERE NOT EXISTS (SELECT 1 FROM \(kind.linkTable) WHERE \(kind.idColumn) = id)
      """
    possiblyUnused.formUnion(try database.integers(selectUnused))

    try database.forEach("SELECT id, name, sort_name FROM \(kind.table)") { row in
      if kind.sortKey(row.text(1)) != row.text(2) {
        needingRespelling.insert(row.int(0))
      }
    }
  }

  /// Makes exactly these the hand-made names. They are given by key.
  func declare(_ names: [String: String]) throws {
    needingRespelling.formUnion(try database.integers("SELECT id FROM \(kind.table) WHERE declared"))
    try database.run("UPDATE \(kind.table) SET declared = 0 WHERE declared")

    let sql = """
      INSERT INTO \(kind.table) (key, name, sort_name, declared) VALUES (?1, ?2, ?3, 1)
      ON CONFLICT (key) DO UPDATE SET name = ?2, sort_name = ?3, declared = 1
      """
    for (key, name) in names.sorted(by: { $0.key < $1.key }) {
      try database.run(sql, [key, name, kind.sortKey(name)])
    }
  }

  /// Drops the names that nothing uses, and respells the others. Call it once all rows are in, and nothing after it.
  func removeUnused() throws {
    let links = "\(kind.linkTable) WHERE \(kind.idColumn) = ?"
    let selectUndeclaredName = "SELECT name FROM \(kind.table) WHERE id = ? AND NOT declared"
    let selectUseOfSpelling = "SELECT 1 FROM \(links) AND spelling = ?"
    let selectSpellings = "SELECT DISTINCT spelling FROM \(links)"

    for id in possiblyUnused.union(needingRespelling).sorted() {
      guard let shown = try database.text(selectUndeclaredName, [id]) else { continue }
      // A name that only lost books still has the best spelling, as long as some book uses that spelling.
      if !needingRespelling.contains(id), try database.exists(selectUseOfSpelling, [id, shown]) { continue }

      let spellings = try database.texts(selectSpellings, [id])
      if let best = spellings.min(by: Self.isBetterSpelling) {
        try respell(id, as: best)
      } else {
        try database.run("DELETE FROM \(kind.table) WHERE id = ?", [id])
      }
    }
  }

  private func id(of spelling: String, addingTo newNames: RowBuffer) throws -> Int {
    let key = kind.key(spelling)
    if let name = try name(withKey: key) {
      if name.spelling != spelling, !name.isDeclared {
        needingRespelling.insert(name.id)
      }
      return name.id
    }

    lastID += 1
    namesByKey[key] = Name(id: lastID, spelling: spelling, isDeclared: false)
    newNames.add(lastID)
    newNames.add(key)
    newNames.add(spelling)
    newNames.add(kind.sortKey(spelling))
    return lastID
  }

  private func name(withKey key: String) throws -> Name? {
    if let known = namesByKey[key] { return known }
    guard !hasLoadedAll else { return nil }

    let name = try database.first("SELECT id, name, declared FROM \(kind.table) WHERE key = ?", [key], Name.read)
    namesByKey[key] = name
    return name
  }

  private func respell(_ id: Int, as spelling: String) throws {
    let sql = "UPDATE \(kind.table) SET name = ?1, sort_name = ?2 WHERE id = ?3 AND (name, sort_name) <> (?1, ?2)"
    try database.run(sql, [spelling, kind.sortKey(spelling), id])
  }

  /// Mixed case beats lower case, which beats capitals. Then accents and punctuation beat their absence, so "Brontë"
  /// beats "Bronte" and "J. K." beats "JK". The order of the text decides what is left.
  private static func isBetterSpelling(_ one: String, than other: String) -> Bool {
    if caseScore(one) != caseScore(other) { return caseScore(one) > caseScore(other) }
    if accentCount(one) != accentCount(other) { return accentCount(one) > accentCount(other) }
    if one.utf8.count != other.utf8.count { return one.utf8.count > other.utf8.count }
    return one < other
  }

  private static func caseScore(_ name: String) -> Int {
    guard name.contains(where: \.isLowercase) else { return 0 }
    return name.contains(where: \.isUppercase) ? 2 : 1
  }

  private static func accentCount(_ name: String) -> Int {
    name.unicodeScalars.count { !$0.isASCII }
  }
}
