import Importers
import Platform

/// A run of a file's events, which the parsing thread hands to the encoding thread.
struct ParsedBatch {
  var events: [ImportEvent] = []
  var unreadable: [UnreadableEbook] = []
}

/// Reads a file and its later pages, and sends on what they hold in batches. It runs on the parsing thread.
struct FileParser {
  private static let batchSize: Int = 512
  /// A batch is sent early once its covers take more than this.
  private static let mostCoverBytes: Int = 2 << 20

  let file: ImportFile
  let options: ReadOptions

  func parse(send: (ParsedBatch) throws -> Void) throws {
    var options = options
    if let sheets = file.sheets {
      options.sheets = sheets
    }

    var batch = ParsedBatch()
    var coverBytes = 0
    for page in [file] + file.laterPages {
      do {
        try Importer.read(page.input, options: options) { event in
          batch.events.append(event)

          // A batch never ends with a cover or an unended row, since each belongs to the record that follows it.
          switch event {
          case .cover(let bytes):
            coverBytes += bytes.count
          case .unendedRow:
            break
          default:
            let isFull = batch.events.count >= Self.batchSize || coverBytes > Self.mostCoverBytes
            guard isFull else { return }
            try send(batch)
            batch = ParsedBatch()
            batch.events.reserveCapacity(Self.batchSize)
            coverBytes = 0
          }
        }
      } catch {
        let isUnreadable = error is ImportError || error is FileError
        guard isUnreadable, page.isEbook, page.isFromFolder else { throw error }
        batch.unreadable.append(UnreadableEbook(file: page, reason: "\(error)"))
      }
    }
    try send(batch)
  }
}
