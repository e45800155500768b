import Books
import Collage
import Exporters
import Imaging
import Platform

/// Keeps a folder of notes, one a book. The reader may write in a note, rename it or move it.
///
/// So a note is not simply shelfie's or the reader's, as other files are. `NoteFile` tells its parts apart, and the
/// manifest gets a digest for it only while all of them are shelfie's.
final class NotesWriter {
  static let job: String = "notes"

  private let library: Library
  private let view: LibraryView
  private let filter: Filter
  private let folder: OutputFolder
  private var notes: NoteFinder
  /// Hashes of the names in the folder, as a file system that ignores case would compare them.
  private var takenNames: Set<UInt64>
  /// Those that the reader's own text still shows.
  private var coversInUse: Set<String> = []
  private var report: ExportReport = ExportReport()

  init(library: Library, view: LibraryView, filter: Filter, folder: OutputFolder) throws {
    self.library = library
    self.view = view
    self.filter = filter
    self.folder = folder
    notes = try NoteFinder(in: folder.path)
    takenNames = Set(try Files.names(in: folder.path).map(Self.hash(ofName:)))
  }

  func write(progress: (Int, Int) -> Void) throws -> ExportReport {
    try UnlistedFiles(in: folder).adoptCoversOfNotes { isRun || library.catalog.covers.has($0) }
    // The older book gets the plain name, whatever the order asked for.
    let ids = try library.catalog.withCache(kibibytes: 4000) { try view.bookIDs(matching: filter).sorted() }
    let copier = CoverCopy(use: .notes, folder: folder, covers: library.coverCache ?? CoverCache())
    try view.forEachBatch(of: ids) { books in
      let batchIDs = books.map(\.book.id)
      let keys = try view.keys(of: batchIDs)
      let lastingKeys = try view.lastingKeys(of: batchIDs)
      let covers = try copier.write(of: books.filter { $0.coverPath != nil }.map { CollageBook($0) }, keys: keys)
      for shown in books {
        let id = shown.book.id
        try write(shown, key: lastingKeys[id], cover: covers[id]?.path, listedAs: keys[id].map { [$0] } ?? [])
      }
      report.books += books.count
      progress(report.books, ids.count)
    }
    try listLeftovers()
    return report
  }

  /// A cover stays while the reader's text shows it. One with a photo's metadata stays only in the reader's own vault.
  func keeps(_ name: String) -> Bool {
    coversInUse.contains(name) && (view.audience.isReader || folder.entry(named: name)?.books != nil)
  }

  private var isRun: Bool { folder.maker.catalog == nil }

  private func write(_ shown: ShownBook, key: String, cover: String?, listedAs books: [BookKey]) throws {
    let knownName = notes.take(key: key)
    let plan = OutputFolder.Plan(name: knownName ?? freeName(for: shown, key: key), mark: .unmarked, books: books)
    let path = try folder.prepare(plan.name)
    let note = BookNote(shown, key: key, cover: cover)
    let fresh = NoteFile().updated(with: note) ?? []
    let present = knownName == nil ? nil : try Files.read(path, limit: NoteFinder.mostBytes)
    guard let present, present != fresh else {
      if present == nil { return try replace(plan, with: fresh, isWrittenIn: false) }
      return try folder.noteUnchanged(plan, digest: FileDigest(of: fresh))
    }
    let old = NoteFile(present)
    let withNotes = old?.hasPrivateSection == true ? try privateNote(of: shown.book.id, key: key) : nil
    let new = old?.updated(with: note, withNotes: withNotes) ?? present
    try replace(plan, with: new, isWrittenIn: old?.isWrittenIn ?? true)
    guard old?.isTextTheReaders ?? true else { return }
    report.keptNotes.append(path)
    coversInUse.formUnion(Self.covers(in: new))
    if !view.audience.seesNotes, NoteFile(new)?.hasPrivateSection == true { folder.block(.stillShowing(path: path)) }
  }

  private func replace(_ plan: OutputFolder.Plan, with bytes: [UInt8], isWrittenIn: Bool) throws {
    let file = try AtomicFile(path: folder.path(of: plan.name))
    try file.write(bytes)
    // What the reader wrote cannot be made again, so it is worth the wait for the disk.
    let digest = isWrittenIn ? ManifestEntry.digestOfNoFile : FileDigest(of: bytes)
    try folder.commit(file, as: plan, digest: digest, flushing: isWrittenIn)
  }

  /// It is never written. It only tells which words in a note are the private ones.
  private func privateNote(of id: Int, key: String) throws -> BookNote? {
    try LibraryView(library, for: .reader()).books([id]).first.map { BookNote($0, key: key, cover: nil) }
  }

  /// Lists this export's notes that have lost their book under the names that they have now, so that they are tidied up.
  private func listLeftovers() throws {
    let leftovers = notes.leftovers
    guard !leftovers.isEmpty else { return }
    let owners = try NoteOwners(library: library, folder: folder)
    for name in leftovers {
      let path = folder.path(of: name)
      guard let key = try NoteFinder.key(ofNoteAt: path), var entry = owners.entry(ofOwnNote: name, key: key) else {
        continue
      }
      let bytes = try Files.read(path, limit: NoteFinder.mostBytes)
      let isWrittenIn = NoteFile(bytes)?.isWrittenIn ?? true
      entry.digest = isWrittenIn ? ManifestEntry.digestOfNoFile : FileDigest(of: bytes)
      folder.list(name, as: entry)
      guard isWrittenIn else { continue }
      report.notesWithoutBooks.append(path)
      coversInUse.formUnion(Self.covers(in: bytes))
    }
  }

  private func freeName(for shown: ShownBook, key: String) -> String {
    let stem = BookNote.name(of: shown.book)
    var name = stem + ".md"
    var attempt = 0
    while !takenNames.insert(Self.hash(ofName: name)).inserted {
      attempt += 1
      name = "\(stem) (\(key.suffix(6))\(attempt > 1 ? " \(attempt)" : "")).md"
    }
    return name
  }

  private static func hash(ofName name: String) -> UInt64 { FastHash.of(name.composed.caseFolded.utf8) }

  private static func covers(in note: [UInt8]) -> [String] {
    note.split { "()[]|\n\" ".utf8.contains($0) }.filter { $0.starts(with: "covers/".utf8) }.map {
      String(decoding: $0, as: UTF8.self)
    }
  }
}
