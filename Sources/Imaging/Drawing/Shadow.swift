import Glibc

extension Bitmap {
  /// Darkens the pixels around `rect` as a Gaussian blur of it would, moved down by `drop`. `rect` itself is left
  /// alone, to be painted over.
  package func castShadow(of rect: PixelRect, blur: Double, drop: Double, opacity: Double) {
    let reach = Int((3 * blur + drop).rounded(.up))
    let (left, top) = (max(0, rect.x - reach), max(0, rect.y - reach))
    let (right, bottom) = (min(width, rect.maxX + reach), min(height, rect.maxY + reach))
    guard blur > 0, left < right, top < bottom else { return }
    // A blurred rectangle is the product of two blurred edges, so nothing has to be blurred.
    func coverage(at pixel: Int, from start: Double, to end: Double) -> Double {
      let (center, spread) = (Double(pixel) + 0.5, blur * 2.0.squareRoot())
      return (erf((center - start) / spread) - erf((center - end) / spread)) / 2
    }
    let across = (left..<right).map { UInt32(coverage(at: $0, from: Double(rect.x), to: Double(rect.maxX)) * 256) }
    let sides = [left..<max(left, min(right, rect.x)), min(right, max(left, rect.maxX))..<right]
    let whole = [left..<right]
    for y in top..<bottom {
      let down = UInt32(coverage(at: y, from: Double(rect.y) + drop, to: Double(rect.maxY) + drop) * opacity * 256)
      let row = row(y)
      for span in (rect.y..<rect.maxY).contains(y) ? sides : whole {
        for x in span { row[x] = Self.dimmed(row[x], to: 256 &- (across[x &- left] &* down &+ 128) >> 8) }
      }
    }
  }

  /// `share` is in 256ths. Red and blue are far enough apart to be multiplied together.
  private static func dimmed(_ pixel: UInt32, to share: UInt32) -> UInt32 {
    let redAndBlue = ((pixel & 0xFF00FF) &* share &+ 0x800080) >> 8 & 0xFF00FF
    let green = ((pixel & 0xFF00) &* share &+ 0x8000) >> 8 & 0xFF00
    return 0xFF00_0000 | redAndBlue | green
  }
}
