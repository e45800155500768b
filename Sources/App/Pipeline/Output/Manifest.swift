import Books
import Glibc
import Platform

/// The list of the files that shelfie has made in one folder. It lies there, as `.shelfie-manifest`.
///
/// It is written ahead of the files. Before `emma.html` is put in place, a line with its new digest is added to the end.
/// If the job is then killed, the page has two lines, and the one that fits the page is right. A job that ends well
/// writes the whole list again, with one line for each file.
final class Manifest {
  static let fileName: String = ".shelfie-manifest"
  private static let signature: String = "shelfie-manifest "
  private static let header: String = signature + "1"

  /// By the file's path from the folder. A change made here reaches the disk with the next `save`.
  var entries: [String: ManifestEntry] = [:]
  /// False if the folder had none that could be read.
  private(set) var wasFound: Bool = false
  private let folder: String
  private let path: String
  /// Open from the first line that is added.
  private var descriptor: Int32 = -1

  init(in folder: String) throws {
    self.folder = folder
    path = Path.join(folder, Self.fileName)
    if Files.isLink(path) { throw OverwriteRefusal.link(path: path) }
    if Files.exists(path) { try load() }
  }

  static func exists(in folder: String) -> Bool { Files.isRegular(Path.join(folder, fileName)) }

  deinit { closeFile() }

  /// Call it just before the file is put in place.
  func announce(_ entry: ManifestEntry, named name: String) throws {
    if descriptor < 0 {
      try writeWhole()
      descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
      guard descriptor >= 0 else { throw FileError("write", path) }
    }
    var line: [UInt8] = []
    ManifestLine.append(entry, named: name, to: &line)
    try line.withUnsafeBytes { try Files.write($0, to: descriptor, named: path) }
    entries[name] = entry
  }

  func save() throws {
    closeFile()
    if entries.isEmpty { try Files.remove(path) } else { try writeWhole() }
  }

  private func load() throws {
    var makers: [String: Maker] = [:]
    try Files.forEachLine(of: path) { line in
      guard wasFound else { return try readHeader(line) }
      guard let (name, entry) = ManifestLine.read(line, makers: &makers) else { return }
      let isEarlierLineRight = entries[name]?.digest.fits(Path.join(folder, name)) == true
      if !isEarlierLineRight { entries[name] = entry }
    }
  }

  private func readHeader(_ line: ArraySlice<UInt8>) throws {
    guard line.starts(with: Self.signature.utf8) else { return }
    guard line.elementsEqual(Self.header.utf8) else {
      throw StageError("\(path) was written by a newer shelfie. Upgrade shelfie, or name another folder with --out")
    }
    wasFound = true
  }

  private func writeWhole() throws {
    let file = try AtomicFile(path: path)
    var bytes = Array((Self.header + "\n").utf8)
    for name in entries.keys.sorted(by: { $0.utf8.lexicographicallyPrecedes($1.utf8) }) {
      if let entry = entries[name] { ManifestLine.append(entry, named: name, to: &bytes) }
      guard bytes.count >= 1 << 16 else { continue }
      try file.write(bytes)
      bytes.removeAll(keepingCapacity: true)
    }
    try file.write(bytes)
    try file.commit()
  }

  private func closeFile() {
    if descriptor >= 0 { close(descriptor) }
    descriptor = -1
  }
}
