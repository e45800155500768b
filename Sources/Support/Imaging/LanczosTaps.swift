import Glibc

/// The weights for resizing along one axis with a three-lobed Lanczos filter.
///
/// Each output pixel is a weighted sum of `count` neighbouring source pixels, its taps. The filter reaches three pixels
/// to either side, and is stretched when shrinking. From 400 pixels to 100, each output pixel has 24 taps, and those of
/// the output pixel 50 are the source pixels 190 to 213.
final class LanczosTaps {
  /// What each output pixel's weights add up to, which is 2 to the 14th.
  static let totalWeight: Float = 16_384
  private static var lobes: Double { 3 }

  /// How many taps each output pixel has.
  let count: Int
  /// The distance between two output pixels' weights: `count`, filled up with zeros to a multiple of four.
  let stride: Int
  /// The source pixels that are used.
  let span: Range<Int>
  /// The first tap of each output pixel, counted from the start of `span`.
  let starts: [Int32]
  let weights: UnsafeMutablePointer<Int16>

  /// Maps `length` source pixels from `origin` on to `outputs` pixels. The source has `limit` pixels in all.
  init(from origin: Double, length: Double, limit: Int, outputs: Int) {
    let step = length / Double(outputs)
    let stretch = max(1, step)
    let count = min(limit, Int((2 * Self.lobes * stretch).rounded(.up)))
    let stride = (count + 3) / 4 * 4
    let weights = UnsafeMutablePointer<Int16>.allocate(capacity: outputs * stride)
    weights.initialize(repeating: 0, count: outputs * stride)

    let kernel = Self.kernel
    let samplesPerPixel = Float(Self.samplesPerLobe / stretch)
    var runningSums = [Float](repeating: 0, count: count)
    let starts = (0..<outputs).map { output in
      let center = origin + (Double(output) + 0.5) * step - 0.5
      let firstInReach = Int((center - Self.lobes * stretch).rounded(.up))
      let start = max(0, min(limit - count, firstInReach))

      var total: Float = 0
      var distance = Float(Double(start) - center)
      for tap in 0..<count {
        let sample = Int(abs(distance) * samplesPerPixel + 0.5)
        total += kernel[min(kernel.count - 1, sample)]
        runningSums[tap] = total
        distance += 1
      }

      // Rounding the running sum, not each weight, keeps a flat colour exactly as it is.
      var previousSum: Int32 = 0
      for tap in 0..<count {
        let roundedSum = Int32(truncatingIfNeeded: lrintf(runningSums[tap] / total * Self.totalWeight))
        weights[output * stride + tap] = Int16(clamping: roundedSum &- previousSum)
        previousSum = roundedSum
      }
      return start
    }

    let firstStart = starts.first ?? 0
    let lastStart = starts.last ?? 0
    self.count = count
    self.stride = stride
    self.span = firstStart..<(lastStart + count)
    self.starts = starts.map { Int32($0 - firstStart) }
    self.weights = weights
  }

  deinit { weights.deallocate() }

  private static let samplesPerLobe: Double = 1024

  /// The filter's value at distances from 0 to 3. Calling `sin` for every tap would cost more than the resizing.
  private static let kernel: [Float] = (0...Int(lobes * samplesPerLobe)).map { sample in
    guard sample > 0 else { return 1 }
    let angle = Double(sample) / samplesPerLobe * .pi
    return Float(lobes * sin(angle) * sin(angle / lobes) / (angle * angle))
  }
}
