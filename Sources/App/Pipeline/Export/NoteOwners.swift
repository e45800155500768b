import Books
import Exporters
import Platform

/// Tells this export's notes from those of another catalog in the same folder, or of another export below it.
///
/// It goes by the end of a note's key, since the reader may have renamed the note since the manifest listed it.
struct NoteOwners {
  private let maker: Maker
  private var listed: [String: ManifestEntry] = [:]
  private var known: [String: BookKey] = [:]

  init(library: Library, folder: OutputFolder) throws {
    maker = folder.maker
    for (name, entry) in folder.earlierFiles where entry.maker.job == NotesWriter.job && name.hasSuffix(".md") {
      if let key = entry.books?.first { listed[key.tail] = entry }
    }
    try library.catalog.forEachKey(ofRecords: nil) { _, record in
      let key = BookKey(record)
      known[key.tail] = key
    }
  }

  /// What the manifest should say of the note, but for its digest. Nil if it is another export's.
  func entry(ofOwnNote name: String, key: String) -> ManifestEntry? {
    let tail = String(key.suffix(6))
    let isRun = maker.catalog == nil
    if let entry = listed[tail] {
      let isOwn = entry.maker.catalog == maker.catalog || (entry.maker.catalog == nil && known[tail] != nil)
      return isOwn ? entry : nil
    }
    // With no entry, a note in a subfolder may be an export of its own, from before there were manifests.
    guard isRun || (known[tail] != nil && !name.has("/")) else { return nil }
    // A key that names no record stands for a book that is gone.
    let book = known[tail] ?? BookKey(RecordKey(source: "", id: key))
    return ManifestEntry(maker: maker, digest: ManifestEntry.digestOfNoFile, books: [book])
  }
}
