import Books

/// One fact on its way between devices. It names records by key, since their numbers differ on each.
enum SyncItem {
  /// The first item of each file, which the others belong to.
  case entry(Stamp, time: Int, kind: JournalEntry.Kind, summary: String)
  /// The second item: who made the entry, and the clock of the one that they made before it.
  case origin(device: String, follows: Int?)
  case file(source: String, part: Int, body: String)
  /// Which books the sender has under a key. It comes before the facts that name them, unless the first is a version
  /// that says it all.
  case keyHolders([KeyedBook])
  case version(RecordKey, part: Int, mode: Int, body: [UInt8])
  case continuedKey(RecordKey, as: String)
  case link(RecordKey, to: (cluster: RecordKey, partner: RecordKey, rule: String)?)
  case change(sequence: Int, body: String, records: [RecordKey])
  case reference(Reference)
  /// It is only ever read.
  case earlier(EarlierSyncItem)

  /// Far enough for any wrong clock, and far from overflow.
  private static let clocks: ClosedRange<Int> = 0...(1 << 62)

  func write(to out: inout ByteWriter) {
    switch self {
    case .entry(let stamp, let time, let kind, let summary):
      for number in [1, stamp.clock, stamp.nonce, time] { out.write(number) }
      out.write(kind.rawValue)
      out.write(summary)
    case .earlier: break
    case .version(let key, let part, let mode, let body):
      out.write(3)
      out.write(key)
      for number in [part, mode] { out.write(number) }
      body.withUnsafeBytes { out.write($0) }
    case .continuedKey(let key, let newKey):
      out.write(12)
      out.write(key)
      out.write(newKey)
    case .link(let key, let target):
      out.write(target == nil ? 5 : 6)
      out.write(key)
      guard let target else { return }
      out.write(target.cluster)
      out.write(target.partner)
      out.write(target.rule)
    case .change(let sequence, let body, let records):
      for number in [7, sequence] { out.write(number) }
      out.write(body)
      out.write(each: records) { $0.write($1) }
    case .reference(let reference):
      out.write(8)
      for text in [reference.kind.rawValue, reference.key, reference.value] { out.write(text) }
    case .origin(let device, let follows):
      out.write(9)
      out.write(device)
      out.write(optional: follows)
    case .file(let source, let part, let body):
      for number in [10, part] { out.write(number) }
      for text in [source, body] { out.write(text) }
    case .keyHolders(let holders):
      out.write(11)
      out.write(each: holders) { out, holder in
        out.write(holder.key)
        out.write(holder.since)
        RecordCoding.encode(holder.book).withUnsafeBytes { out.write($0) }
      }
    }
  }

  init(from input: inout ByteReader) throws {
    switch try input.int() {
    case 1:
      let stamp = try Stamp(clock: input.int(), nonce: input.int())
      let (time, kind) = (try input.int(), JournalEntry.Kind(rawValue: try input.text()))
      guard let kind, Self.clocks.contains(stamp.clock), Self.clocks.contains(time) else { throw SyncFileError.damaged }
      self = .entry(stamp, time: time, kind: kind, summary: try input.text())
    case 3: self = try .version(input.key(), part: input.int(), mode: input.int(), body: Array(input.data()))
    case 5: self = try .link(input.key(), to: nil)
    case 6: self = try .link(input.key(), to: (input.key(), input.key(), input.text()))
    case 7: self = try .change(sequence: input.int(), body: input.text(), records: input.each { try $0.key() })
    case 8:
      guard let kind = Reference.Kind(rawValue: try input.text()) else { throw SyncFileError.damaged }
      self = try .reference(Reference(kind, key: input.text(), value: input.text()))
    case 9: self = try .origin(device: input.text(), follows: input.optionalInt())
    case 10:
      let part = try input.int()
      self = try .file(source: input.text(), part: part, body: input.text())
    case 11:
      self = try .keyHolders(
        input.each { try KeyedBook(key: $0.key(), since: $0.int(), book: RecordCoding.decode($0.data())) })
    case 12: self = try .continuedKey(input.key(), as: input.text())
    case let number: self = try .earlier(EarlierSyncItem(number: number, from: &input))
    }
  }
}

extension ByteWriter {
  fileprivate mutating func write(_ key: RecordKey) {
    write(key.source)
    write(key.id)
  }
}

extension ByteReader {
  mutating func key() throws -> RecordKey { try RecordKey(source: text(), id: text()) }
}
