import Importers
import Providers

/// Reads Open Library's replies and dumps with the importers, for `Providers`, which may not import them.
enum OpenLibraryDecoding {
  static func reply(_ body: [UInt8]) throws -> OpenLibrary.Contents {
    var options = ReadOptions()
    options.isReply = true

    var events: [ImportEvent] = []
    try Importer.read(ImportInput(bytes: body, name: "reply"), options: options) { events.append($0) }
    return contents(of: events)
  }

  static func dumpLine(_ line: [UInt8]) throws -> OpenLibrary.Contents {
    let events = try line.withUnsafeBufferPointer(OpenLibraryDump.events)
    return contents(of: events)
  }

  private static func contents(of events: [ImportEvent]) -> OpenLibrary.Contents {
    var contents = OpenLibrary.Contents()
    for event in events {
      switch event {
      case .record(let record): contents.records.append(record)
      case .reference(let reference): contents.references.append(reference)
      default: break
      }
    }
    return contents
  }
}
