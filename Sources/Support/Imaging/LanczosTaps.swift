import Glibc

/// For each output pixel along one axis, the weights of the `count` source pixels from its start on.
final class LanczosTaps {
  /// What each pixel's weights add up to.
  static let whole: Float = 16_384

  let count: Int
  /// The distance between two pixels' weights: `count`, filled up with zeros to a multiple of four.
  let stride: Int
  /// The source pixels that are used.
  let span: Range<Int>
  /// Counted from the start of `span`.
  let starts: [Int32]
  let weights: UnsafeMutablePointer<Int16>

  init(from origin: Double, length: Double, limit: Int, outputs: Int) {
    let step = length / Double(outputs)
    let stretch = max(1, step)
    let count = min(limit, Int((6 * stretch).rounded(.up)))
    let stride = (count + 3) / 4 * 4
    let weights = UnsafeMutablePointer<Int16>.allocate(capacity: outputs * stride)
    weights.initialize(repeating: 0, count: outputs * stride)
    let (table, scale) = (Self.table, Float(Self.resolution / stretch))
    var sums = [Float](repeating: 0, count: count)
    let starts = (0..<outputs).map { output in
      let center = origin + (Double(output) + 0.5) * step - 0.5
      let start = max(0, min(limit - count, Int((center - 3 * stretch).rounded(.up))))
      var (total, distance) = (Float(0), Float(Double(start) - center))
      for tap in 0..<count {
        total += table[min(table.count - 1, Int(abs(distance) * scale + 0.5))]
        (sums[tap], distance) = (total, distance + 1)
      }
      // Rounding the running sum, not each weight, keeps a flat colour exactly as it is.
      var given: Int32 = 0
      for tap in 0..<count {
        let due = Int32(truncatingIfNeeded: lrintf(sums[tap] / total * Self.whole))
        (weights[output * stride + tap], given) = (Int16(clamping: due &- given), due)
      }
      return start
    }
    let first = starts.first ?? 0
    span = first..<(starts.last ?? 0) + count
    (self.count, self.stride, self.weights) = (count, stride, weights)
    self.starts = starts.map { Int32($0 - first) }
  }

  deinit { weights.deallocate() }

  private static let resolution: Double = 1024
  /// The three-lobed kernel from 0 to 3. Calling `sin` for every tap would cost more than the resizing.
  private static let table: [Float] = (0...Int(3 * resolution)).map { index in
    let angle = Double(index) / resolution * .pi
    return index == 0 ? 1 : Float(3 * sin(angle) * sin(angle / 3) / (angle * angle))
  }
}
