import Books
import Exporters
import Platform

/// Distinguishes this export's notes from those of another catalog in the same folder, or of another export below it.
///
/// Say a partner's catalog writes into the same vault. Its notes match none of this export's books, but must not be
/// removed for that. The reader may have renamed a note since the manifest listed it, so a note is identified by the
/// tail of its key, which is also the tail of its book's `BookKey`.
struct NoteOwners {
  /// How many characters at the end of a note's key are its tail.
  static let tailLength: Int = 6

  private let maker: Maker
  /// Whether the notes are written as a part of `shelfie run`.
  private let isRun: Bool
  /// The manifest's entries for notes.
  private var entriesByTail: [String: ManifestEntry] = [:]
  /// The key of every record in this catalog.
  private var keysByTail: [String: BookKey] = [:]

  init(library: Library, folder: OutputFolder) throws {
    maker = folder.maker
    isRun = folder.isFilledBySiteOrRun
    for file in folder.earlierFiles(ofJob: NotesWriter.job) where file.name.hasSuffix(".md") {
      guard let key = file.entry.books?.keys.first else { continue }
      entriesByTail[key.tail] = file.entry
    }
    try library.catalog.forEachKey(ofRecords: nil) { _, recordKey in
      let key = BookKey(recordKey)
      keysByTail[key.tail] = key
    }
  }

  /// What the manifest should say of the note, apart from its digest. Nil if the note is another export's.
  func entry(ofOwnNote name: String, key: String) -> ManifestEntry? {
    let tail = String(key.suffix(Self.tailLength))
    let keyInCatalog = keysByTail[tail]

    if let entry = entriesByTail[tail] {
      if entry.maker.catalog == maker.catalog { return entry }
      // An entry that names no catalog is this catalog's if the book is.
      if entry.maker.catalog == nil, keyInCatalog != nil { return entry }
      return nil
    }

    // A run owns every unlisted note. For other jobs, one in a subfolder may belong to an export of version 1.
    let isOwnBookAtTop = keyInCatalog != nil && !name.has("/")
    guard isRun || isOwnBookAtTop else { return nil }

    // A key that names no record stands for a book that is gone.
    let book = keyInCatalog ?? BookKey(RecordKey(source: "", id: key))
    return ManifestEntry(maker: maker, digest: ManifestEntry.digestOfNoFile, books: BookKeyList([book]))
  }
}
