import Books
import JSON

/// Open Library's bulk files: on each line a type, a key, a revision, a time and the record as JSON.
package enum OpenLibraryDump {
  /// The references and the record, if any, that one line holds. Throws if the line has no valid JSON.
  package static func events(inLine line: UnsafeBufferPointer<UInt8>) throws -> [ImportEvent] {
    var (_, builder) = try parse(line)
    let references = builder.references.map(ImportEvent.reference)
    guard case .book = builder.finish() else { return references }
    return references + [.record(builder.record)]
  }

  static func starts(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    // The first line of a piece that was cut out of a dump may be only the end of one.
    head.split(separator: 10, maxSplits: 2).prefix(2).contains { $0.stripped.starts(with: "/type/".utf8) }
  }

  static func read(_ text: TextStream, into collector: Collector) throws {
    let kinds = text.head.withUnsafeBufferPointer { head in
      head.split(separator: 10, maxSplits: 2).prefix(2).compactMap {
        try? parse(UnsafeBufferPointer(rebasing: $0)).kind
      }
    }
    try collector.detect(Detection(format: Format.dump.name, source: (kinds.first ?? .other).source))
    try text.forEachLine { line, number, isClosed in
      guard !line[...].stripped.isEmpty else { return }
      do {
        var builder = try parse(line).builder
        try collector.add(&builder, at: .line(number), text: String(utf8: line[...]))
      } catch let error as JSONError {
        guard isClosed || error.cause != .truncated else { throw Refusal(error.reason, at: .line(number)) }
        try collector.reject(error.reason, at: .line(number), text: String(utf8: line[...]))
      }
    }
  }

  /// The JSON is found by its brace rather than by counting tabs, which an editor may have turned into spaces.
  private static func parse(
    _ line: UnsafeBufferPointer<UInt8>
  ) throws -> (kind: OpenLibraryEntry.Kind, builder: RecordBuilder) {
    let json = UnsafeBufferPointer(rebasing: line.drop { $0 != UInt8(ascii: "{") })
    let entry = try JSONParser.value(of: json, limits: Limits.json)
    let kind = OpenLibraryEntry.Kind(of: entry, in: nil) ?? .edition
    return (kind, OpenLibraryEntry.build(entry, as: kind))
  }
}
