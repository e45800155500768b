import Books
import Catalog
import Importers
import Platform
import Reconcile

/// A source as an import finds it.
struct Source {
  /// The name in the keys of its records.
  let name: String
  /// The name that reports use, which differs once the reader has renamed the source.
  let shownName: String
  let history: SourceHistory
  /// Where this device has found its files, the latest first.
  let places: [Catalog.SourceFile]

  func hasHadFile(atPathHash hash: String) -> Bool { places.contains { $0.pathHash == hash } }

  /// Whether the file that was found under this hash is there no longer.
  func hasLostFile(atPathHash hash: String?) -> Bool {
    guard let path = path(withHash: hash) else { return false }
    return !Files.exists(path)
  }

  /// Whether the source's newest file is an existing sheet of an unrelated name, such as `2026.csv` for `2025.csv`.
  ///
  /// If the reader goes on importing both, they may be two lists after all.
  func hasMovedToOtherSheet(from file: ImportFile) -> Bool {
    guard !history.hasSeveralLists else { return false }
    guard let newest = history.newest?.details, newest.path != file.pathHash else { return false }
    guard let newestPath = path(withHash: newest.path), Files.exists(newestPath) else { return false }

    let place = SourceFit.Place(of: file.name, beside: newest.fileName ?? "")
    return place == .elsewhere
  }

  /// The options of the source's last file, or if it has several lists, of its last file at this file's path.
  func options(for file: ImportFile) -> SourceOptions? {
    let files = history.importedFiles
    if history.hasSeveralLists, let atSamePath = files.last(where: { $0.details.path == file.pathHash }) {
      return atSamePath.details.options
    }
    return files.last?.details.options
  }

  /// Whether it has had a folder of notes of which those at this path are only a part.
  func hasNotes(around path: String) -> Bool {
    pathsOfNotes.contains { Path.isInside(path, folder: $0) && !Path.areSame(path, $0) }
  }

  func hasNotes(inside folder: String) -> Bool {
    pathsOfNotes.contains { Path.isInside($0, folder: folder) }
  }

  /// Only notes make a folder or a Markdown file the place of a reader's own list.
  private var pathsOfNotes: [String] {
    places.compactMap(\.path).filter { Files.isFolder($0) || NoteFolder.isNote($0) }
  }

  private func path(withHash hash: String?) -> String? {
    places.first { $0.pathHash == hash }?.path
  }
}
