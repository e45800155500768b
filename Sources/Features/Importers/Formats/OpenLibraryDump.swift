import Books
import JSON

/// Open Library's bulk files: on each line a type, a key, a revision, a time and the record as JSON.
package enum OpenLibraryDump {
  /// The references and the record, if any, that one line holds. Throws if the line has no valid JSON.
  package static func events(inLine line: UnsafeBufferPointer<UInt8>) throws -> [ImportEvent] {
    var builder = try builder(for: line)
    let references = builder.references.map(ImportEvent.reference)
    guard case .book = builder.finish() else { return references }
    return references + [.record(builder.record)]
  }

  /// Whether a file with these first bytes is a dump.
  static func starts(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    firstLines(of: head).contains { $0.stripped.starts(with: "/type/".utf8) }
  }

  static func read(_ text: TextStream, into collector: Collector) throws {
    let kind = text.head.withUnsafeBufferPointer(firstKind)
    try collector.detect(Detection(format: Format.dump.name, source: kind.source))

    try text.forEachLine { line, number, isClosed in
      guard !line[...].stripped.isEmpty else { return }

      do {
        var builder = try builder(for: line)
        try collector.add(&builder, at: .line(number), text: String(utf8: line[...]))
      } catch let error as JSONError {
        let fileIsCutOff = !isClosed && error.cause == .truncated
        if fileIsCutOff { throw Refusal(error.reason, at: .line(number)) }
        try collector.reject(error.reason, at: .line(number), text: String(utf8: line[...]))
      }
    }
  }

  /// Two lines, since the first line of a piece that was cut out of a dump may be only the end of one.
  private static func firstLines(of head: UnsafeBufferPointer<UInt8>) -> ArraySlice<Slice<UnsafeBufferPointer<UInt8>>> {
    head.split(separator: UInt8(ascii: "\n"), maxSplits: 2).prefix(2)
  }

  /// The kind of the first record that can be parsed, which names the dump's source.
  private static func firstKind(in head: UnsafeBufferPointer<UInt8>) -> OpenLibraryEntry.Kind {
    for line in firstLines(of: head) {
      guard let entry = try? json(in: UnsafeBufferPointer(rebasing: line)) else { continue }
      return kind(of: entry)
    }
    return .other
  }

  private static func builder(for line: UnsafeBufferPointer<UInt8>) throws -> RecordBuilder {
    let entry = try json(in: line)
    return OpenLibraryEntry.build(entry, as: kind(of: entry))
  }

  /// The JSON is found by its brace rather than by counting tabs, which an editor may have turned into spaces.
  private static func json(in line: UnsafeBufferPointer<UInt8>) throws -> JSONValue {
    let fromBrace = line.drop { $0 != UInt8(ascii: "{") }
    return try JSONParser.value(of: UnsafeBufferPointer(rebasing: fromBrace), limits: Limits.json)
  }

  private static func kind(of entry: JSONValue) -> OpenLibraryEntry.Kind {
    OpenLibraryEntry.Kind(of: entry, in: nil) ?? .edition
  }
}
