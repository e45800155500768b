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
      if case .record(let record) = event {
        check(record)
      }
    }
    precondition(hasDetected, "no detection")
  } catch {
    precondition(error is ImportError, "an error that does not name the file: \(error)")
  }
}

/// Stops the program unless the record identifies a book, and has neither an undated reading nor empty text.
func check(_ record: Record) {
  let identifiesBook = record.title != nil || record.edition.isbn != nil || !record.identifiers.isEmpty
  precondition(identifiesBook, "a nameless book")

  for reading in record.readings {
    precondition(reading.started != nil || reading.finished != nil, "a reading with no date")
  }

  let optionalTexts = [record.title, record.review, record.notes, record.description, record.edition.publisher]
  let names = record.tags + record.genres + record.subjects + record.series.map(\.name)
  for text in optionalTexts.compactMap(\.self) + names {
    precondition(!text.isEmpty, "empty text in \(record)")
  }
}

/// The archive that the first line of the bytes asks for: `%xlsx`, `%ods` or `%epub`. Nil if it is none of these.
///
/// An archive that the fuzzer had changed would fail its checksums, so the fuzzer changes only the text that goes
/// inside. That text follows the first line, in up to three parts with a line of `%%` between them.
func archive(describedBy bytes: [UInt8]) -> [UInt8]? {
  let firstLine = bytes.prefix { $0 != UInt8(ascii: "\n") }
  let text = String(decoding: bytes.dropFirst(firstLine.count + 1), as: UTF8.self)
  var parts = text.split(separator: "\n%%\n").map(String.init)
  while parts.count < 3 {
    parts.append("")
  }

  switch String(decoding: firstLine, as: UTF8.self) {
  case "%xlsx": return TestWorkbook.excel(sheets: [("2024", parts[0])], strings: parts[1], formats: [parts[2]])
  case "%ods": return TestWorkbook.openDocument(parts[0])
  case "%epub": return epub(parts[0], contents: parts[1], files: [("text/p.html", Array(parts[2].utf8))])
  default: return nil
  }
}

@MainActor func input(from bytes: [UInt8]) -> ImportInput {
  if let archive = archive(describedBy: bytes) {
    return ImportInput(bytes: archive, name: "input")
  }
  // A database is read only from a file.
  if bytes.starts(with: "SQLite".utf8), let path = try? folder.write("metadata.db", bytes: bytes) {
    return ImportInput(path: path)
  }
  // What starts with front matter is read as the one note of a folder.
  if bytes.starts(with: "---\n".utf8), let path = try? folder.write("notes/input.md", bytes: bytes) {
    let notes = NoteFolder(path: folder.path("notes"), notes: [path], pictures: [])
    return ImportInput(notes: notes)
  }
  return ImportInput(bytes: bytes, name: "input")
}

let folder = try ScratchFolder()
var argumentCount = CommandLine.argc
var arguments = Optional(CommandLine.unsafeArgv)
LLVMFuzzerRunDriver(&argumentCount, &arguments) { start, count in
  let bytes = Array(UnsafeBufferPointer(start: start, count: count))
  read(MainActor.assumeIsolated { input(from: bytes) })
  return 0
}
