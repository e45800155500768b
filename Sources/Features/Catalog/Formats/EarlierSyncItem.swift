import Books
import SQLite

/// The items that only format 1 put into a sync file. They wait in their tables until their entry is adopted.
enum EarlierSyncItem {
  case ageOfFile(part: Int, asOf: Int?)
  /// An import saw the record unchanged.
  case confirmation(RecordKey, versionClock: Int)

  init(number: Int, from input: inout ByteReader) throws {
    switch number {
    case 2: self = try .ageOfFile(part: input.int(), asOf: input.optionalInt())
    case 4: self = try .confirmation(input.key(), versionClock: input.int())
    default: throw SyncFileError.damaged
    }
  }

  func store(in catalog: Catalog, entry: Int, record: (RecordKey) throws -> Int) throws {
    switch self {
    case .ageOfFile(let part, let asOf):
      try catalog.database.run("INSERT OR REPLACE INTO import_parts VALUES (?, ?, ?)", [entry, part, asOf])
    case .confirmation(let key, let clock):
      try catalog.database.run(
        "INSERT OR REPLACE INTO confirmations VALUES (?, ?, ?)", [try record(key), entry, clock])
    }
  }
}

extension SyncFile {
  /// A file of format 1 names neither its device nor the books that its keys stand for.
  var namesKeyHolders: Bool { device != nil }
}
