import Books

/// One fact on its way between devices. It names records by key, since their numbers differ on each.
enum SyncItem {
  /// The first item of each file, which the others belong to.
  case entry(Stamp, time: Int, kind: JournalEntry.Kind, summary: String)
  case part(Int, asOf: Int?)
  case version(RecordKey, part: Int, mode: Int, body: [UInt8])
  case confirmation(RecordKey, versionClock: Int)
  case link(RecordKey, to: (cluster: RecordKey, partner: RecordKey, rule: String)?)
  case change(sequence: Int, body: String, records: [RecordKey])
  case reference(Reference)

  /// Far enough for any wrong clock, and far from overflow.
  private static let clocks: ClosedRange<Int> = 0...(1 << 62)

  func write(to out: inout ByteWriter) {
    switch self {
    case .entry(let stamp, let time, let kind, let summary):
      for number in [1, stamp.clock, stamp.nonce, time] { out.write(number) }
      out.write(kind.rawValue)
      out.write(summary)
    case .part(let part, let asOf):
      for number in [2, part] { out.write(number) }
      out.write(optional: asOf)
    case .version(let key, let part, let mode, let body):
      out.write(3)
      out.write(key)
      for number in [part, mode] { out.write(number) }
      body.withUnsafeBytes { out.write($0) }
    case .confirmation(let key, let clock):
      out.write(4)
      out.write(key)
      out.write(clock)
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
    }
  }

  init(from input: inout ByteReader) throws {
    switch try input.int() {
    case 1:
      let stamp = try Stamp(clock: input.int(), nonce: input.int())
      let (time, kind) = (try input.int(), JournalEntry.Kind(rawValue: try input.text()))
      guard let kind, Self.clocks.contains(stamp.clock), Self.clocks.contains(time) else { throw SyncFileError.damaged }
      self = .entry(stamp, time: time, kind: kind, summary: try input.text())
    case 2: self = try .part(input.int(), asOf: input.optionalInt())
    case 3: self = try .version(input.key(), part: input.int(), mode: input.int(), body: Array(input.data()))
    case 4: self = try .confirmation(input.key(), versionClock: input.int())
    case 5: self = try .link(input.key(), to: nil)
    case 6: self = try .link(input.key(), to: (input.key(), input.key(), input.text()))
    case 7: self = try .change(sequence: input.int(), body: input.text(), records: input.each { try $0.key() })
    case 8:
      guard let kind = Reference.Kind(rawValue: try input.text()) else { throw SyncFileError.damaged }
      self = try .reference(Reference(kind, key: input.text(), value: input.text()))
    default: throw SyncFileError.damaged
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
  fileprivate mutating func key() throws -> RecordKey { try RecordKey(source: text(), id: text()) }
}
