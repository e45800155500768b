import Glibc

extension Bitmap {
  /// Darkens the pixels around `rect` as a Gaussian blur of it would, moved down by `drop`. `rect` itself is left
  /// alone, to be painted over.
  package func castShadow(of rect: PixelRect, blur: Double, drop: Double, opacity: Double) {
    let reach = Int((3 * blur + drop).rounded(.up))
    let (left, top) = (max(0, rect.x - reach), max(0, rect.y - reach))
    let (right, bottom) = (min(width, rect.maxX + reach), min(height, rect.maxY + reach))
    guard blur > 0, left < right, top < bottom else { return }
    let across = (left..<right).map {
      UInt32(Self.coverage(at: $0, from: Double(rect.x), to: Double(rect.maxX), blur: blur) * 256)
    }
    let sides = [left..<max(left, min(right, rect.x)), min(right, max(left, rect.maxX))..<right]
    let whole = [left..<right]
    for y in top..<bottom {
      let down = UInt32(
        Self.coverage(at: y, from: Double(rect.y) + drop, to: Double(rect.maxY) + drop, blur: blur) * opacity * 256)
      let row = row(y)
      for span in (rect.y..<rect.maxY).contains(y) ? sides : whole {
        for x in span { row[x] = Self.dimmed(row[x], to: 256 &- (across[x &- left] &* down &+ 128) >> 8) }
      }
    }
  }

  /// The shadow of a rectangle that is turned clockwise about its middle.
  package func castShadow(of rect: Rect, turnedBy degrees: Double, blur: Double, drop: Double, opacity: Double) {
    let reach = (3 * blur).rounded(.up)
    let outer = rect.inset(x: -reach, y: -reach).offset(x: 0, y: drop)
    let area = outer.bounds(turnedBy: degrees).intersection(Rect(size)).snapped
    guard blur > 0, area.width > 0, area.height > 0 else { return }
    func profile(_ length: Double, _ opacity: Double) -> [UInt32] {
      (0..<Int(length)).map {
        UInt32(Self.coverage(at: $0, from: reach, to: length - reach, blur: blur) * opacity * 256)
      }
    }
    let (across, down) = (profile(outer.width, 1), profile(outer.height, opacity))
    let (sine, cosine) = (sin(degrees * .pi / 180), cos(degrees * .pi / 180))
    for y in area.y..<area.maxY {
      let (row, dx, dy) = (row(y), Double(area.x) + 0.5 - outer.midX, Double(y) + 0.5 - outer.midY)
      var (u, v) = (dx * cosine + dy * sine + outer.width / 2, dy * cosine - dx * sine + outer.height / 2)
      for x in area.x..<area.maxX {
        if u >= 0, v >= 0, Int(u) < across.count, Int(v) < down.count {
          row[x] = Self.dimmed(row[x], to: 256 &- (across[Int(u)] &* down[Int(v)] &+ 128) >> 8)
        }
        (u, v) = (u + cosine, v - sine)
      }
    }
  }

  /// A blurred rectangle is the product of two blurred edges, so nothing has to be blurred.
  private static func coverage(at pixel: Int, from start: Double, to end: Double, blur: Double) -> Double {
    let (center, spread) = (Double(pixel) + 0.5, blur * 2.0.squareRoot())
    return (erf((center - start) / spread) - erf((center - end) / spread)) / 2
  }

  /// `share` is in 256ths. Red and blue are far enough apart to be multiplied together.
  private static func dimmed(_ pixel: UInt32, to share: UInt32) -> UInt32 {
    let redAndBlue = ((pixel & 0xFF00FF) &* share &+ 0x800080) >> 8 & 0xFF00FF
    let green = ((pixel & 0xFF00) &* share &+ 0x8000) >> 8 & 0xFF00
    return 0xFF00_0000 | redAndBlue | green
  }
}
