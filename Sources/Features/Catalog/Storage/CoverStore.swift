import Books
import Platform

/// Cover images, kept beside the database under the hash of their bytes. A stored file never changes.
///
/// A name is the first 32 hexadecimal digits of the SHA-256 and an extension: `1d9613a9ff553b37c501cd79d7c939aa.jpg`.
package struct CoverStore: Sendable {
  /// The size of the largest image that is read, in bytes.
  package static let sizeLimit: Int = 64 << 20
  private static let hashLength: Int = 32
  private static let extensionLengths: ClosedRange<Int> = 1...4

  package let folder: String
  private let isPrivate: Bool

  /// A store in a shared folder is not private: the service that syncs it may run as another user.
  package init(folder: String, isPrivate: Bool = true) {
    self.folder = folder
    self.isPrivate = isPrivate
  }

  package static func name(for bytes: [UInt8], fileExtension: String) -> String {
    SHA256.hex(of: bytes).prefix(hashLength) + "." + fileExtension
  }

  /// Whether the text has the form of a name. Names also arrive by sync, so each is checked before it becomes a path.
  package static func isName(_ name: String) -> Bool {
    let parts = name.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
    guard parts.count == 2 else { return false }

    let hash = parts[0]
    let fileExtension = parts[1]
    guard hash.count == hashLength, extensionLengths.contains(fileExtension.count) else { return false }
    return hash.allSatisfy(isDigitOrLowercase) && fileExtension.allSatisfy(isDigitOrLowercase)
  }

  /// Whether the name is the one that these bytes are stored under.
  static func isName(_ name: String, of bytes: [UInt8]) -> Bool {
    Self.name(for: bytes, fileExtension: Path.fileExtension(of: name)) == name
  }

  package func path(of name: String) -> String {
    let fileName = Self.isName(name) ? name : "invalid-name"
    return Path.join(folder, fileName)
  }

  package func has(_ name: String) -> Bool {
    Files.exists(path(of: name))
  }

  /// Stores the image, and returns its name.
  @discardableResult
  package func store(_ bytes: [UInt8], fileExtension: String) throws -> String {
    let name = Self.name(for: bytes, fileExtension: fileExtension)
    try store(bytes, named: name)
    return name
  }

  /// `name` must be the image's own. Storing an image again repairs a damaged copy.
  package func store(_ bytes: [UInt8], named name: String) throws {
    if !has(name) {
      try Files.makeFolder(folder, mode: isPrivate ? 0o700 : 0o777)
    }
    try AtomicFile.write(bytes, to: path(of: name), mode: isPrivate ? 0o600 : 0o666)
  }

  /// The image, if it is there and matches its name.
  package func intactBytes(of name: String) -> [UInt8]? {
    guard let bytes = try? Files.read(path(of: name), limit: Self.sizeLimit) else { return nil }
    guard Self.isName(name, of: bytes) else { return nil }
    return bytes
  }

  /// The names of all stored images.
  package func names() throws -> [String] {
    guard Files.isFolder(folder) else { return [] }
    return try Files.names(in: folder).filter(Self.isName)
  }

  private static func isDigitOrLowercase(_ byte: UInt8) -> Bool {
    byte.isDigit || (byte.isLetter && !byte.isCapital)
  }
}
