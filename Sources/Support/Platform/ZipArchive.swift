import CMinizip

/// The list of a zip file's members. Any number of them can be read at once, on any thread.
///
///     let archive = try ZipArchive(path: "book.epub", mostMembers: 10_000)
///     let bytes = try archive["META-INF/container.xml"]?.bytes(limit: 1 << 20)
package struct ZipArchive: Sendable {
  /// Why an archive or one of its members cannot be read.
  package struct Damage: Error, CustomStringConvertible {
    package let description: String
  }

  /// A file in an archive.
  package struct Member: Sendable {
    package let name: String
    /// The unpacked size. Reading never gives more than this.
    package let size: Int
    package let packedSize: Int
    let isEncrypted: Bool
    let position: unz64_file_pos
    let storage: ZipHandle.Storage
  }

  static let unreadable: Damage = Damage(description: "the zip archive is damaged, empty or cut short")

  private static let memberSignature: [UInt8] = [0x50, 0x4B, 3, 4]
  private static let emptyArchiveSignature: [UInt8] = [0x50, 0x4B, 5, 6]
  /// In bytes. A longer name is cut short.
  private static let longestName: Int = 512
  /// A member that claims to be this large is taken for damage.
  private static let sizeLimit: ZPOS64_T = 1 << 44
  private static let encryptedFlag: uLong = 1

  /// Without folders, in the archive's order.
  package let members: [Member]
  /// The index of the first member with each name, in lower case.
  private let indexByName: [String: Int]

  package init(path: String, mostMembers: Int) throws {
    try self.init(.file(path), mostMembers: mostMembers)
  }

  package init(bytes: [UInt8], mostMembers: Int) throws {
    try self.init(.memory(bytes), mostMembers: mostMembers)
  }

  private init(_ storage: ZipHandle.Storage, mostMembers: Int) throws {
    members = try Self.listMembers(in: storage, mostMembers: mostMembers)
    let names = members.map { $0.name.lowercased() }
    indexByName = Dictionary(zip(names, 0...)) { first, _ in first }
  }

  /// Whether a file that begins with these bytes is a zip archive.
  package static func starts(_ head: some Sequence<UInt8>) -> Bool {
    head.starts(with: memberSignature) || head.starts(with: emptyArchiveSignature)
  }

  /// Letter case does not count, since the programs that write archives run on disks where it does not.
  package subscript(name: String) -> Member? {
    guard let index = indexByName[name.lowercased()] else { return nil }
    return members[index]
  }

  /// Where a reference in the member `base` leads. Nil if that is outside the archive.
  ///
  /// For example, `../images/a.jpg` from `book/text/one.html` leads to `book/images/a.jpg`.
  package static func path(_ reference: String, from base: String) -> String? {
    var parts: [Substring] = []
    if !reference.hasPrefix("/") {
      parts = base.split(separator: "/").dropLast()
    }

    for part in reference.split(separator: "/") where part != "." {
      if part == ".." {
        guard !parts.isEmpty else { return nil }
        parts.removeLast()
      } else {
        parts.append(part)
      }
    }
    return parts.joined(separator: "/")
  }

  /// Folders count towards `mostMembers`, though they are not listed.
  private static func listMembers(in storage: ZipHandle.Storage, mostMembers: Int) throws -> [Member] {
    let handle = try ZipHandle(storage)
    var members: [Member] = []
    var entryCount = 0

    var code = unzGoToFirstFile(handle.file)
    while code == UNZ_OK {
      entryCount += 1
      guard entryCount <= mostMembers else {
        throw Damage(description: "the archive has more than \(mostMembers) members")
      }
      if let member = try currentMember(of: handle, in: storage) {
        members.append(member)
      }
      code = unzGoToNextFile(handle.file)
    }

    guard code == UNZ_END_OF_LIST_OF_FILE else { throw unreadable }
    return members
  }

  /// The entry at the handle's position. Nil if it is a folder.
  private static func currentMember(of handle: ZipHandle, in storage: ZipHandle.Storage) throws -> Member? {
    var info = unz_file_info64()
    var position = unz64_file_pos()
    var nameBuffer = [CChar](repeating: 0, count: longestName)
    guard unzGetCurrentFileInfo64(handle.file, &info, &nameBuffer, uLong(longestName), nil, 0, nil, 0) == UNZ_OK,
      unzGetFilePos64(handle.file, &position) == UNZ_OK,
      max(info.uncompressed_size, info.compressed_size) < sizeLimit
    else { throw unreadable }

    let slash = UInt8(ascii: "/")
    let name = nameBuffer.prefix(Int(info.size_filename)).map { character in
      // Some Windows programs separate folders with backslashes.
      let byte = UInt8(truncatingIfNeeded: character)
      return byte == UInt8(ascii: "\\") ? slash : byte
    }
    guard name.last != slash else { return nil }

    return Member(
      name: String(decoding: name, as: UTF8.self),
      size: Int(info.uncompressed_size),
      packedSize: Int(info.compressed_size),
      isEncrypted: info.flag & encryptedFlag != 0,
      position: position,
      storage: storage)
  }
}
