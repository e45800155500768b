import Glibc
import Platform

/// A folder that a job fills. A hidden list in it names the job's files, so that no other file is ever removed.
final class OutputFolder {
  let path: String
  private(set) var changes: FileChanges = FileChanges()
  private let listPath: String
  private let earlier: Set<String>
  private var current: Set<String> = []
  private var prepared: Set<String> = []

  /// Each `job` has a list of its own, so several can share a folder.
  init(_ path: String, job: String) throws {
    self.path = path
    listPath = Path.join(path, ".shelfie-\(job).list")
    let lines = Files.exists(listPath) ? try Files.read(listPath, limit: 1 << 28).split(separator: 0x0A) : []
    earlier = Set(lines.map { String(decoding: $0, as: UTF8.self) })
  }

  /// Whether the job has left files here before.
  var wasFilled: Bool { !earlier.isEmpty }

  /// The full path of a name that the job has not written here before, and that may so be another's.
  func pathIfUnlisted(_ name: String) -> String? { earlier.contains(name) ? nil : Path.join(path, name) }

  /// The full path of a file that the job is about to write.
  func claim(_ name: String) throws -> String {
    let file = Path.join(path, name)
    let folder = Path.folder(of: file)
    if prepared.insert(folder).inserted {
      try Files.makeFolder(folder)
      Temporary.removeLeftovers(in: folder)
    }
    current.insert(name)
    return file
  }

  func write(_ bytes: [UInt8], to name: String) throws {
    let file = try AtomicFile(path: claim(name))
    try file.write(bytes)
    changes.count(changed: try file.commit(flushing: false))
  }

  func count(changed: Bool) { changes.count(changed: changed) }

  /// Removes the files that the job made before and has not claimed this time, except those that it `spares`.
  func finish(sparing spares: (String) -> Bool = { _ in false }) throws {
    for name in earlier.subtracting(current).sorted() {
      if spares(name) { current.insert(name) } else { try remove(name) }
    }
    guard !current.isEmpty else { return try Files.remove(listPath) }
    try AtomicFile.write(Array(current.sorted().map { $0 + "\n" }.joined().utf8), to: listPath)
  }

  /// Whatever the list says, this does not reach beyond the folder, by `..` or through a link.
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
