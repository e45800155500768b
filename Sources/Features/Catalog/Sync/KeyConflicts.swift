import Books
import SQLite

/// The book that a key stands for on some device: the one that the record's first version names.
package struct KeyedBook {
  package var key: RecordKey
  /// The clock of that version.
  var since: Int
  package var book: Record

  fileprivate func isSameBook(as other: KeyedBook) -> Bool {
    book.isSameBook(as: other.book, key: key, otherKey: other.key)
  }
}

/// Keeps apart the books that devices gave one key to, as when each imports a `books.csv` of its own.
///
/// The book that had the key first keeps it, and the others get the keys that one device would have given them. A record
/// keeps its number and its facts when its key changes, so an edit stays with the book that it was written for.
final class KeyConflicts {
  private typealias Member = (id: Int?, holder: KeyedBook)

  /// The records whose keys changed, or whose facts moved.
  var rearranged: Set<Int> = []
  private(set) var conflicts: [KeyedBook] = []
  private let catalog: Catalog
  private var database: Database { catalog.database }

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// The records with this key or one made from the same.
  func records(sharing key: RecordKey) throws -> [(id: Int, key: RecordKey)] {
    let shared = KeyRecipe.shared(by: key)
    let sql = """
      SELECT id, key FROM records WHERE source_id = (SELECT id FROM sources WHERE name = ?) AND key >= ?2 AND key < ?2 || '$'
      """
    return try database.all(sql, [shared.source, shared.id]) {
      ($0.int(0), RecordKey(source: key.source, id: $0.text(1)))
    }
    .filter { KeyRecipe.shared(by: $0.key) == shared }
  }

  /// It may be one that another device has told of, and that is still to come.
  func firstVersion(of record: Int) throws -> (clock: Int, body: [UInt8])? {
    let sql = """
      SELECT j.clock, v.body, v.part FROM record_versions v CROSS JOIN journal j ON j.id = entry_id
      WHERE record_id = ?1 AND mode < 2
      UNION ALL SELECT clock, body, -1 FROM awaited_records WHERE record_id = ?1 ORDER BY 1, 3 LIMIT 1
      """
    return try database.first(sql, [record]) { ($0.int(0), Array($0.bytes(1))) }
  }

  func holder(_ record: (id: Int, key: RecordKey)) throws -> KeyedBook? {
    try firstVersion(of: record.id).map {
      KeyedBook(key: record.key, since: $0.clock, book: try RecordCoding.decode($0.body).identity)
    }
  }

  /// The record for each of another device's books that share a key. No two get the same one.
  func place(_ theirs: [KeyedBook], awaitingVersions: Bool) throws -> [Int] {
    guard let key = theirs.first?.key else { return [] }
    var members = try members(sharing: key)
    var places = [Int?](repeating: nil, count: theirs.count)
    var free = Array(members.indices)
    // First the very records that they were copied from or to, then any of the same book.
    let tests: [(KeyedBook, KeyedBook) -> Bool] = [
      { $0.key == $1.key && $0.since == $1.since }, { $0.since == $1.since }, { _, _ in true },
    ]
    let oldestFirst = theirs.indices.sorted { Self.precedes(theirs[$0], theirs[$1]) }
    for test in tests {
      for index in oldestFirst where places[index] == nil {
        let match = free.firstIndex { place in
          let own = members[place].holder
          return own.since == .max
            ? own.key == theirs[index].key : test(own, theirs[index]) && own.isSameBook(as: theirs[index])
        }
        places[index] = match.map { free.remove(at: $0) }
      }
    }
    var earlier: [Int] = []
    let ownKeys = Set(members.map(\.holder.key))
    let found = theirs.indices.map { index in
      let place = places[index] ?? members.count
      if place == members.count {
        if ownKeys.contains(theirs[index].key) { conflicts.append(theirs[index]) }
        members.append((nil, theirs[index]))
      } else if theirs[index].since < members[place].holder.since {
        members[place].holder = theirs[index]
      } else {
        return place
      }
      earlier.append(place)
      return place
    }
    let ids = try earlier.isEmpty ? members.compactMap(\.id) : assignKeys(members)
    for place in earlier where awaitingVersions {
      let holder = members[place].holder
      try database.run(
        "INSERT OR REPLACE INTO awaited_records VALUES (?, ?, ?)",
        [ids[place], holder.since, RecordCoding.encode(holder.book)])
    }
    return found.map { ids[$0] }
  }

  /// Hands the key to the record that had it first, after facts have moved between the records that share it.
  func giveKeyToEarliest(_ key: RecordKey) throws {
    var members = try members(sharing: key)
    guard !members.isEmpty else { return }
    members[0].holder.key = KeyRecipe.shared(by: key)
    conflicts.append(members[0].holder)
    _ = try assignKeys(members)
  }

  /// Oldest first. A record that has no version yet is known by its key alone.
  private func members(sharing key: RecordKey) throws -> [Member] {
    try records(sharing: key).map { ($0.id, try holder($0) ?? KeyedBook(key: $0.key, since: .max, book: Record())) }
      .sorted { Self.precedes($0.holder, $1.holder) }
  }

  /// Each member gets the key that it asks for, unless an older one has. Returns their records, made where missing.
  private func assignKeys(_ members: [Member]) throws -> [Int] {
    var keys = members.map(\.holder.key)
    var taken: Set<RecordKey> = []
    for index in members.indices.sorted(by: { Self.precedes(members[$0].holder, members[$1].holder) }) {
      var overflow = 0
      while !taken.insert(keys[index]).inserted {
        keys[index] = KeyRecipe.key(
          sharing: KeyRecipe.shared(by: keys[index]), for: members[index].holder.book, overflow: overflow)
        overflow += 1
      }
    }
    let renamed = try zip(members, keys).compactMap { member, key in
      try member.id.flatMap { try catalog.key(ofRecord: $0) == key ? nil : (id: $0, key: key.id) }
    }
    // In two steps, since records may trade keys. No key has a line break in front.
    for (id, key) in renamed { try database.run("UPDATE records SET key = ? WHERE id = ?", ["\n" + key, id]) }
    for (id, key) in renamed { try database.run("UPDATE records SET key = ? WHERE id = ?", [key, id]) }
    rearranged.formUnion(renamed.map(\.id))
    return try zip(members, keys).map { try $0.id ?? catalog.ensureRecord($1) }
  }

  private static func precedes(_ one: KeyedBook, _ other: KeyedBook) -> Bool {
    (one.since, one.key) < (other.since, other.key)
  }
}
