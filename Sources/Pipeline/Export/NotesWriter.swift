import Books
import Exporters
import Platform

/// Keeps a folder of notes, one a book. A note is known by the key in it, so the reader may rename or move it.
struct NotesWriter {
  private static let mostBytes: Int = 64 << 20

  let library: Library
  let request: ExportRequest
  /// Its record lists only the covers, since whether a note may go depends on what is in it.
  let folder: OutputFolder

  func write(progress: (Int, Int) -> Void) throws -> ExportReport {
    let (ids, keys) = try ExportStage(library).booksWithKeys(matching: request.filter)
    try Files.makeFolder(folder.path)
    // By a hash of the key, which takes less memory than the key.
    var notes: [UInt64: String] = [:]
    try findNotes(in: "", depth: 0, adding: &notes)
    var report = ExportReport(books: ids.count)
    var coversInUse: Set<String> = []
    var taken = Set(try Files.names(in: folder.path).map { FastHash.of($0.composed.caseFolded.utf8) })
    var done = 0
    // The older book gets the plain name, whatever the order asked for.
    try library.forEachBatch(of: ids.sorted()) { books in
      for book in books {
        let key = keys[book.id]
        let known = notes.removeValue(forKey: FastHash.of(key.utf8))
        let path = Path.join(folder.path, known ?? Self.freeName(for: book, key: key, taken: &taken))
        let bytes = try known.map { _ in try Files.read(path, limit: Self.mostBytes) }
        let note = BookNote(book, key: key, cover: try copyCover(of: book), includesNotes: request.includesNotes)
        let fresh = NoteFile().updated(with: note)
        let old = fresh == bytes ? nil : bytes.map(NoteFile.init) ?? NoteFile()
        if fresh != bytes, old?.isTextTheReaders != false {
          report.keptNotes.append(path)
          coversInUse.formUnion(Self.covers(in: bytes ?? []))
        }
        guard let old, let new = bytes == nil ? fresh : old.updated(with: note), new != bytes else {
          folder.count(changed: false)
          continue
        }
        let file = try AtomicFile(path: path)
        try file.write(new)
        // What the reader wrote cannot be made again.
        folder.count(changed: try file.commit(flushing: old.isWrittenIn))
      }
      done += books.count
      progress(done, ids.count)
    }
    var removed: [String] = []
    for path in notes.values.sorted().map({ Path.join(folder.path, $0) }) {
      let bytes = try Files.read(path, limit: Self.mostBytes)
      if NoteFile(bytes)?.isWrittenIn == false {
        try Files.remove(path)
        removed.append(path)
      } else {
        report.notesWithoutBooks.append(path)
        coversInUse.formUnion(Self.covers(in: bytes))
      }
    }
    try folder.finish(sparing: coversInUse.contains)
    report.files = folder.changes
    report.files.removed += removed
    return report
  }

  /// Of two notes with one key, the one with the shorter name is the note, and the other the reader's copy.
  private func findNotes(in part: String, depth: Int, adding notes: inout [UInt64: String]) throws {
    for name in try Files.names(in: Path.join(folder.path, part)) where !name.hasPrefix(".") && name != "covers" {
      let (relative, path) = (part + name, Path.join(folder.path, part + name))
      guard !Files.isLink(path) else { continue }
      if Files.isFolder(path) {
        if depth < 8 { try findNotes(in: relative + "/", depth: depth + 1, adding: &notes) }
      } else if name.hasSuffix(".md"), let key = try Self.key(ofNoteAt: path).map({ FastHash.of($0.utf8) }) {
        notes[key] = [notes[key] ?? relative, relative].min { ($0.utf8.count, $0) < ($1.utf8.count, $1) }
      }
    }
  }

  /// The key is nearly always near the start, which spares reading the rest.
  private static func key(ofNoteAt path: String) throws -> String? {
    if let key = (Files.readEnds(of: path, count: 2048)?.start).flatMap(NoteFile.key) { return key }
    return NoteFile.key(in: try Files.read(path, limit: mostBytes))
  }

  /// Names are compared as a file system that ignores case would.
  private static func freeName(for book: Book, key: String, taken: inout Set<UInt64>) -> String {
    let stem = BookNote.name(of: book)
    var (name, attempt) = (stem + ".md", 0)
    while !taken.insert(FastHash.of(name.composed.caseFolded.utf8)).inserted {
      attempt += 1
      name = "\(stem) (\(key.suffix(6))\(attempt > 1 ? " \(attempt)" : "")).md"
    }
    return name
  }

  /// A cover is named by its content, so one that is there is right.
  private func copyCover(of book: Book) throws -> String? {
    guard let stored = book.cover, Files.isRegular(stored) else { return nil }
    let name = "covers/\(Path.name(of: stored).prefix(20)).\(Path.fileExtension(of: stored))"
    if Files.exists(Path.join(folder.path, name)) {
      _ = try folder.claim(name)
    } else {
      try folder.write(Files.read(stored, limit: Self.mostBytes), to: name)
    }
    return name
  }

  private static func covers(in note: [UInt8]) -> [String] {
    note.split { "()[]|\n\" ".utf8.contains($0) }.filter { $0.starts(with: "covers/".utf8) }.map {
      String(decoding: $0, as: UTF8.self)
    }
  }
}
