import Platform

/// Where the bytes to import come from.
package struct ImportInput: Sendable {
  /// What messages call it.
  package var name: String
  let origin: ByteStream.Origin
  /// The archive that it is a member of.
  private(set) var archive: ZipArchive?
  /// The notes that it stands for, if it is a folder of them.
  package var notes: NoteFolder?

  /// "-" is standard input.
  package init(path: String) {
    if path == "-" {
      name = "standard input"
      origin = .standardInput
    } else {
      name = path
      origin = .file(path)
    }
  }

  package init(notes: NoteFolder) {
    name = notes.path
    origin = .file(notes.path)
    self.notes = notes
  }

  package init(bytes: [UInt8], name: String) {
    self.name = name
    origin = .memory(bytes)
  }

  init(_ member: ZipArchive.Member, of archive: ZipArchive, at path: String) {
    name = Path.join(path, member.name)
    origin = .member(member)
    self.archive = archive
  }

  package var isInMemory: Bool {
    guard case .memory = origin else { return false }
    return true
  }

  /// The image at a path that a list in an archive gives, if the archive has it.
  func packedCover(at path: String) throws -> [UInt8]? {
    guard case .member(let list) = origin, let name = ZipArchive.path(path, from: list.name) else { return nil }
    return try archive?[name]?.bytes(limit: Limits.coverBytes)
  }
}
