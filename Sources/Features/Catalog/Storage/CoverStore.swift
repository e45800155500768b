import Books
import Platform

/// Cover images, kept beside the database under the hash of their bytes. A stored file never changes.
package struct CoverStore: Sendable {
  package let folder: String

  private let isPrivate: Bool

  /// A store in a shared folder is not private: the service that syncs it may run as another user.
  package init(folder: String, isPrivate: Bool = true) {
    self.folder = folder
    self.isPrivate = isPrivate
  }

  package static let sizeLimit: Int = 64 << 20

  package static func name(for bytes: [UInt8], fileExtension: String) -> String {
    SHA256.hex(of: bytes).prefix(32) + "." + fileExtension
  }

  /// Names also arrive by sync, so each is checked before it becomes a path.
  package static func isName(_ name: String) -> Bool {
    let parts = name.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
    return parts.count == 2 && parts[0].count == 32 && (1...4).contains(parts[1].count)
      && parts.joined().allSatisfy { $0.isDigit || ($0.isLetter && !$0.isCapital) }
  }

  package func path(of name: String) -> String { Path.join(folder, Self.isName(name) ? name : "invalid-name") }
  package func has(_ name: String) -> Bool { Files.exists(path(of: name)) }

  @discardableResult
  package func store(_ bytes: [UInt8], fileExtension: String) throws -> String {
    let name = Self.name(for: bytes, fileExtension: fileExtension)
    try store(bytes, named: name)
    return name
  }

  /// `name` must be the image's own. Storing an image again mends a damaged copy.
  package func store(_ bytes: [UInt8], named name: String) throws {
    if !has(name) { try Files.makeFolder(folder, mode: isPrivate ? 0o700 : 0o777) }
    try AtomicFile.write(bytes, to: path(of: name), mode: isPrivate ? 0o600 : 0o666)
  }

  /// The image, if it is there and matches its name.
  package func intactBytes(of name: String) -> [UInt8]? {
    guard let bytes = try? Files.read(path(of: name), limit: Self.sizeLimit) else { return nil }
    return Self.name(for: bytes, fileExtension: Path.fileExtension(of: name)) == name ? bytes : nil
  }

  package func names() throws -> [String] {
    Files.isFolder(folder) ? try Files.names(in: folder).filter(Self.isName) : []
  }
}
