import Glibc
import Platform

package enum DumpError: Error, CustomStringConvertible {
  case notAFile(String)
  case notADump(String)
  case damaged(String, reason: String)

  package var description: String {
    switch self {
    case .notAFile(let path): "\(path): a dump must be an ordinary file, since it may be read more than once"
    case .notADump(let path): "\(path): not an Open Library dump, whose lines start with a type such as /type/work"
    case .damaged(let path, let reason): "\(path): the dump is damaged or cut short (\(reason))"
    }
  }
}

/// One of Open Library's dumps, gzipped or not.
package struct DumpFile {
  package let path: String
  /// In bytes on disk.
  package let size: Int
  /// What its first line describes, which for most dumps is all that they hold.
  private(set) var leadingKind: OpenLibraryID.Kind?
  private(set) var leadsWithRedirect: Bool = false

  /// No real record comes near this. A longer line is skipped.
  private static let longestLine: Int = 4 << 20

  package init(path: String) throws {
    guard let status = Files.status(path) else { throw FileError("read", path) }
    guard status.st_mode & S_IFMT == S_IFREG else { throw DumpError.notAFile(path) }
    self.path = path
    size = Int(status.st_size)
    let start = Array(try nextChunk(of: GzipReader(.file(path))).prefix(256))
    guard start.starts(with: "/type/".utf8), start.contains(9) else { throw DumpError.notADump(path) }
    (leadingKind, leadsWithRedirect) = (start + [0]).withUnsafeBufferPointer {
      let line = DumpLine(DumpLine.Bytes(rebasing: $0.dropLast()))
      return (line.id?.kind, line.isRedirect)
    }
  }

  /// Inflates on another thread. After each block of lines, `didRead` gets the bytes read from disk so far.
  func forEachLine(_ body: (DumpLine) throws -> Void, didRead: (Int) throws -> Void) throws {
    try convey(from: readBlocks) { (block: [UInt8], offset: Int) in
      try block.withUnsafeBufferPointer { block in
        guard var line = block.baseAddress else { return }
        let end = line + block.count
        while line < end {
          let length = strlen(UnsafeRawPointer(line).assumingMemoryBound(to: CChar.self))
          if length > 0 { try body(DumpLine(DumpLine.Bytes(start: line, count: length))) }
          line += length + 1
        }
      }
      try didRead(offset)
    }
  }

  /// Sends blocks of whole lines, each ended by a zero byte.
  private func readBlocks(send: ((block: [UInt8], offset: Int)) throws -> Void) throws {
    let stream = try GzipReader(.file(path))
    var block: [UInt8] = []
    while case let searched = block.count, case let chunk = try nextChunk(of: stream), !chunk.isEmpty {
      block += chunk
      guard let end = Self.endLines(in: &block, from: searched) else {
        if block.count > Self.longestLine { block = [] }
        continue
      }
      let rest = Array(block[end...])
      block.removeLast(rest.count)
      try send((block, stream.bytesUsed))
      block = rest
    }
    try send((block + [0], size))
  }

  private func nextChunk(of stream: GzipReader) throws -> [UInt8] {
    do {
      return try stream.nextChunk()
    } catch {
      throw DumpError.damaged(path, reason: "\(error)")
    }
  }

  /// Turns line feeds into zero bytes, and returns the place after the last.
  private static func endLines(in block: inout [UInt8], from start: Int) -> Int? {
    block.withUnsafeMutableBytes { bytes in
      guard let base = bytes.baseAddress else { return nil }
      var next = start
      while let found = memchr(base + next, 10, bytes.count - next) {
        found.storeBytes(of: 0, as: UInt8.self)
        next = base.distance(to: found) + 1
      }
      return next > start ? next : nil
    }
  }
}
