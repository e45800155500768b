import CMinizip

extension ZipArchive {
  /// Unpacks one member, and verifies its size and checksum at the end.
  package final class Reader {
    private let handle: ZipHandle
    private let member: Member
    /// How many unpacked bytes have been read.
    package private(set) var position: Int = 0
    private var hasEnded: Bool = false

    package init(_ member: Member) throws {
      guard !member.isEncrypted else {
        throw Damage(description: "the archive has a password; unpack it, then import the files inside")
      }
      handle = try ZipHandle(member.storage)
      self.member = member

      var start = member.position
      guard unzGoToFilePos64(handle.file, &start) == UNZ_OK, unzOpenCurrentFile(handle.file) == UNZ_OK else {
        throw Damage(description: "\(member.name) in the archive is damaged, or packed by a method other than deflate")
      }
    }

    /// Returns how many bytes it read, which is 0 at the end.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
      guard !hasEnded else { return 0 }
      let count = Int(unzReadCurrentFile(handle.file, buffer.baseAddress, UInt32(clamping: buffer.count)))
      position += max(count, 0)
      hasEnded = count <= 0 || position == member.size
      guard hasEnded else { return count }

      // Closing the member verifies its checksum.
      let isComplete = count >= 0 && position == member.size
      guard isComplete, unzCloseCurrentFile(handle.file) == UNZ_OK else {
        throw Damage(description: "\(member.name) in the archive is damaged")
      }
      return count
    }
  }
}

extension ZipArchive.Member {
  /// Unpacks the member. Each chunk is valid only during the call.
  package func forEachChunk(_ body: (UnsafeBufferPointer<UInt8>) throws -> Void) throws {
    let reader = try ZipArchive.Reader(self)
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: min(size + 1, ByteStream.chunkSize))
    defer { buffer.deallocate() }

    while true {
      let count = try reader.read(into: UnsafeMutableRawBufferPointer(buffer))
      guard count > 0 else { return }
      try body(UnsafeBufferPointer(rebasing: buffer[..<count]))
    }
  }

  /// The whole member, unpacked. Nil if it is larger than `limit`.
  package func bytes(limit: Int) throws -> [UInt8]? {
    guard size <= limit else { return nil }
    var bytes: [UInt8] = []
    try forEachChunk { bytes += $0 }
    return bytes
  }
}
