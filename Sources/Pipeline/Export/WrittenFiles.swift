import Collage
import Exporters
import Platform

/// Which files shelfie wrote. It removes only files that a record lists, and replaces only those that bear its mark.
///
/// The record does not decide what may be replaced, since the user may have put a file of their own under a listed
/// name, and a job that starts from a fresh catalog or checkout has no record.
struct WrittenFiles {
  /// Each file's name, with its fingerprint if it has one.
  var files: [String: String] = [:]
  private let path: String
  private let mode: UInt32

  /// The record that one job keeps in a folder that it fills. Its names are relative to the folder.
  init(in folder: String, job: String) throws {
    (path, mode) = (Path.join(folder, ".shelfie-\(job).list"), 0o666)
    try load()
  }

  /// The record of a catalog's collages, by absolute path. Several catalogs may share a folder of pictures, and a
  /// record there would have to name the catalog, so that the same books would give different folders.
  init(collagesOf catalog: String) {
    (path, mode) = (Path.join(Path.folder(of: catalog), ".\(Path.name(of: catalog)).collages"), 0o600)
    try? load()
  }

  func save() throws {
    guard !files.isEmpty else { return try Files.remove(path) }
    let lines = files.sorted(by: <).map { $1.isEmpty ? "\($0)\n" : "\($0)\t\($1)\n" }
    try AtomicFile.write(Array(lines.joined().utf8), to: path, mode: mode)
  }

  private mutating func load() throws {
    let text = String(decoding: Files.exists(path) ? try Files.read(path, limit: 1 << 28) : [], as: UTF8.self)
    // Version 1.0 recorded a collage as its fingerprint, a space, its path and a NUL.
    let isOld = text.utf8.last == 0
    for line in text.split(separator: isOld ? "\0" : "\n") {
      let parts = line.unicodeScalars.split(separator: isOld ? " " : "\t", maxSplits: 1).map(String.init)
      if parts.count == 2 { files[parts[isOld ? 1 : 0]] = parts[isOld ? 0 : 1] } else { files[String(line)] = "" }
    }
  }
}

/// What an output is, and so which mark it bears.
enum OutputKind {
  case picture
  case export(ExportRequest)

  /// Whether the path is a file, not a link, that shelfie wrote as this kind.
  func isMarked(_ path: String) -> Bool {
    guard !Files.isLink(path), let ends = Files.readEnds(of: path, count: 1 << 14) else { return false }
    switch self {
    case .picture: return PictureStamp.isIn(start: ends.start)
    case .export(let request):
      return request.format.recognizes(start: ends.start, end: ends.end, columns: request.columns)
    }
  }

  /// Whether writing the path would lose a file that shelfie did not write.
  func isForeign(_ path: String) -> Bool { Files.hasContent(path) && !isMarked(Path.absolute(path)) }
}
