import CResampling

extension Bitmap {
  static let hasVectorKernel: Bool = avx2_is_available()

  package func resized(to size: PixelSize) throws(ImageError) -> Bitmap {
    let result = try Bitmap(size: size)
    result.draw(self, from: Rect(self.size))
    return result
  }

  /// Fills this bitmap with a part of another, scaled by a three-lobed Lanczos filter.
  package func draw(_ source: Bitmap, from part: Rect) { draw(source, from: part, withVectors: Self.hasVectorKernel) }

  /// Each row is made in two passes: rows of the source are blended into a line, in 64ths, and then the line's pixels.
  /// The arithmetic is in whole numbers, so a picture is the same on every processor.
  func draw(_ source: Bitmap, from part: Rect, withVectors: Bool) {
    let across = LanczosTaps(from: part.x, length: part.width, limit: source.width, outputs: width)
    let down = LanczosTaps(from: part.y, length: part.height, limit: source.height, outputs: height)
    let (count, rowBytes) = (across.span.count * 4, source.stride * 4)
    // The weights of zero that end a pixel's taps may lie past the line.
    var line = [Int16](repeating: 0, count: count + 12)
    var sums = [Int32](repeating: 0, count: count)
    for y in 0..<height {
      let corner = source.row(down.span.lowerBound + Int(down.starts[y])) + across.span.lowerBound
      let (bytes, weights) = (
        UnsafeRawPointer(corner).assumingMemoryBound(to: UInt8.self), down.weights + y * down.stride
      )
      if withVectors, count >= 32, width >= 4 {
        avx2_blend_rows(bytes, rowBytes, weights, down.count, count, &line)
        avx2_blend_columns(line, across.starts, across.weights, across.stride, width, row(y))
      } else {
        Self.blendRows(bytes, rowBytes, weights, taps: down.count, count: count, sums: &sums, into: &line)
        Self.blendColumns(of: line, by: across, into: row(y))
      }
    }
  }

  private static func blendRows(
    _ firstRow: UnsafePointer<UInt8>, _ rowBytes: Int, _ weights: UnsafePointer<Int16>, taps: Int, count: Int,
    sums: UnsafeMutablePointer<Int32>, into line: UnsafeMutablePointer<Int16>
  ) {
    sums.update(repeating: 1 << 7, count: count)
    for tap in Swift.stride(from: 0, to: taps, by: 2) {
      let (upper, lower) = (firstRow + tap * rowBytes, firstRow + min(tap + 1, taps - 1) * rowBytes)
      let (first, second) = (Int32(weights[tap]), Int32(weights[tap + 1]))
      for index in 0..<count { sums[index] &+= Int32(upper[index]) &* first &+ Int32(lower[index]) &* second }
    }
    for index in 0..<count { line[index] = Int16(clamping: sums[index] >> 8) }
  }

  private static func blendColumns(
    of line: UnsafePointer<Int16>, by taps: LanczosTaps, into pixels: UnsafeMutablePointer<UInt32>
  ) {
    var weights = taps.weights
    for (x, start) in taps.starts.enumerated() {
      var (source, sum) = (UnsafeRawPointer(line + 4 * Int(start)), SIMD4<Int32>(repeating: 1 << 19))
      for tap in 0..<taps.count {
        sum &+= SIMD4(truncatingIfNeeded: source.loadUnaligned(as: SIMD4<Int16>.self)) &* Int32(weights[tap])
        source += 8
      }
      func channel(_ lane: Int) -> UInt32 { UInt32(UInt8(clamping: sum[lane] >> 20)) }
      pixels[x] = 0xFF00_0000 | channel(2) << 16 | channel(1) << 8 | channel(0)
      weights += taps.stride
    }
  }
}
