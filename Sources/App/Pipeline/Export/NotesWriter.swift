import Books
import Collage
import Exporters
import Imaging
import Platform

/// Keeps a folder of notes up to date, one for each book. The reader may write in a note, rename it or move it.
///
/// So a note is not simply shelfie's or the reader's, as other files are. `NoteFile` tells its parts apart, and the
/// manifest gets a digest for it only while all of them are shelfie's. Say the reader adds a paragraph at the end of
/// a note. A new rating still reaches the note, the paragraph stays, and deleting the book does not remove the note.
final class NotesWriter {
  static let job: String = "notes"
  /// The characters that stand around the path in a Markdown link, a wiki link or a property.
  private static let linkDelimiters: String = "()[]|\n\" "

  private let library: Library
  private let view: LibraryView
  private let filter: Filter
  private let folder: OutputFolder
  private var existingNotes: NoteFinder
  /// Hashes of the names in the folder, as a file system that ignores case would compare them.
  private var takenNames: Set<UInt64>
  /// The covers that are shown in notes which are no longer brought up to date.
  private var coversInUse: Set<String> = []
  private var report: ExportReport = ExportReport()

  init(library: Library, view: LibraryView, filter: Filter, folder: OutputFolder) throws {
    self.library = library
    self.view = view
    self.filter = filter
    self.folder = folder
    existingNotes = try NoteFinder(in: folder)
    takenNames = Set(try Files.names(in: folder.path).map(Self.hash(ofName:)))
  }

  func write(progress: (Int, Int) -> Void) throws -> ExportReport {
    try UnlistedFiles(in: folder).adoptCoversOfNotes { storedName in
      folder.isFilledBySiteOrRun || library.catalog.covers.has(storedName)
    }

    // The books go by id, so that of two with one title the older gets the plain name, whatever order was asked for.
    let ids = try library.catalog.withCache(kibibytes: LibraryView.singlePassCacheKibibytes) {
      try view.bookIDs(matching: filter).sorted()
    }
    let copier = CoverCopy(use: .notes, folder: folder, covers: library.coverCache ?? CoverCache())
    try view.forEachBatch(of: ids) { books in
      try write(books, copier: copier)
      report.books += books.count
      progress(report.books, ids.count)
    }

    try listLeftovers()
    return report
  }

  /// Whether an earlier file stays. Only a cover does, while a note of the reader's shows it.
  func keeps(_ name: String) -> Bool {
    guard coversInUse.contains(name) else { return false }

    // An adopted cover, whose books are unknown, still has the photo's metadata. It stays only in the reader's own
    // vault.
    let isFreeOfMetadata = folder.entry(named: name)?.books != nil
    return view.audience.isReader || isFreeOfMetadata
  }

  private func write(_ books: [ShownBook], copier: CoverCopy) throws {
    let ids = books.map(\.book.id)
    let manifestKeys = try view.keys(of: ids)
    let noteKeys = try view.stableKeys(of: ids)
    let booksWithCovers = books.filter { $0.coverPath != nil }.map { CollageBook($0) }
    let covers = try copier.write(of: booksWithCovers, keys: manifestKeys)

    for shown in books {
      let id = shown.book.id
      try write(shown, key: noteKeys[id], cover: covers[id]?.path, manifestKey: manifestKeys[id])
    }
  }

  private func write(_ shown: ShownBook, key: String, cover: String?, manifestKey: BookKey?) throws {
    let existingName = existingNotes.take(key: key)
    let name = existingName ?? claimName(for: shown, key: key)
    let recipe = recipe(of: shown, key: key, cover: cover)
    if existingName != nil, try folder.keep([name], madeBy: recipe) { return }

    let listedBooks: [BookKey] = if let manifestKey { [manifestKey] } else { [] }
    let plan = OutputFolder.Plan(name: name, mark: .unmarked, books: listedBooks, recipe: recipe)
    let path = try folder.prepare(name)

    let note = BookNote(shown, key: key, cover: cover)
    let freshBytes = NoteFile().updated(with: note) ?? []
    guard existingName != nil else {
      try replace(plan, with: freshBytes, isEditedByReader: false)
      return
    }

    let existingBytes = try Files.read(path, limit: NoteFinder.mostBytes)
    if existingBytes == freshBytes {
      try folder.recordUnchanged(plan, digest: FileDigest(of: freshBytes))
      return
    }

    guard let existing = NoteFile(existingBytes) else {
      // A note whose parts cannot be told apart is wholly the reader's.
      try replace(plan, with: existingBytes, isEditedByReader: true)
      reportKeptNote(at: path, holding: existingBytes)
      return
    }

    let withNotes = existing.hasPrivateSection ? try privateNote(of: shown.book.id, key: key) : nil
    let updatedBytes = existing.updated(with: note, withNotes: withNotes) ?? existingBytes
    try replace(plan, with: updatedBytes, isEditedByReader: existing.isEditedByReader)
    if existing.isTextEditedByReader {
      reportKeptNote(at: path, holding: updatedBytes)
    }
  }

