import Importers
import Providers

/// What the importers make of Open Library's replies and dumps.
enum OpenLibraryDecoding {
  static func reply(_ body: [UInt8]) throws -> OpenLibrary.Contents {
    var events: [ImportEvent] = []
    var options = ReadOptions()
    options.isReply = true
    try Importer.read(ImportInput(bytes: body, name: "reply"), options: options) { events.append($0) }
    return contents(of: events)
  }

  static func dumpLine(_ line: [UInt8]) throws -> OpenLibrary.Contents {
    contents(of: try line.withUnsafeBufferPointer(OpenLibraryDump.events))
  }

  private static func contents(of events: [ImportEvent]) -> OpenLibrary.Contents {
    events.reduce(into: ([], [])) { contents, event in
      if case .record(let record) = event { contents.records.append(record) }
      if case .reference(let reference) = event { contents.references.append(reference) }
    }
  }
}
