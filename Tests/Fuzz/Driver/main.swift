import Books
import CFuzzer
import Importers

/// Any bytes may be refused, but none may crash or hang a reader, or break what `ImportEvent` promises.
func read(_ bytes: [UInt8]) {
  var hasDetected = false
  do {
    try Importer.read(ImportInput(bytes: bytes, name: "input"), options: ReadOptions()) { event in
      if case .detected = event {
        precondition(!hasDetected, "a second detection")
        hasDetected = true
      }
      precondition(hasDetected, "an event before the detection")
      if case .record(let record) = event { check(record) }
    }
    precondition(hasDetected, "no detection")
  } catch {
    precondition(error is ImportError, "an error that does not name the file: \(error)")
  }
}

func check(_ record: Record) {
  precondition(record.title != nil || record.edition.isbn != nil || !record.identifiers.isEmpty, "a nameless book")
  precondition(record.readings.allSatisfy { $0.started != nil || $0.finished != nil }, "a reading with no date")
  let optional = [record.title, record.review, record.notes, record.description, record.edition.publisher]
  for text in optional.compactMap({ $0 }) + record.tags + record.genres + record.subjects + record.series.map(\.name) {
    precondition(!text.isEmpty, "empty text in \(record)")
  }
}

var count = CommandLine.argc
var arguments = Optional(CommandLine.unsafeArgv)
LLVMFuzzerRunDriver(&count, &arguments) { start, count in
  read(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}
