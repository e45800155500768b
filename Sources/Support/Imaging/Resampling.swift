import CResampling

extension Bitmap {
  /// Whether the processor has AVX2, in which C code does the same two passes faster.
  static let hasVectorKernel: Bool = avx2_is_available()

  /// A copy at another size.
  package func resized(to size: PixelSize) throws(ImageError) -> Bitmap {
    let result = try Bitmap(size: size)
    result.draw(self, from: Rect(self.size))
    return result
  }

  /// Fills this bitmap with a part of another, scaled by a three-lobed Lanczos filter.
  package func draw(_ source: Bitmap, from part: Rect) {
    draw(source, from: part, withVectors: Self.hasVectorKernel)
  }

  /// Makes each row in two passes: rows of the source are blended into a line, and then the line's pixels are blended.
  ///
  /// The arithmetic is in whole numbers, so a picture is the same on every processor. A weight has 14 bits of fraction.
  /// The first pass drops 8, so the line's channels are in 64ths. The second adds 14 more, and drops all 20.
  func draw(_ source: Bitmap, from part: Rect, withVectors: Bool) {
    let across = LanczosTaps(from: part.x, length: part.width, limit: source.width, outputs: width)
    let down = LanczosTaps(from: part.y, length: part.height, limit: source.height, outputs: height)
    let channelCount = across.span.count * Self.bytesPerPixel
    let rowBytes = source.bytesPerRow
    let isWideEnoughForVectors = channelCount >= 32 && width >= 4

    // Up to three weights of zero end a pixel's taps, and may lie past the line.
    let padding = 3 * Self.bytesPerPixel
    var line = [Int16](repeating: 0, count: channelCount + padding)
    var sums = [Int32](repeating: 0, count: channelCount)

    for y in 0..<height {
      let topRow = down.span.lowerBound + Int(down.starts[y])
      let topLeft = source.row(topRow) + across.span.lowerBound
      let bytes = UnsafeRawPointer(topLeft).assumingMemoryBound(to: UInt8.self)
      let weights = down.weights + y * down.stride
      if withVectors, isWideEnoughForVectors {
        avx2_blend_rows(bytes, rowBytes, weights, down.count, channelCount, &line)
        avx2_blend_columns(line, across.starts, across.weights, across.stride, width, row(y))
      } else {
        Self.blendRows(
          from: bytes, rowBytes: rowBytes, weights: weights, taps: down.count, channelCount: channelCount, sums: &sums,
          into: &line)
        Self.blendColumns(of: line, by: across, into: row(y))
      }
    }
  }

  /// The first pass, which blends `taps` rows into `line`. `sums` is scratch space.
  private static func blendRows(
    from firstRow: UnsafePointer<UInt8>, rowBytes: Int, weights: UnsafePointer<Int16>, taps: Int, channelCount: Int,
    sums: UnsafeMutablePointer<Int32>, into line: UnsafeMutablePointer<Int16>
  ) {
    let droppedBits: Int32 = 8
    let halfForRounding: Int32 = 1 << (droppedBits - 1)
    sums.update(repeating: halfForRounding, count: channelCount)

    // Rows are taken in pairs. An odd one at the end is paired with itself, at a weight of zero.
    for tap in Swift.stride(from: 0, to: taps, by: 2) {
      let upper = firstRow + tap * rowBytes
      let lower = firstRow + min(tap + 1, taps - 1) * rowBytes
      let upperWeight = Int32(weights[tap])
      let lowerWeight = Int32(weights[tap + 1])
      for index in 0..<channelCount {
        sums[index] &+= Int32(upper[index]) &* upperWeight &+ Int32(lower[index]) &* lowerWeight
      }
    }

    for index in 0..<channelCount {
      line[index] = Int16(clamping: sums[index] >> droppedBits)
    }
  }

  /// The second pass, which blends the pixels of `line` into one row of the result.
  private static func blendColumns(
    of line: UnsafePointer<Int16>, by taps: LanczosTaps, into pixels: UnsafeMutablePointer<UInt32>
  ) {
    /// Blue, green, red and alpha.
    typealias LinePixel = SIMD4<Int16>
    let droppedBits: Int32 = 20
    let halfForRounding: Int32 = 1 << (droppedBits - 1)
    func channel(_ sum: Int32) -> UInt32 { UInt32(UInt8(clamping: sum >> droppedBits)) }

    var weights = taps.weights
    for (x, start) in taps.starts.enumerated() {
      var source = UnsafeRawPointer(line + LinePixel.scalarCount * Int(start))
      var sum = SIMD4<Int32>(repeating: halfForRounding)
      for tap in 0..<taps.count {
        let pixel = source.loadUnaligned(as: LinePixel.self)
        sum &+= SIMD4(truncatingIfNeeded: pixel) &* Int32(weights[tap])
        source += MemoryLayout<LinePixel>.size
      }
      pixels[x] = Pixel.opaque(red: channel(sum[2]), green: channel(sum[1]), blue: channel(sum[0]))
      weights += taps.stride
    }
  }
}
