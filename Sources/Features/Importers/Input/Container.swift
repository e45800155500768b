import Books
import Platform

/// A zip archive, by what it holds.
enum Container {
  case excel(mainPart: String)
  case openDocument
  case epub
  /// Files that each have to be read on their own.
  case files

  init(_ archive: ZipArchive) throws {
    let type = try archive["mimetype"]?.bytes(limit: 200).map { String(decoding: $0, as: UTF8.self) } ?? ""
    if type.includes("epub") || archive["META-INF/container.xml"] != nil {
      self = .epub
    } else if type.includes("opendocument.spreadsheet"), archive["encrypted-package"] == nil {
      self = .openDocument
    } else if let path = try ExcelWorkbook.mainPart(of: archive) {
      self = .excel(mainPart: path)
    } else if let refusal = ForeignFile.refusal(of: archive) {
      throw refusal
    } else {
      self = .files
    }
  }

  /// Returns the archive and its size on disk. `first` is the chunk that was already taken from the source.
  static func open(_ input: ImportInput, _ source: GzipReader, first: [UInt8]) throws -> (ZipArchive, storedSize: Int) {
    let archive: ZipArchive
    let size: Int
    if case .file(let path) = input.origin, !source.isGzipped, Files.isRegular(path) {
      archive = try ZipArchive(path: path, mostMembers: Limits.members)
      size = Int(Files.status(path)?.st_size ?? 0)
    } else {
      var bytes = first
      while case let chunk = try source.nextChunk(), !chunk.isEmpty {
        bytes += chunk
        guard bytes.count <= Limits.unpacked(from: source.bytesUsed) else { throw Limits.expandsTooMuch }
        guard bytes.count <= Limits.heldWhole else {
          throw Refusal("an archive of more than \(Limits.spelled(Limits.heldWhole)) has to be a file of its own")
        }
      }
      (archive, size) = (try ZipArchive(bytes: bytes, mostMembers: Limits.members), source.bytesUsed)
    }
    // The sum also catches members that overlap, and a member's own ratio a bomb that is hidden among pictures.
    guard archive.members.reduce(0, { $0 + $1.size }) <= Limits.unpacked(from: size),
      archive.members.allSatisfy({ $0.size <= Limits.unpacked(from: $0.packedSize) })
    else { throw Limits.expandsTooMuch }
    return (archive, size)
  }
}
