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
    let typeBytes = try archive["mimetype"]?.bytes(limit: 200) ?? []
    let type = String(decoding: typeBytes, as: UTF8.self)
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
      archive = try ZipArchive(bytes: readWhole(source, first: first), mostMembers: Limits.members)
      size = source.bytesUsed
    }
    try refuseBomb(archive, storedSize: size)
    return (archive, size)
  }

  /// A zip archive is read from its end, so one that comes from a stream has to be held in memory.
  private static func readWhole(_ source: GzipReader, first: [UInt8]) throws -> [UInt8] {
    var bytes = first
    while true {
      let chunk = try source.nextChunk()
      if chunk.isEmpty { return bytes }
      bytes += chunk
      guard bytes.count <= Limits.mostUnpackedBytes(from: source.bytesUsed) else { throw Limits.expandsTooMuch }
      guard bytes.count <= Limits.mostBytesInMemory else {
        throw Refusal("an archive of more than \(Limits.spelled(Limits.mostBytesInMemory)) has to be a file of its own")
      }
    }
  }

  /// The total also catches members that overlap. Each member's own ratio catches a bomb that is hidden among pictures.
  private static func refuseBomb(_ archive: ZipArchive, storedSize: Int) throws {
    let totalSize = archive.members.reduce(0) { $0 + $1.size }
    guard totalSize <= Limits.mostUnpackedBytes(from: storedSize) else { throw Limits.expandsTooMuch }
    for member in archive.members where member.size > Limits.mostUnpackedBytes(from: member.packedSize) {
      throw Limits.expandsTooMuch
    }
  }
}
