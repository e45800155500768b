import Books
import SQLite

/// Keeps apart the different books that devices gave one key to.
///
/// Suppose that a laptop and a desktop each import a `books.csv` of their own, in which row 1 is *Emma* on the laptop
/// and, a day later, *Dune* on the desktop. Both books have the key `1`. After a sync *Emma* keeps it on both devices,
/// since it had the key first, and *Dune* gets `1#HASH`, the key that one device would have given it.
///
/// A record keeps its number and its facts when its key changes, so an edit stays with the book that it was written for.
final class KeyConflicts {
  /// A record of this catalog, and its key.
  struct KeyedRecord {
    let id: Int
    let key: RecordKey
  }

  /// The first row that any file had for a record.
  struct FirstVersion {
    let clock: Int
    let body: [UInt8]
  }

  /// One of the books that share a key.
  private struct Member {
    /// Nil for another device's book that has no record here yet.
    let recordID: Int?
    var keyedBook: KeyedBook
  }

  /// The ways in which another device's book can match one here, strictest first. In each, both must be the same book.
  private enum MatchRule: CaseIterable {
    /// One record was copied from the other by an earlier sync.
    case sameKeyAndClock
    /// The same, but one of the devices has changed the record's key since.
    case sameClock
    /// Each device imported the book by itself.
    case sameBookOnly

    func matches(_ own: KeyedBook, _ theirs: KeyedBook) -> Bool {
      // A record that has no version yet is known by its key alone.
      if own.firstClock == KeyedBook.noVersionYet { return own.key == theirs.key }

      let meetsRule =
        switch self {
        case .sameKeyAndClock: own.key == theirs.key && own.firstClock == theirs.firstClock
        case .sameClock: own.firstClock == theirs.firstClock
        case .sameBookOnly: true
        }
      return meetsRule && own.isSameBook(as: theirs)
    }
  }

  /// The records whose keys changed, or whose facts moved.
  var rearrangedRecords: Set<Int> = []
  /// A book for each time that a key turned out to stand for different ones.
  private(set) var conflicts: [KeyedBook] = []
  private let catalog: Catalog
  private var database: Database { catalog.database }

  init(_ catalog: Catalog) {
    self.catalog = catalog
  }

  /// The records whose keys are this one, apart from any `#HASH` at the end of either.
  func records(sharing key: RecordKey) throws -> [KeyedRecord] {
    let shared = KeyRecipe.shared(by: key)
    // '$' is the character after '#', so this range of the index holds the key with every suffix.
    let sql = """
      SELECT id, key FROM records
      WHERE source_id = (SELECT id FROM sources WHERE name = ?1) AND key >= ?2 AND key < ?2 || '$'
      """
    let inRange = try database.all(sql, [shared.source, shared.id]) { row in
      KeyedRecord(id: row.int(0), key: RecordKey(source: key.source, id: row.text(1)))
    }
    return inRange.filter { KeyRecipe.shared(by: $0.key) == shared }
  }

  /// The record's first version. It may be one that another device has described, and whose import is still to come.
  func firstVersion(of record: Int) throws -> FirstVersion? {
    try database.first(Self.selectFirstVersion, [record]) { row in
      FirstVersion(clock: row.int(0), body: Array(row.bytes(1)))
    }
  }

  /// Orders by clock and then by part. An awaited version gets the part -1, so that it comes first at its clock.
  private static let selectFirstVersion: String = """
    SELECT j.clock, v.body, v.part FROM record_versions v
    CROSS JOIN journal j ON j.id = entry_id
    WHERE record_id = ?1 AND \(StoredMode.hasRow)
    UNION ALL
    SELECT clock, body, -1 FROM awaited_records WHERE record_id = ?1
    ORDER BY 1, 3 LIMIT 1
    """

  /// The book that the record's key stands for. Nil if the record has no version yet.
  func keyedBook(of record: KeyedRecord) throws -> KeyedBook? {
    guard let version = try firstVersion(of: record.id) else { return nil }
    let book = try RecordCoding.decode(version.body).identity
    return KeyedBook(key: record.key, firstClock: version.clock, book: book)
  }

