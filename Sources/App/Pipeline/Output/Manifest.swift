import Books
import Glibc
import Platform

/// The list of the files that shelfie has made in one folder. It is stored there, as `.shelfie-manifest`.
///
/// It is written ahead of the files. Before `emma.html` is put in place, a line with its new digest is added to the
/// end. If the job is then killed, the page has two lines, and the one whose digest fits the page is right. A job that
/// ends well writes the whole list again, with one line for each file.
final class Manifest {
  static let fileName: String = ".shelfie-manifest"
  /// How the first line starts, in every version of the format.
  private static let signature: String = "shelfie-manifest "
  private static let header: String = signature + "1"
  /// How many bytes are gathered before they are written.
  private static let bufferSize: Int = 1 << 16

  /// The entries by the file's path from the folder. A change made here reaches the disk with the next `save`.
  var entries: [String: ManifestEntry] = [:]
  /// False if the folder had no manifest with a header that could be read.
  private(set) var wasFound: Bool = false
  private let folder: String
  private let path: String
  /// The file, open for appending from the first `append` until `save`.
  private var descriptor: Int32?

  init(in folder: String) throws {
    self.folder = folder
    path = Path.join(folder, Self.fileName)
    if Files.isLink(path) { throw OverwriteRefusal.link(path: path) }
    if Files.exists(path) {
      try load()
    }
  }

  deinit { closeFile() }

  static func exists(in folder: String) -> Bool { Files.isRegular(Path.join(folder, fileName)) }

  /// Adds the entry to the manifest on disk at once. Call it just before the file is put in place.
  func append(_ entry: ManifestEntry, named name: String) throws {
    let descriptor = try openForAppending()
    var line: [UInt8] = []
    ManifestLine.append(entry, named: name, to: &line)
    try line.withUnsafeBytes { try Files.write($0, to: descriptor, named: path) }
    entries[name] = entry
  }

  /// Writes the manifest with one line for each file, or removes it if it lists none.
  func save() throws {
    closeFile()
    if entries.isEmpty {
      try Files.remove(path)
    } else {
      try writeWhole()
    }
  }

  private func load() throws {
    var makers: [String: Maker] = [:]
    try Files.forEachLine(of: path) { line in
      guard wasFound else {
        wasFound = try isHeader(line)
        return
      }
      guard let file = ManifestLine.read(line, makers: &makers) else { return }

      // Of two lines for one file the later wins, unless the file on disk still fits the earlier.
      if let earlier = entries[file.name], earlier.digest.fits(Path.join(folder, file.name)) { return }
      entries[file.name] = file.entry
    }
  }

  /// Throws for the header of another version.
  private func isHeader(_ line: ArraySlice<UInt8>) throws -> Bool {
    guard line.starts(with: Self.signature.utf8) else { return false }
    guard line.elementsEqual(Self.header.utf8) else {
      throw StageError("\(path) was written by a newer shelfie. Upgrade shelfie, or name another folder with --out")
    }
    return true
  }

  /// Added lines have to follow a header and a complete line, so a manifest that lacks either is written anew first.
  private func openForAppending() throws -> Int32 {
    if let descriptor { return descriptor }

    let isComplete = wasFound && Files.readEnds(of: path, count: 1)?.end == [UInt8(ascii: "\n")]
    if !isComplete {
      try writeWhole()
    }
    let opened = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
    guard opened >= 0 else { throw FileError("write", path) }
    descriptor = opened
    return opened
  }

  private func writeWhole() throws {
    let file = try AtomicFile(path: path)
    let names = entries.keys.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }

    var bytes = Array((Self.header + "\n").utf8)
    for name in names {
      if let entry = entries[name] {
        ManifestLine.append(entry, named: name, to: &bytes)
      }
      if bytes.count >= Self.bufferSize {
        try file.write(bytes)
        bytes.removeAll(keepingCapacity: true)
      }
    }
    try file.write(bytes)
    try file.commit()
  }

  private func closeFile() {
    if let descriptor {
      close(descriptor)
    }
    descriptor = nil
  }
}
