import CZlib
import Platform

/// Why a sync file cannot be read.
package enum SyncFileError: Error, CustomStringConvertible {
  case damaged
  case tooNew(version: Int)

  package var description: String {
    switch self {
    case .damaged:
      "it is incomplete or damaged"
    case .tooNew(let version):
      "it was written by a newer shelfie (sync format \(version); this one reads up to \(SyncEnvelope.version))"
    }
  }
}

/// The framing of a sync file, around its items.
///
/// A file is the line `shelfie-sync 3`, then blocks, then the SHA-256 of all that in hexadecimal. A block is its
/// unpacked size, and then its items compressed with zlib. To write a file, `add` each item and then call `finish`.
struct SyncEnvelope {
  static let version: Int = 3
  private static let signature: [UInt8] = Array("shelfie-sync ".utf8)
  private static let firstLineLimit: Int = 32
  private static let digestLength: Int = 64
  private static let compressionLevel: Int32 = 3
  /// A block ends after the item that brings it to this size.
  private static let blockTarget: Int = 1 << 20
  /// No item comes near this size, so a larger block is damaged.
  private static let blockLimit: Int = 256 << 20

  /// The first line and the finished blocks.
  private var output: ByteWriter = ByteWriter(bytes: signature + "\(version)\n".utf8)
  private var currentBlock: ByteWriter = ByteWriter()

  // MARK: - Writing

  /// Adds the item that `writeItem` writes. An item never spans two blocks.
  mutating func add(_ writeItem: (inout ByteWriter) throws -> Void) throws {
    try writeItem(&currentBlock)
    if currentBlock.bytes.count >= Self.blockTarget {
      try finishBlock()
    }
  }

  /// Returns the bytes of the whole file.
  mutating func finish() throws -> [UInt8] {
    try finishBlock()
    return output.bytes + SHA256.hex(of: output.bytes).utf8
  }

  private mutating func finishBlock() throws {
    let size = currentBlock.bytes.count
    guard size > 0 else { return }

    var packedSize = compressBound(uLong(size))
    var packed = [UInt8](repeating: 0, count: Int(packedSize))
    guard size <= Self.blockLimit,
      compress2(&packed, &packedSize, currentBlock.bytes, uLong(size), Self.compressionLevel) == Z_OK
    else { throw CatalogError.damagedFact(what: "a fact of \(size) bytes") }

    output.write(size)
    packed.prefix(Int(packedSize)).withUnsafeBytes { output.write($0) }
    currentBlock.bytes.removeAll(keepingCapacity: true)
  }

  // MARK: - Reading

  /// Checks the version and the digest, and returns where the blocks are.
  static func verify(_ file: [UInt8]) throws(SyncFileError) -> Range<Int> {
    guard file.starts(with: signature) else { throw .damaged }
    guard let lineEnd = file.prefix(firstLineLimit).firstIndex(of: UInt8(ascii: "\n")) else { throw .damaged }

    // The version is checked before the digest, since a later format may place that elsewhere.
    let versionText = String(decoding: file[signature.count..<lineEnd], as: UTF8.self)
    guard let fileVersion = Int(versionText) else { throw .damaged }
    guard fileVersion <= version else { throw .tooNew(version: fileVersion) }

    let blocksStart = lineEnd + 1
    let blocksEnd = file.count - digestLength
    guard blocksStart <= blocksEnd else { throw .damaged }

    var digest = SHA256()
    file[..<blocksEnd].withUnsafeBytes { digest.update($0) }
    guard digest.hex.utf8.elementsEqual(file[blocksEnd...]) else { throw .damaged }
    return blocksStart..<blocksEnd
  }

  /// Verifies the file, and calls `readItem` until it has read every item. Each call must read exactly one.
  static func forEachItem(in file: [UInt8], _ readItem: (inout ByteReader) throws -> Void) throws {
    let blockRange = try verify(file)
    try file[blockRange].withUnsafeBytes { bytes in
      var blocks = ByteReader(bytes)
      while !blocks.isAtEnd {
        let size = try blocks.int()
        let block = try decompress(blocks.data(), size: size)
        try forEachItem(inBlock: block, readItem)
      }
    }
  }

  private static func forEachItem(inBlock block: [UInt8], _ readItem: (inout ByteReader) throws -> Void) throws {
    try block.withUnsafeBytes { bytes in
      var items = ByteReader(bytes)
      while !items.isAtEnd {
        try readItem(&items)
      }
    }
  }

  private static func decompress(_ packed: UnsafeRawBufferPointer, size: Int) throws -> [UInt8] {
    guard (1...blockLimit).contains(size) else { throw SyncFileError.damaged }

    var block = [UInt8](repeating: 0, count: size)
    var actualSize = uLong(size)
    let start = packed.baseAddress?.assumingMemoryBound(to: UInt8.self)
    let status = uncompress(&block, &actualSize, start, uLong(packed.count))
    guard status == Z_OK, actualSize == size else { throw SyncFileError.damaged }
    return block
  }
}
