import Glibc

extension Bitmap {
  /// Copies a bitmap of the same size over this one, but for its corners, which are rounded off.
  package func paste(_ source: Bitmap, cornerRadius radius: Double) {
    guard source.size == size else { return }
    let reach = min(Int(radius.rounded(.up)), width / 2, height / 2)
    for y in 0..<height {
      let (target, from, depth) = (row(y), source.row(y), min(y, height - 1 - y))
      let kept = depth < reach ? reach : 0
      (target + kept).update(from: from + kept, count: width - 2 * kept)
      for inward in 0..<kept {
        let distance = hypot(max(0, radius - Double(inward) - 0.5), max(0, radius - Double(depth) - 0.5))
        let share = UInt32(max(0, min(1, radius + 0.5 - distance)) * 256)
        for x in [inward, width - 1 - inward] { target[x] = Self.mixed(target[x], from[x], share) }
      }
    }
  }

  /// Lays a colour over the pixels of a rectangle.
  package func tint(_ rect: PixelRect, _ color: Color, opacity: Double) {
    let (pixel, share) = (color.pixel, UInt32(max(0, min(1, opacity)) * 256))
    region(rect)?.mapPixels { Self.mixed($0, pixel, share) }
  }

  /// Fills with `inner` at a point, fading to `outer` at `radius` from it.
  package func fill(glow inner: Color, at center: Pen.Point, radius: Double, into outer: Color) {
    let steps = 1024
    // Indexed by the square of the distance, which spares a root for each pixel.
    let shades = (0...steps).map { outer.mixed(with: inner, pow(1 - Double($0) / Double(steps), 2.6)).pixel }
    func term(_ pixel: Int, _ middle: Double) -> Int {
      Int(min(1, pow((Double(pixel) - middle) / max(1, radius), 2)) * Double(steps) * 16)
    }
    let across = (0..<width).map { term($0, center.x) }
    for y in 0..<height {
      let (row, down) = (row(y), term(y, center.y))
      for x in 0..<width { row[x] = shades[min(steps, (across[x] &+ down) >> 4)] }
    }
  }

  /// The share of pixels whose lightness differs from the one before by more than `step`, from 0 to 1.
  package func shareOfEdges(over step: Double) -> Double {
    let least = Int(step * 2550)
    func lightness(_ pixel: UInt32) -> Int {
      let (red, green, blue): (UInt32, UInt32, UInt32) = (pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255)
      return Int(red * 3 + green * 6 + blue)
    }
    var edges = 0
    for y in 0..<height {
      let row = row(y)
      for x in 1..<max(1, width) where abs(lightness(row[x]) - lightness(row[x - 1])) > least { edges += 1 }
    }
    return Double(edges) / Double(width * height)
  }

  /// `share` is in 256ths. Red and blue are far enough apart to be multiplied together.
  private static func mixed(_ one: UInt32, _ other: UInt32, _ share: UInt32) -> UInt32 {
    let redAndBlue = ((one & 0xFF00FF) &* (256 &- share) &+ (other & 0xFF00FF) &* share &+ 0x800080) >> 8 & 0xFF00FF
    let green = ((one & 0xFF00) &* (256 &- share) &+ (other & 0xFF00) &* share &+ 0x8000) >> 8 & 0xFF00
    return 0xFF00_0000 | redAndBlue | green
  }
}
