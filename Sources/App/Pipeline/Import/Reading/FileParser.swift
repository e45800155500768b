import Importers
import Platform

struct ParsedBatch {
  var events: [ImportEvent] = []
  var unreadable: [UnreadableEbook] = []
}

/// Reads a file and its later pages, and sends on what they hold in batches.
struct FileParser {
  private static let batchSize: Int = 512
  private static let mostCoverBytes: Int = 2 << 20

  let file: ImportFile
  let options: ReadOptions

  func parse(send: (ParsedBatch) throws -> Void) throws {
    var batch = ParsedBatch()
    var coverBytes = 0
    var options = options
    options.sheets = file.sheets ?? options.sheets
    for page in [file] + file.laterPages {
      do {
        try Importer.read(page.input, options: options) { event in
          batch.events.append(event)
          switch event {
          // These two stay with the record that follows them.
          case .cover(let bytes): coverBytes += bytes.count
          case .unendedRow: break
          default:
            guard batch.events.count >= Self.batchSize || coverBytes > Self.mostCoverBytes else { return }
            try send(batch)
            batch = ParsedBatch()
            batch.events.reserveCapacity(Self.batchSize)
            coverBytes = 0
          }
        }
      } catch  where page.isEbook && page.isFromFolder && (error is ImportError || error is FileError) {
        batch.unreadable.append(UnreadableEbook(file: page, reason: "\(error)"))
      }
    }
    try send(batch)
  }
}