  /// Finds or makes a record for each of another device's books that share a key. No two get the same record.
  ///
  /// With `awaitingVersions`, the books' first versions may come in a later file, so the books are noted until then.
  func assignRecords(to theirs: [KeyedBook], awaitingVersions: Bool) throws -> [Int] {
    guard let key = theirs.first?.key else { return [] }

    var members = try members(sharing: key)
    let ownKeys = Set(members.map(\.keyedBook.key))
    let matches = Self.matches(for: theirs, among: members)

    // Both hold indices into `members`. A member is "older" if the other device had its book before this one did, which
    // may change who keeps the key.
    var memberOfEachBook: [Int] = []
    var newOrOlder: [Int] = []
    for (book, match) in zip(theirs, matches) {
      if let match {
        memberOfEachBook.append(match)
        if book.firstClock < members[match].keyedBook.firstClock {
          members[match].keyedBook = book
          newOrOlder.append(match)
        }
      } else {
        if ownKeys.contains(book.key) {
          conflicts.append(book)
        }
        memberOfEachBook.append(members.count)
        newOrOlder.append(members.count)
        members.append(Member(recordID: nil, keyedBook: book))
      }
    }

    let recordIDs: [Int]
    if newOrOlder.isEmpty {
      recordIDs = members.compactMap(\.recordID)
    } else {
      recordIDs = try assignKeys(to: members)
    }
    if awaitingVersions {
      for index in newOrOlder {
        try noteAwaited(members[index].keyedBook, record: recordIDs[index])
      }
    }
    return memberOfEachBook.map { recordIDs[$0] }
  }

  /// Gives the key to the record that had it first, after facts have moved between the records that share it.
  func giveKeyToEarliest(_ key: RecordKey) throws {
    var members = try members(sharing: key)
    guard !members.isEmpty else { return }

    members[0].keyedBook.key = KeyRecipe.shared(by: key)
    conflicts.append(members[0].keyedBook)
    _ = try assignKeys(to: members)
  }

  /// The books that this catalog has under a key, oldest first.
  private func members(sharing key: RecordKey) throws -> [Member] {
    var members: [Member] = []
    for record in try records(sharing: key) {
      let book =
        try keyedBook(of: record) ?? KeyedBook(key: record.key, firstClock: KeyedBook.noVersionYet, book: Record())
      members.append(Member(recordID: record.id, keyedBook: book))
    }
    return members.sorted { $0.keyedBook.isOlder(than: $1.keyedBook) }
  }

  /// For each of their books, the index of the member that it is, if any. Each member is matched at most once.
  private static func matches(for theirs: [KeyedBook], among members: [Member]) -> [Int?] {
    var matches = [Int?](repeating: nil, count: theirs.count)
    var unmatchedMembers = Array(members.indices)
    let oldestFirst = theirs.indices.sorted { theirs[$0].isOlder(than: theirs[$1]) }

    for rule in MatchRule.allCases {
      for index in oldestFirst where matches[index] == nil {
        let position = unmatchedMembers.firstIndex { member in
          rule.matches(members[member].keyedBook, theirs[index])
        }
        if let position {
          matches[index] = unmatchedMembers.remove(at: position)
        }
      }
    }
    return matches
  }

  /// Gives each member a key of its own, and returns their records, which are made where they are missing.
  private func assignKeys(to members: [Member]) throws -> [Int] {
    let keys = Self.distinctKeys(for: members.map(\.keyedBook))

    var renamed: [KeyedRecord] = []
    for (member, key) in zip(members, keys) {
      if let id = member.recordID, try catalog.key(ofRecord: id) != key {
        renamed.append(KeyedRecord(id: id, key: key))
      }
    }
    try rename(renamed)

    return try zip(members, keys).map { member, key in
      try member.recordID ?? catalog.ensureRecord(key)
    }
  }

  /// Each book's own key, or one with a hash added if an older book has that key.
  private static func distinctKeys(for books: [KeyedBook]) -> [RecordKey] {
    var keys = books.map(\.key)
    var taken: Set<RecordKey> = []
    let oldestFirst = books.indices.sorted { books[$0].isOlder(than: books[$1]) }

    for index in oldestFirst {
      var overflow = 0
      while taken.contains(keys[index]) {
        let shared = KeyRecipe.shared(by: keys[index])
        keys[index] = KeyRecipe.key(sharing: shared, for: books[index].book, overflow: overflow)
        overflow += 1
      }
      taken.insert(keys[index])
    }
    return keys
  }

  /// Stores the records' new keys.
  private func rename(_ records: [KeyedRecord]) throws {
    let sql = "UPDATE records SET key = ? WHERE id = ?"
    // Records may trade keys, so each first gets a temporary one. No real key starts with a line break.
    for record in records {
      try database.run(sql, ["\n" + record.key.id, record.id])
    }
    for record in records {
      try database.run(sql, [record.key.id, record.id])
    }
    rearrangedRecords.formUnion(records.map(\.id))
  }

  private func noteAwaited(_ keyedBook: KeyedBook, record: Int) throws {
    let body = RecordCoding.encode(keyedBook.book)
    try database.run("INSERT OR REPLACE INTO awaited_records VALUES (?, ?, ?)", [record, keyedBook.firstClock, body])
  }
}
