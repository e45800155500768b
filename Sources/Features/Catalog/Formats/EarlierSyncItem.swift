import Books
import SQLite

/// The items that only format 1 put into a sync file. They wait in their tables until their entry is adopted.
enum EarlierSyncItem {
  /// The date of one file of an import, packed into an integer.
  case ageOfFile(part: Int, asOf: Int?)
  /// An import saw the record unchanged since the version with that clock.
  case confirmation(RecordKey, versionClock: Int)

  /// The number that starts an item in a sync file.
  private enum Tag: Int {
    case ageOfFile = 2
    case confirmation = 4
  }

  /// Reads the rest of an item whose tag has been read.
  init(tag: Int, from input: inout ByteReader) throws {
    switch Tag(rawValue: tag) {
    case .ageOfFile: self = try .ageOfFile(part: input.int(), asOf: input.optionalInt())
    case .confirmation: self = try .confirmation(input.key(), versionClock: input.int())
    case nil: throw SyncFileError.damaged
    }
  }

  func store(in catalog: Catalog, entry: Int, recordForKey: (RecordKey) throws -> Int) throws {
    switch self {
    case .ageOfFile(let part, let asOf):
      try catalog.database.run("INSERT OR REPLACE INTO import_parts VALUES (?, ?, ?)", [entry, part, asOf])
    case .confirmation(let key, let clock):
      let record = try recordForKey(key)
      try catalog.database.run("INSERT OR REPLACE INTO confirmations VALUES (?, ?, ?)", [record, entry, clock])
    }
  }
}

extension SyncFile {
  /// Whether the file says which books its keys stand for. One of format 1 names neither those nor its device.
  var hasKeyedBooks: Bool { device != nil }
}
