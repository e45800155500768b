import CMinizip
import Glibc

/// The list of a zip file's members. Any number of them can be read at once, on any thread.
package struct ZipArchive: Sendable {
  package struct Damage: Error, CustomStringConvertible {
    package let description: String
  }

  package struct Member: Sendable {
    package let name: String
    /// Reading never gives more than this.
    package let size: Int
    package let packedSize: Int
    fileprivate let isEncrypted: Bool
    fileprivate let position: unz64_file_pos
    fileprivate let store: Store
  }

  fileprivate enum Store: Sendable {
    case file(String)
    case memory([UInt8])
  }

  /// Without folders, in the archive's order.
  package let members: [Member]
  private let places: [String: Int]

  package static func starts(_ head: some Sequence<UInt8>) -> Bool {
    head.starts(with: [0x50, 0x4B, 3, 4]) || head.starts(with: [0x50, 0x4B, 5, 6])
  }

  package init(path: String, mostMembers: Int) throws { try self.init(.file(path), mostMembers: mostMembers) }
  package init(bytes: [UInt8], mostMembers: Int) throws { try self.init(.memory(bytes), mostMembers: mostMembers) }

  /// Letter case does not count, since the programs that write archives run on disks where it does not.
  package subscript(name: String) -> Member? { places[name.lowercased()].map { members[$0] } }

  /// Where a reference in the member `base` leads. Nil if that is outside the archive.
  package static func path(_ reference: String, from base: String) -> String? {
    var parts = reference.hasPrefix("/") ? [] : base.split(separator: "/").dropLast()
    for part in reference.split(separator: "/") where part != "." {
      if part != ".." { parts.append(part) } else if parts.popLast() == nil { return nil }
    }
    return parts.joined(separator: "/")
  }

  private init(_ store: Store, mostMembers: Int) throws {
    let handle = try Handle(store)
    var (members, name, count) = ([Member](), [CChar](repeating: 0, count: 512), 0)
    var code = unzGoToFirstFile(handle.file)
    while code == UNZ_OK {
      var (info, position) = (unz_file_info64(), unz64_file_pos())
      count += 1
      guard count <= mostMembers else { throw Damage(description: "the archive has more than \(mostMembers) members") }
      guard unzGetCurrentFileInfo64(handle.file, &info, &name, uLong(name.count), nil, 0, nil, 0) == UNZ_OK,
        unzGetFilePos64(handle.file, &position) == UNZ_OK, max(info.uncompressed_size, info.compressed_size) < 1 << 44
      else { throw Self.unreadable }
      // Some Windows programs part folders with backslashes.
      let bytes = name.prefix(Int(info.size_filename)).map { $0 == 92 ? 47 : UInt8(truncatingIfNeeded: $0) }
      if bytes.last != 47 {
        members.append(
          Member(
            name: String(decoding: bytes, as: UTF8.self), size: Int(info.uncompressed_size),
            packedSize: Int(info.compressed_size), isEncrypted: info.flag & 1 != 0, position: position, store: store))
      }
      code = unzGoToNextFile(handle.file)
    }
    guard code == UNZ_END_OF_LIST_OF_FILE else { throw Self.unreadable }
    self.members = members
    places = Dictionary(zip(members.map { $0.name.lowercased() }, 0...)) { first, _ in first }
  }

  private static let unreadable: Damage = Damage(description: "the zip archive is damaged, empty or cut short")

  private final class Handle {
    let file: unzFile
    private let memory: UnsafeMutablePointer<UnsafeRawBufferPointer> = .allocate(capacity: 1)
    /// An array's storage stays in place while it is held and not changed.
    private let store: Store

    init(_ store: Store) throws {
      self.store = store
      var functions = zlib_filefunc64_def()
      fill_fopen64_filefunc(&functions)
      let opened: unzFile?
      switch store {
      case .file(let path): opened = unzOpen2_64(path, &functions)
      case .memory(let bytes):
        memory.initialize(to: bytes.withUnsafeBytes { $0 })
        functions.zopen64_file = { _, memory, _ in
          memory.map { $0.load(as: UnsafeRawBufferPointer.self) }.flatMap {
            UnsafeMutableRawPointer(fmemopen(UnsafeMutableRawPointer(mutating: $0.baseAddress), $0.count, "r"))
          }
        }
        opened = unzOpen2_64(memory, &functions)
      }
      memory.deallocate()
      guard let opened else { throw ZipArchive.unreadable }
      file = opened
    }

    deinit { unzClose(file) }
  }

  /// Unpacks one member, and checks its sum at the end.
  package final class Reader {
    private let handle: Handle
    private let member: Member
    package private(set) var position: Int = 0
    private var hasEnded: Bool = false

    package init(_ member: Member) throws {
      guard !member.isEncrypted else {
        throw Damage(description: "the archive has a password; unpack it, then import the files inside")
      }
      (handle, self.member) = (try Handle(member.store), member)
      var position = member.position
      guard unzGoToFilePos64(handle.file, &position) == UNZ_OK, unzOpenCurrentFile(handle.file) == UNZ_OK else {
        throw Damage(description: "\(member.name) in the archive is damaged, or packed by a method other than deflate")
      }
    }

    /// Returns how many bytes it gave, which is 0 at the end.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
      guard !hasEnded else { return 0 }
      let count = Int(unzReadCurrentFile(handle.file, buffer.baseAddress, UInt32(clamping: buffer.count)))
      position += max(count, 0)
      hasEnded = count <= 0 || position == member.size
      guard !hasEnded || (count >= 0 && position == member.size && unzCloseCurrentFile(handle.file) == UNZ_OK) else {
        throw Damage(description: "\(member.name) in the archive is damaged")
      }
      return count
    }
  }
}

extension ZipArchive.Member {
  /// Each chunk is valid only during the call.
  package func forEachChunk(_ body: (UnsafeBufferPointer<UInt8>) throws -> Void) throws {
    let reader = try ZipArchive.Reader(self)
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: min(size + 1, ByteStream.chunkSize))
    defer { buffer.deallocate() }
    while case let count = try reader.read(into: UnsafeMutableRawBufferPointer(buffer)), count > 0 {
      try body(UnsafeBufferPointer(rebasing: buffer[..<count]))
    }
  }

  /// Nil if it is larger than `limit`.
  package func bytes(limit: Int) throws -> [UInt8]? {
    guard size <= limit else { return nil }
    var bytes: [UInt8] = []
    try forEachChunk { bytes += $0 }
    return bytes
  }
}
