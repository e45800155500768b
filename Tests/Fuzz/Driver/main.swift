import Books
import CFuzzer
import Importers
import TestSupport

/// Any bytes may be refused, but none may crash or hang a reader, or break what `ImportEvent` promises.
func read(_ input: ImportInput) {
  var hasDetected = false
  do {
    try Importer.read(input, options: ReadOptions()) { event in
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

/// No changed archive would pass its checksums, so one is made around the bytes when their first line asks for it.
@MainActor func input(from bytes: [UInt8]) -> ImportInput {
  let kind = bytes.prefix { $0 != 10 }
  let parts =
    String(decoding: bytes.dropFirst(kind.count + 1), as: UTF8.self).split(separator: "\n%%\n").map(String.init) + [
      "", "", "",
    ]
  switch String(decoding: kind, as: UTF8.self) {
  case "%xlsx":
    return ImportInput(
      bytes: TestWorkbook.excel(sheets: [("2024", parts[0])], strings: parts[1], formats: [parts[2]]), name: "input")
  case "%ods": return ImportInput(bytes: TestWorkbook.openDocument(parts[0]), name: "input")
  case "%epub":
    return ImportInput(
      bytes: epub(parts[0], contents: parts[1], files: [("text/p.html", Array(parts[2].utf8))]), name: "input")
  default:
    // A Calibre library is read only from a file.
    guard bytes.starts(with: "SQLite".utf8), let path = try? folder.write("metadata.db", bytes: bytes) else {
      return ImportInput(bytes: bytes, name: "input")
    }
    return ImportInput(path: path)
  }
}

let folder = try ScratchFolder()
var count = CommandLine.argc
var arguments = Optional(CommandLine.unsafeArgv)
LLVMFuzzerRunDriver(&count, &arguments) { start, count in
  let bytes = Array(UnsafeBufferPointer(start: start, count: count))
  read(MainActor.assumeIsolated { input(from: bytes) })
  return 0
}
