import CZlib
import Platform

/// A bitmap's rows as the zlib stream of a PNG. Bands of rows are filtered and deflated on all cores.
final class PNGPixelStream {
  private struct Band: Sendable {
    let deflated: [UInt8]
    let checksum: UInt
    let filteredCount: Int
  }

  /// Small enough to stay in a core's cache, large enough to pay for its own Huffman table.
  private static let bandBytes: Int = 1 << 17
  private static let bandsAtOnce: Int = 48

  private let bitmap: Bitmap
  private var waiting: ArraySlice<Range<Int>>
  private var ready: ArraySlice<[UInt8]> = [[0x78, 0x01]]
  private var checksum: UInt = 1
  private var current: UnsafeMutableBufferPointer<UInt8> = .allocate(capacity: 0)

  init(_ bitmap: Bitmap) {
    self.bitmap = bitmap
    let rows = max(1, Self.bandBytes / (bitmap.width * 3))
    waiting = stride(from: 0, to: bitmap.height, by: rows).map { $0..<min($0 + rows, bitmap.height) }[...]
  }

  deinit { current.deallocate() }

  /// The next piece, valid until the next call; nil at the end.
  func next() -> UnsafeBufferPointer<UInt8>? {
    if ready.isEmpty, !waiting.isEmpty { deflateMore() }
    guard let piece = ready.popFirst() else { return nil }
    current.deallocate()
    current = .allocate(capacity: piece.count)
    _ = current.initialize(fromContentsOf: piece)
    return UnsafeBufferPointer(current)
  }

  private func deflateMore() {
    let bands = waiting.prefix(Self.bandsAtOnce).concurrentMap { [bitmap] in Self.band(of: bitmap, rows: $0) }
    waiting = waiting.dropFirst(bands.count)
    ready = bands.map(\.deflated)[...]
    for band in bands { checksum = adler32_combine(checksum, band.checksum, band.filteredCount) }
    guard waiting.isEmpty else { return }
    ready.append(RunDeflater.lastBlock + withUnsafeBytes(of: UInt32(checksum).bigEndian, Array.init))
  }

  private static func band(of bitmap: Bitmap, rows: Range<Int>) -> Band {
    let length = bitmap.width * 3
    let filteredCount = rows.count * (length + 1)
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
      paeth(line, above: above, count: length, into: filtered + index * (length + 1))
      swap(&above, &line)
    }
    return Band(
      deflated: RunDeflater.deflate(filtered, count: filteredCount),
      checksum: adler32(1, filtered, UInt32(filteredCount)), filteredCount: filteredCount)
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
