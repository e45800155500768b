import Books
import SQLite

/// The five kinds of name that books share.
enum NameKind: String, CaseIterable {
  case authors, series, tags, genres, lists

  init(_ label: Change.Label) {
    switch label {
    case .tag: self = .tags
    case .genre: self = .genres
    case .list: self = .lists
    }
  }

  var table: String { rawValue }
  var link: String { self == .lists ? "list_entries" : "book_" + rawValue }
  var column: String { (self == .series ? rawValue : String(rawValue.dropLast())) + "_id" }
  var extraColumn: String? { [.authors: "role", .series: "number", .lists: "place"][self] }
  var booksWithKey: String { "SELECT book_id FROM \(link) WHERE \(column) = (SELECT id FROM \(table) WHERE key = ?)" }

  func key(_ name: String) -> String { self == .authors ? PersonName.key(name) : name.caseFolded }
  func sortKey(_ name: String) -> String { self == .authors ? PersonName.sortKey(name) : name.folded }
}

/// Gives each name one row. The row shows the best of the spellings in use, so the order of import does not matter.
final class NameTable {
  private struct Name {
    var id: Int
    var spelling: String
    var isDeclared: Bool
  }

  let kind: NameKind
  private let database: Database
  private var known: [String: Name] = [:]
  private var knowsAll: Bool = false
  private var lastID: Int
  /// Rows that lost a book, or met a better spelling.
  private var doubtful: Set<Int> = []
  private var improved: Set<Int> = []

  init(_ kind: NameKind, in database: Database) throws {
    self.kind = kind
    self.database = database
    lastID = try database.integer("SELECT max(id) FROM \(kind.table)") ?? 0
  }

  /// After this, `id(of:)` leaves the database alone, so another thread can call it.
  func loadAll() throws {
    guard !knowsAll else { return }
    try database.forEach("SELECT id, name, declared, key FROM \(kind.table)") {
      known[$0.text(3)] = Self.name(from: $0)
    }
    knowsAll = true
  }

  /// A new name's row goes into `rows`.
  func id(of spelling: String, addingTo rows: RowBuffer) throws -> Int {
    let key = kind.key(spelling)
    if let name = try known[key] ?? load(key) {
      if name.spelling != spelling, !name.isDeclared { improved.insert(name.id) }
      return name.id
    }
    lastID += 1
    known[key] = Name(id: lastID, spelling: spelling, isDeclared: false)
    rows.add(lastID)
    rows.add(key)
    rows.add(spelling)
    rows.add(kind.sortKey(spelling))
    return lastID
  }

  func willRemove(books: IntegerList) throws {
    doubtful.formUnion(
      try database.integers("SELECT \(kind.column) FROM \(kind.link) WHERE book_id IN \(Catalog.listed)", [books]))
  }

  /// Has `settle` look at the names that nothing uses, that sort in the wrong place, or that count as hand-made.
  func doubtAll() throws {
    try declare([:])
    let unused = "SELECT id FROM \(kind.table) WHERE NOT EXISTS (SELECT 1 FROM \(kind.link) WHERE \(kind.column) = id)"
    doubtful.formUnion(try database.integers(unused))
    try database.forEach("SELECT id, name, sort_name FROM \(kind.table)") {
      if kind.sortKey($0.text(1)) != $0.text(2) { improved.insert($0.int(0)) }
    }
  }

  /// Makes exactly these the hand-made names, by key.
  func declare(_ names: [String: String]) throws {
    improved.formUnion(try database.integers("SELECT id FROM \(kind.table) WHERE declared"))
    try database.run("UPDATE \(kind.table) SET declared = 0 WHERE declared")
    for (key, name) in names.sorted(by: { $0.key < $1.key }) {
      let sql = """
        INSERT INTO \(kind.table) (key, name, sort_name, declared) VALUES (?1, ?2, ?3, 1)
        ON CONFLICT (key) DO UPDATE SET name = ?2, sort_name = ?3, declared = 1
        """
      try database.run(sql, [key, name, kind.sortKey(name)])
    }
  }

  /// Once all rows are in, drops names that nothing uses and respells the others. The table is then spent.
  func removeUnused() throws {
    let shown = "SELECT name FROM \(kind.table) WHERE id = ? AND NOT declared"
    let uses = "FROM \(kind.link) WHERE \(kind.column) = ?"
    let (stillUsed, spellings) = ("SELECT 1 \(uses) AND spelling = ?", "SELECT DISTINCT spelling \(uses)")
    for id in doubtful.union(improved).sorted() {
      guard let name = try database.first(shown, [id], { $0.text(0) }) else { continue }
      if !improved.contains(id), try database.exists(stillUsed, [id, name]) { continue }
      guard let best = try database.all(spellings, [id], { $0.text(0) }).min(by: isBetter) else {
        try database.run("DELETE FROM \(kind.table) WHERE id = ?", [id])
        continue
      }
      try database.run(
        "UPDATE \(kind.table) SET name = ?1, sort_name = ?2 WHERE id = ?3 AND (name, sort_name) <> (?1, ?2)",
        [best, kind.sortKey(best), id])
    }
  }

  private func load(_ key: String) throws -> Name? {
    guard !knowsAll else { return nil }
    known[key] = try database.first("SELECT id, name, declared FROM \(kind.table) WHERE key = ?", [key], Self.name)
    return known[key]
  }

  private static func name(from row: Row) -> Name {
    Name(id: row.int(0), spelling: row.text(1), isDeclared: row.bool(2))
  }

  /// Mixed case beats one case, then accents and punctuation beat their absence.
  private func isBetter(_ one: String, than other: String) -> Bool {
    func score(_ name: String) -> (Int, Int, Int) {
      let (hasUpper, hasLower) = (name.contains(where: \.isUppercase), name.contains(where: \.isLowercase))
      return (hasLower ? (hasUpper ? 2 : 1) : 0, name.unicodeScalars.count { !$0.isASCII }, name.utf8.count)
    }
    return score(one) != score(other) ? score(one) > score(other) : one < other
  }
}
