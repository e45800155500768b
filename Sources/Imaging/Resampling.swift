import Glibc

extension Bitmap {
  package func resized(to size: PixelSize) throws(ImageError) -> Bitmap {
    let result = try Bitmap(size: size)
    result.draw(self, from: Rect(self.size))
    return result
  }

  /// Fills this bitmap with a part of another, scaled by a three-lobed Lanczos filter.
  package func draw(_ source: Bitmap, from part: Rect) {
    let across = LanczosTaps(from: part.x, length: part.width, limit: source.width, outputs: width)
    let down = LanczosTaps(from: part.y, length: part.height, limit: source.height, outputs: height)
    let rows = RowWindow(source, depth: down.count)
    for y in 0..<height {
      let blended = rows.blend(from: down.starts[y], weights: down.weights + y * down.count)
      across.apply(to: blended, into: row(y))
    }
  }
}

/// One pixel's channels, which fill one vector register on both x86-64 and arm64.
private typealias Channels = SIMD4<Float>

/// For each output pixel along one axis, the weights of the `count` source pixels from its start on.
private final class LanczosTaps {
  let count: Int
  let starts: [Int]
  let weights: UnsafeMutablePointer<Float>

  init(from origin: Double, length: Double, limit: Int, outputs: Int) {
    let step = length / Double(outputs)
    let stretch = max(1, step)
    let count = min(limit, Int((6 * stretch).rounded(.up)))
    let weights = UnsafeMutablePointer<Float>.allocate(capacity: outputs * count)
    starts = (0..<outputs).map { output in
      let center = origin + (Double(output) + 0.5) * step - 0.5
      let start = max(0, min(limit - count, Int((center - 3 * stretch).rounded(.up))))
      let own = UnsafeMutableBufferPointer(start: weights + output * count, count: count)
      for tap in 0..<count { own[tap] = Self.kernel((Double(start + tap) - center) / stretch) }
      let total = own.reduce(0, +)
      for tap in 0..<count { own[tap] /= total }
      return start
    }
    self.count = count
    self.weights = weights
  }

  deinit { weights.deallocate() }

  func apply(to line: UnsafePointer<Channels>, into pixels: UnsafeMutablePointer<UInt32>) {
    var weights = weights
    for (x, start) in starts.enumerated() {
      let source = line + start
      var (even, odd) = (Channels.zero, Channels.zero)
      var tap = 0
      while tap &+ 1 < count {
        even += source[tap] * weights[tap]
        odd += source[tap &+ 1] * weights[tap &+ 1]
        tap &+= 2
      }
      if tap < count { even += source[tap] * weights[tap] }
      pixels[x] = Self.pixel(even + odd)
      weights += count
    }
  }

  @inline(__always)
  private static func pixel(_ channels: Channels) -> UInt32 {
    var clamped = channels.replacing(with: 0, where: channels .< 0)
    clamped.replace(with: 255, where: clamped .> 255)
    // Adding 2^23 leaves the rounded value in the low bits, without Swift's checked conversion.
    let whole = unsafeBitCast(clamped + 0x1p23, to: SIMD4<UInt32>.self)
    return unsafeBitCast(SIMD4<UInt8>(truncatingIfNeeded: whole), to: UInt32.self) | 0xFF00_0000
  }

  private static let resolution: Double = 1024
  /// The kernel from 0 to 3. Calling `sin` for every tap would cost a fifth of a whole resize.
  private static let table: [Float] = (0...Int(3 * resolution)).map { index in
    let angle = Double(index) / resolution * .pi
    return index == 0 ? 1 : Float(3 * sin(angle) * sin(angle / 3) / (angle * angle))
  }

  private static func kernel(_ distance: Double) -> Float { table[Int(min(3, abs(distance)) * resolution + 0.5)] }
}

/// The latest `depth` rows of a bitmap as floats, so that each is converted once.
private final class RowWindow {
  /// Four pixels, whose sums are independent and keep the vector units busy.
  private typealias Block = SIMD16<Float>

  private let source: Bitmap
  private let depth: Int
  private let blocks: Int
  /// `depth` rows in a ring, then the blended row.
  private let storage: UnsafeMutablePointer<Block>
  private let ordered: UnsafeMutablePointer<UnsafeMutablePointer<Block>>
  private var nextRow: Int = 0

  init(_ source: Bitmap, depth: Int) {
    self.source = source
    self.depth = depth
    blocks = (source.width + 3) / 4
    storage = .allocate(capacity: blocks * (depth + 1))
    storage.initialize(repeating: .zero, count: blocks * (depth + 1))
    ordered = .allocate(capacity: depth)
  }

  deinit {
    storage.deallocate()
    ordered.deallocate()
  }

  /// The weighted sum of the rows from `first` on. `first` must never go back.
  func blend(from first: Int, weights: UnsafePointer<Float>) -> UnsafePointer<Channels> {
    for y in max(nextRow, first)..<first + depth { load(y) }
    nextRow = first + depth
    for tap in 0..<depth { ordered[tap] = storage + (first + tap) % depth * blocks }
    let (result, rows) = (storage + depth * blocks, ordered)
    for block in 0..<blocks {
      var sum = Block.zero
      for tap in 0..<depth { sum += rows[tap][block] * weights[tap] }
      result[block] = sum
    }
    return UnsafeRawPointer(result).assumingMemoryBound(to: Channels.self)
  }

  private func load(_ y: Int) {
    let bytes = UnsafeRawPointer(source.row(y)).assumingMemoryBound(to: UInt8.self)
    let floats = UnsafeMutableRawPointer(storage + y % depth * blocks).assumingMemoryBound(to: Float.self)
    for index in 0..<source.width * 4 { floats[index] = Float(bytes[index]) }
  }
}
