import CZlib
import Platform

package enum SyncFileError: Error, CustomStringConvertible {
  case damaged
  case tooNew(version: Int)

  package var description: String {
    switch self {
    case .damaged: "it is incomplete or damaged"
    case .tooNew(let version):
      "it was written by a newer shelfie (sync format \(version); this one reads up to \(SyncEnvelope.version))"
    }
  }
}

/// The outside of a sync file: a line with the format version, deflated blocks, and the SHA-256 of all that.
struct SyncEnvelope {
  static let version: Int = 3
  private static let signature: [UInt8] = Array("shelfie-sync ".utf8)
  private static let digestLength: Int = 64
  private static let blockTarget: Int = 1 << 20
  /// A block ends after the item that fills it, and no item comes near this size.
  private static let blockLimit: Int = 256 << 20

  private var sealed: ByteWriter = ByteWriter(bytes: signature + "\(version)\n".utf8)
  private var block: ByteWriter = ByteWriter()

  /// An item never spans two blocks.
  mutating func add(_ item: (inout ByteWriter) throws -> Void) throws {
    try item(&block)
    if block.bytes.count >= Self.blockTarget { try sealBlock() }
  }

  mutating func finish() throws -> [UInt8] {
    try sealBlock()
    return sealed.bytes + SHA256.hex(of: sealed.bytes).utf8
  }

  /// Checks the version and the digest, and returns where the blocks are.
  static func verify(_ file: [UInt8]) throws(SyncFileError) -> Range<Int> {
    guard file.starts(with: signature), let end = file.prefix(32).firstIndex(of: 10),
      let found = Int(String(decoding: file[signature.count..<end], as: UTF8.self))
    else { throw .damaged }
    // Before the digest, since a later format may place that elsewhere.
    guard found <= version else { throw .tooNew(version: found) }
    guard file.count > end + digestLength else { throw .damaged }
    var digest = SHA256()
    file.dropLast(digestLength).withUnsafeBytes { digest.update($0) }
    guard digest.hex.utf8.elementsEqual(file.suffix(digestLength)) else { throw .damaged }
    return end + 1..<file.count - digestLength
  }

  static func forEachItem(in file: [UInt8], _ body: (inout ByteReader) throws -> Void) throws {
    try file[verify(file)].withUnsafeBytes { bytes in
      var blocks = ByteReader(bytes)
      while !blocks.isAtEnd {
        try inflate(size: blocks.int(), from: blocks.data()).withUnsafeBytes { block in
          var items = ByteReader(block)
          while !items.isAtEnd { try body(&items) }
        }
      }
    }
  }

  private mutating func sealBlock() throws {
    guard !block.bytes.isEmpty else { return }
    var size = compressBound(uLong(block.bytes.count))
    var packed = [UInt8](repeating: 0, count: Int(size))
    guard block.bytes.count <= Self.blockLimit,
      compress2(&packed, &size, block.bytes, uLong(block.bytes.count), 3) == Z_OK
    else { throw CatalogError.damagedFact(what: "a fact of \(block.bytes.count) bytes") }
    sealed.write(block.bytes.count)
    packed.prefix(Int(size)).withUnsafeBytes { sealed.write($0) }
    block.bytes.removeAll(keepingCapacity: true)
  }

  private static func inflate(size: Int, from packed: UnsafeRawBufferPointer) throws -> [UInt8] {
    guard (1...blockLimit).contains(size) else { throw SyncFileError.damaged }
    var block = [UInt8](repeating: 0, count: size)
    var length = uLong(size)
    let start = packed.baseAddress?.assumingMemoryBound(to: UInt8.self)
    guard uncompress(&block, &length, start, uLong(packed.count)) == Z_OK, length == size else {
      throw SyncFileError.damaged
    }
    return block
  }
}
