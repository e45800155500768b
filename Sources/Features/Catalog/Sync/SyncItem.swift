import Books

/// One fact on its way between devices. It names records by key, since their numbers differ on each.
///
/// An item is written as its `Tag` and then its values. The file for a new rating has four: `entry`, `origin`,
/// `keyedBooks` to say which book the record's key stands for, and the `change` itself.
enum SyncItem {
  /// The first item of each file, which the others belong to.
  case entry(Stamp, time: Int, kind: JournalEntry.Kind, summary: String)
  /// The second item: the device that made the entry, and the clock of the entry that it made before.
  case origin(device: String, follows: Int?)
  case file(source: String, part: Int, body: String)
  /// The books that the sender has under one key. It comes before the facts that name them, and is left out if the
  /// first such fact is the first version of the only book with the key.
  case keyedBooks([KeyedBook])
  case version(RecordKey, part: Int, mode: Int, body: [UInt8])
  case continuedKey(RecordKey, as: String)
  /// With no target, the record is taken out of its cluster.
  case link(RecordKey, to: LinkTarget?)
  case change(sequence: Int, body: String, records: [RecordKey])
  case reference(Reference)
  /// An item of format 1, which is read but never written.
  case earlier(EarlierSyncItem)

  /// A `Link` with keys in the place of record numbers.
  struct LinkTarget {
    let cluster: RecordKey
    let partner: RecordKey
    let rule: String
  }

  /// The number that starts an item. The numbers are stored, so they never change. 2 and 4 are `EarlierSyncItem`'s.
  fileprivate enum Tag: Int {
    case entry = 1
    case version = 3
    case unlink = 5
    case link = 6
    case change = 7
    case reference = 8
    case origin = 9
    case file = 10
    case keyedBooks = 11
    case continuedKey = 12
  }

  /// The clocks and times that are accepted: wide enough for any wrong clock, and far from overflow.
  private static let validTimes: ClosedRange<Int> = 0...(1 << 62)

  func write(to out: inout ByteWriter) {
    switch self {
    case .entry(let stamp, let time, let kind, let summary):
      out.write(tag: .entry)
      out.write(stamp.clock)
      out.write(stamp.nonce)
      out.write(time)
      out.write(kind.rawValue)
      out.write(summary)
    case .origin(let device, let follows):
      out.write(tag: .origin)
      out.write(device)
      out.write(optional: follows)
    case .file(let source, let part, let body):
      out.write(tag: .file)
      out.write(part)
      out.write(source)
      out.write(body)
    case .keyedBooks(let books):
      out.write(tag: .keyedBooks)
      out.write(each: books) { out, keyedBook in
        out.write(keyedBook.key)
        out.write(keyedBook.firstClock)
        out.write(data: RecordCoding.encode(keyedBook.book))
      }
    case .version(let key, let part, let mode, let body):
      out.write(tag: .version)
      out.write(key)
      out.write(part)
      out.write(mode)
      out.write(data: body)
    case .continuedKey(let key, let newKey):
      out.write(tag: .continuedKey)
      out.write(key)
      out.write(newKey)
    case .link(let key, nil):
      out.write(tag: .unlink)
      out.write(key)
    case .link(let key, let target?):
      out.write(tag: .link)
      out.write(key)
      out.write(target.cluster)
      out.write(target.partner)
      out.write(target.rule)
    case .change(let sequence, let body, let records):
      out.write(tag: .change)
      out.write(sequence)
      out.write(body)
      out.write(each: records) { out, key in
        out.write(key)
      }
    case .reference(let reference):
      out.write(tag: .reference)
      out.write(reference.kind.rawValue)
      out.write(reference.key)
      out.write(reference.value)
    case .earlier:
      break
    }
  }

  init(from input: inout ByteReader) throws {
    let number = try input.int()
    switch Tag(rawValue: number) {
    case .entry:
      self = try Self.readEntry(from: &input)
    case .origin:
      self = try .origin(device: input.text(), follows: input.optionalInt())
    case .file:
      let part = try input.int()
      self = try .file(source: input.text(), part: part, body: input.text())
    case .keyedBooks:
      let books = try input.each { try $0.keyedBook() }
      self = .keyedBooks(books)
    case .version:
      self = try .version(input.key(), part: input.int(), mode: input.int(), body: Array(input.data()))
    case .continuedKey:
      self = try .continuedKey(input.key(), as: input.text())
    case .unlink:
      self = try .link(input.key(), to: nil)
    case .link:
      let key = try input.key()
      let target = try LinkTarget(cluster: input.key(), partner: input.key(), rule: input.text())
      self = .link(key, to: target)
    case .change:
      let sequence = try input.int()
      let body = try input.text()
      let records = try input.each { try $0.key() }
      self = .change(sequence: sequence, body: body, records: records)
    case .reference:
      guard let kind = Reference.Kind(rawValue: try input.text()) else { throw SyncFileError.damaged }
      self = try .reference(Reference(kind, key: input.text(), value: input.text()))
    case nil:
      self = try .earlier(EarlierSyncItem(tag: number, from: &input))
    }
  }

  private static func readEntry(from input: inout ByteReader) throws -> SyncItem {
    let stamp = try Stamp(clock: input.int(), nonce: input.int())
    let time = try input.int()
    guard let kind = JournalEntry.Kind(rawValue: try input.text()) else { throw SyncFileError.damaged }
    guard validTimes.contains(stamp.clock), validTimes.contains(time) else { throw SyncFileError.damaged }
    return .entry(stamp, time: time, kind: kind, summary: try input.text())
  }
}

extension ByteWriter {
  fileprivate mutating func write(tag: SyncItem.Tag) {
    write(tag.rawValue)
  }

  fileprivate mutating func write(_ key: RecordKey) {
    write(key.source)
    write(key.id)
  }
}

extension ByteReader {
  mutating func key() throws -> RecordKey {
    try RecordKey(source: text(), id: text())
  }

  fileprivate mutating func keyedBook() throws -> KeyedBook {
    try KeyedBook(key: key(), firstClock: int(), book: RecordCoding.decode(data()))
  }
}