  /// It starts with the note's key, so that `NoteFinder` need not read a note that is untouched.
  private func recipe(of shown: ShownBook, key: String, cover: String?) -> String {
    var recipe = view.recipe(of: shown)
    recipe.add(cover)
    return NoteFinder.tag(ofKey: key) + " " + recipe.text
  }

  private func replace(_ plan: OutputFolder.Plan, with bytes: [UInt8], isEditedByReader: Bool) throws {
    let file = try AtomicFile(path: folder.path(of: plan.name))
    try file.write(bytes)

    let digest = Self.digest(of: bytes, isEditedByReader: isEditedByReader)
    // What the reader wrote cannot be made again, so it is worth the wait for the disk.
    try folder.commit(file, as: plan, digest: digest, flushing: isEditedByReader)
  }

  /// Reports a note whose text is no longer brought up to date, and warns if that text holds private notes.
  private func reportKeptNote(at path: String, holding bytes: [UInt8]) {
    report.keptNotes.append(path)
    coversInUse.formUnion(Self.covers(in: bytes))
    if !view.audience.seesNotes, NoteFile(bytes)?.hasPrivateSection == true {
      folder.report(.stillShowing(path: path))
    }
  }

  /// The book's note with the reader's private notes. It is never written: it only shows which words are private.
  private func privateNote(of id: Int, key: String) throws -> BookNote? {
    let readersView = LibraryView(library, for: .reader())
    guard let shown = try readersView.books([id]).first else { return nil }
    return BookNote(shown, key: key, cover: nil)
  }

  /// Lists this export's notes that have lost their book under their present names, so that they are tidied up.
  private func listLeftovers() throws {
    let leftovers = existingNotes.leftovers
    guard !leftovers.isEmpty else { return }

    let owners = try NoteOwners(library: library, folder: folder)
    for name in leftovers {
      let path = folder.path(of: name)
      guard let key = try NoteFinder.key(ofNoteAt: path) else { continue }
      guard var entry = owners.entry(ofOwnNote: name, key: key) else { continue }

      let bytes = try Files.read(path, limit: NoteFinder.mostBytes)
      let isEditedByReader = NoteFile(bytes)?.isEditedByReader ?? true
      entry.digest = Self.digest(of: bytes, isEditedByReader: isEditedByReader)
      folder.list(name, as: entry)

      if isEditedByReader {
        report.notesWithoutBooks.append(path)
        coversInUse.formUnion(Self.covers(in: bytes))
      }
    }
  }

  /// Takes the first free name of `STEM.md`, `STEM (TAIL).md`, `STEM (TAIL 2).md` and so on, with the key's tail.
  private func claimName(for shown: ShownBook, key: String) -> String {
    let stem = BookNote.name(of: shown.book)
    var name = stem + ".md"
    var attempt = 0
    while !takenNames.insert(Self.hash(ofName: name)).inserted {
      attempt += 1
      let number = attempt > 1 ? " \(attempt)" : ""
      name = "\(stem) (\(key.suffix(NoteOwners.tailLength))\(number)).md"
    }
    return name
  }

  /// A note that the reader has written in gets a digest that no file fits, so that it is never removed.
  private static func digest(of note: [UInt8], isEditedByReader: Bool) -> FileDigest {
    isEditedByReader ? ManifestEntry.digestOfNoFile : FileDigest(of: note)
  }

  private static func hash(ofName name: String) -> UInt64 { FastHash.of(name.composed.caseFolded.utf8) }

  /// The paths of the covers that a note links to.
  private static func covers(in note: [UInt8]) -> [String] {
    let words = note.split { linkDelimiters.utf8.contains($0) }
    let paths = words.filter { $0.starts(with: "covers/".utf8) }
    return paths.map { String(decoding: $0, as: UTF8.self) }
  }
}
