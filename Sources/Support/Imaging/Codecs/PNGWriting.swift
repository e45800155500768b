import CDeflate
import CZlib
import Platform

extension Bitmap {
  /// Small enough to stay in a core's cache, large enough to pay for its own Huffman table.
  private static let bandBytes: Int = 1 << 17

  package func png(notes: [ImageNote] = []) throws -> [UInt8] {
    var bytes: [UInt8] = []
    try writePNG(notes: notes) { bytes += $0 }
    return bytes
  }

  /// Hands an 8-bit RGB file to `write` piece by piece, while bands of rows are filtered and deflated on all cores.
  /// libpng can only do that on one. https://www.w3.org/TR/png-3/#5DataRep
  package func writePNG(notes: [ImageNote], to write: ([UInt8]) throws -> Void) throws {
    var start: [UInt8] = [0x89] + "PNG\r\n\u{1A}\n".utf8
    start += chunk("IHDR", bigEndian(width) + bigEndian(height) + [8, 2, 0, 0, 0])
    for (key, text) in notes { start += chunk("iTXt", Array("\(key)\0\0\0\0\0".utf8) + text.utf8.prefix { $0 != 0 }) }
    try write(start + chunk("IDAT", [0x78, 0x01]))
    let rows = max(1, Self.bandBytes / (width * 3))
    let ranges = Swift.stride(from: 0, to: height, by: rows).map { $0..<min($0 + rows, height) }
    var (unwritten, checksum): ([Band], UInt) = ([], 1)
    for some in ranges.batches(of: 16) + [[]] {
      let bands = unwritten
      try beside {
        for band in bands { try write(band.bytes) }
      } meanwhile: {
        unwritten = some.concurrentMap { Band(of: self, rows: $0) }
      }
      for band in bands { checksum = adler32_combine(checksum, band.checksum, band.filteredCount) }
    }
    try write(chunk("IDAT", RunDeflater.lastBlock + bigEndian(checksum)) + chunk("IEND", []))
  }
}

private func bigEndian(_ number: some BinaryInteger) -> [UInt8] {
  withUnsafeBytes(of: UInt32(number).bigEndian, Array.init)
}

private func chunk(_ name: String, _ content: [UInt8]) -> [UInt8] {
  var bytes = bigEndian(content.count) + name.utf8
  bytes.reserveCapacity(content.count + 12)
  bytes += content
  // libdeflate's checksums use vector instructions, and zlib's do not.
  bytes += bigEndian(libdeflate_crc32(libdeflate_crc32(0, name, 4), content, content.count))
  return bytes
}

/// Some rows as one chunk of a PNG.
private struct Band: Sendable {
  let bytes: [UInt8]
  let checksum: UInt
  let filteredCount: Int

  init(of bitmap: Bitmap, rows: Range<Int>) {
    let length = bitmap.width * 3
    filteredCount = rows.count * (length + 1)
    let filtered = UnsafeMutablePointer<UInt8>.allocate(capacity: filteredCount)
    // Two unfiltered rows, each after a black pixel that stands for the one left of the edge.
    let lines = UnsafeMutablePointer<UInt8>.allocate(capacity: 2 * (length + 4))
    defer {
      filtered.deallocate()
      lines.deallocate()
    }
    lines.initialize(repeating: 0, count: 2 * (length + 4))
    var (above, line) = (lines + 3, lines + length + 7)
    if rows.lowerBound > 0 { bitmap.packRow(rows.lowerBound - 1, into: above) }
    for (index, y) in rows.enumerated() {
      bitmap.packRow(y, into: line)
      Self.paeth(line, above: above, count: length, into: filtered + index * (length + 1))
      swap(&above, &line)
    }
    bytes = chunk("IDAT", RunDeflater.deflate(filtered, count: filteredCount))
    checksum = UInt(libdeflate_adler32(1, filtered, filteredCount))
  }

  /// PNG's filter 4, in a form without branches or wide numbers, which the compiler turns into vector code.
  private static func paeth(
    _ line: UnsafePointer<UInt8>, above: UnsafePointer<UInt8>, count: Int, into output: UnsafeMutablePointer<UInt8>
  ) {
    func distance(_ one: UInt8, _ other: UInt8) -> UInt8 { max(one, other) &- min(one, other) }
    output[0] = 4
    for index in 0..<count {
      let (left, up, corner) = (line[index &- 3], above[index], above[index &- 3])
      let (fromLeft, fromUp) = (distance(up, corner), distance(left, corner))
      // When both neighbours lie on one side of the corner, the corner is never the nearest.
      let fromCorner = (up < corner) == (left < corner) ? 255 : distance(fromLeft, fromUp)
      let nearer = fromLeft <= fromUp ? left : up
      output[index &+ 1] = line[index] &- (min(fromLeft, fromUp) <= fromCorner ? nearer : corner)
    }
  }
}
