import Glibc
import Platform

/// A folder that a job fills. It has a record of the job's files, so that no other file is ever removed.
final class OutputFolder {
  let path: String
  private(set) var changes: FileChanges = FileChanges()
  private var record: WrittenFiles
  private var claimed: Set<String> = []
  private var prepared: Set<String> = []

  /// Each `job` has a record of its own, so several can share a folder.
  init(_ path: String, job: String) throws {
    self.path = path
    record = try WrittenFiles(in: path, job: job)
  }

  /// Whether the job has left files here before.
  var wasFilled: Bool { !record.files.isEmpty }

  func hasWritten(_ name: String) -> Bool { record.files[name] != nil }

  /// Refuses names that the job has not written here before, if a file of the user's has one.
  func refuseToOverwriteForeignFiles(named names: [String], as kind: OutputKind) throws(OverwriteRefusal) {
    let unlisted = names.filter { !hasWritten($0) }.map { Path.join(path, $0) }
    if let path = unlisted.first(where: kind.isForeign) { throw .foreign(path: path) }
  }

  /// The full path of a file that the job is about to write.
  func claim(_ name: String) throws -> String {
    let file = Path.join(path, name)
    let folder = Path.folder(of: file)
    if prepared.insert(folder).inserted { try Files.makeFolder(folder) }
    Temporary.removeLeftovers(in: folder)
    claimed.insert(name)
    return file
  }

  func write(_ bytes: [UInt8], to name: String) throws {
    let file = try AtomicFile(path: claim(name))
    try file.write(bytes)
    changes.count(changed: try file.commit(flushing: false))
  }

  /// For a file that is already as it should be.
  func keep(_ name: String) throws {
    _ = try claim(name)
    count(changed: false)
  }

  func count(changed: Bool) { changes.count(changed: changed) }

  /// Removes the files that the job made before and has not claimed this time, except those that it `spares`.
  func finish(sparing spares: (String) -> Bool = { _ in false }) throws {
    for name in record.files.keys.sorted() where !claimed.contains(name) && !spares(name) {
      try remove(name)
      record.files[name] = nil
    }
    for name in claimed { record.files[name] = "" }
    try record.save()
  }

  /// Whatever the record says, this does not reach beyond the folder, by `..` or through a link.
  private func remove(_ name: String) throws {
    let file = Path.join(path, name)
    guard Files.exists(file), !Files.isFolder(file), Path.isInside(file, folder: path) else { return }
    try Files.remove(file)
    changes.removed.append(file)
    Files.removeEmptyFolders(from: Path.folder(of: file), upTo: path)
  }
}

/// What a job did to files.
package struct FileChanges: Sendable {
  package var written: Int = 0
  package var unchanged: Int = 0
  package var removed: [String] = []

  mutating func count(changed: Bool) {
    if changed { written += 1 } else { unchanged += 1 }
  }
}

extension Files {
  /// Removes `folder` and those above it while they are empty, stopping short of `top`.
  static func removeEmptyFolders(from folder: String, upTo top: String) {
    var folder = folder
    while Path.isInside(folder, folder: top), rmdir(folder) == 0 { folder = Path.folder(of: folder) }
  }
}
