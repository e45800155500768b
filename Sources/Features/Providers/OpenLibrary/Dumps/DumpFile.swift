import Glibc
import Platform

/// One of Open Library's dumps, gzipped or not.
package struct DumpFile {
  /// Whole lines, each ended by a zero byte so that C's string functions can search it.
  private struct Block: Sendable {
    let bytes: [UInt8]
    /// How much of the file on disk has been read, this block included.
    let bytesRead: Int
  }

  package let path: String
  /// In bytes on disk.
  package let size: Int
  /// What its first line describes, which for most dumps is all that they hold.
  private(set) var leadingKind: OpenLibraryID.Kind?
  private(set) var leadsWithRedirect: Bool = false

  /// No real record comes near this. A longer line is skipped.
  private static let longestLine: Int = 4 << 20
  /// Enough for the type and the key of the first line.
  private static let headLength: Int = 256

  package init(path: String) throws {
    guard let status = Files.status(path) else { throw FileError("read", path) }
    guard Files.isRegular(path) else { throw DumpError.notAFile(path) }
    self.path = path
    self.size = Int(status.st_size)

    let stream = try GzipReader(.file(path))
    let head = Array(try nextChunk(of: stream).prefix(Self.headLength))
    guard head.starts(with: "/type/".utf8), head.contains(DumpLine.tab) else { throw DumpError.notADump(path) }

    let terminated = head + [0]
    terminated.withUnsafeBufferPointer { bytes in
      let line = DumpLine(DumpLine.Bytes(rebasing: bytes.dropLast()))
      leadingKind = line.id?.kind
      leadsWithRedirect = line.isRedirect
    }
  }

  /// Inflates on another thread. After each block of lines, `didRead` gets the bytes read from disk so far.
  func forEachLine(_ body: (DumpLine) throws -> Void, didRead: (Int) throws -> Void) throws {
    try streamUnchecked(from: readBlocks) { (block: Block) in
      try Self.forEachLine(in: block, body)
      try didRead(block.bytesRead)
    }
  }

  private static func forEachLine(in block: Block, _ body: (DumpLine) throws -> Void) throws {
    try block.bytes.withUnsafeBufferPointer { bytes in
      guard var line = bytes.baseAddress else { return }

      let end = line + bytes.count
      while line < end {
        let length = strlen(UnsafeRawPointer(line).assumingMemoryBound(to: CChar.self))
        if length > 0 {
          try body(DumpLine(DumpLine.Bytes(start: line, count: length)))
        }
        line += length + 1
      }
    }
  }

  private func readBlocks(send: (Block) throws -> Void) throws {
    let stream = try GzipReader(.file(path))
    var pending: [UInt8] = []

    while true {
      let chunk = try nextChunk(of: stream)
      if chunk.isEmpty { break }

      let chunkStart = pending.count
      pending += chunk
      guard let end = Self.terminateLines(in: &pending, from: chunkStart) else {
        if pending.count > Self.longestLine { pending = [] }
        continue
      }

      let unfinishedLine = Array(pending[end...])
      pending.removeLast(unfinishedLine.count)
      try send(Block(bytes: pending, bytesRead: stream.bytesUsed))
      pending = unfinishedLine
    }

    // The last line may lack a line feed.
    try send(Block(bytes: pending + [0], bytesRead: size))
  }

  private func nextChunk(of stream: GzipReader) throws -> [UInt8] {
    do {
      return try stream.nextChunk()
    } catch {
      throw DumpError.damaged(path, reason: "\(error)")
    }
  }

  /// Turns line feeds into zero bytes, and returns the place after the last. Nil if there was none.
  private static func terminateLines(in text: inout [UInt8], from start: Int) -> Int? {
    text.withUnsafeMutableBytes { bytes in
      guard let base = bytes.baseAddress else { return nil }

      let lineFeed = Int32(UInt8(ascii: "\n"))
      var next = start
      while let found = memchr(base + next, lineFeed, bytes.count - next) {
        found.storeBytes(of: 0, as: UInt8.self)
        next = base.distance(to: found) + 1
      }
      return next > start ? next : nil
    }
  }
}
