import Glibc

// A blurred rectangle is the product of two blurred strips, one across and one down. So a shadow needs only the
// darkness of each column and of each row, and no pixels have to be blurred. Darkness is in 256ths.

extension Bitmap {
  /// A Gaussian blur is too faint to see beyond this many standard deviations.
  private static var blurReach: Double { 3 }

  /// Darkens the pixels around `rect` as a Gaussian blur of it would, moved down by `drop`. `rect` itself is left
  /// alone, to be painted over.
  package func castShadow(of rect: PixelRect, blur: Double, drop: Double, opacity: Double) {
    let reach = Int((Self.blurReach * blur + drop).rounded(.up))
    let left = max(0, rect.x - reach)
    let top = max(0, rect.y - reach)
    let right = min(width, rect.maxX + reach)
    let bottom = min(height, rect.maxY + reach)
    guard blur > 0, left < right, top < bottom else { return }

    let across = (left..<right).map { x in
      Self.darkness(at: x, from: Double(rect.x), to: Double(rect.maxX), blur: blur)
    }
    let leftOfRect = left..<max(left, min(right, rect.x))
    let rightOfRect = min(right, max(left, rect.maxX))..<right
    let bothSides = [leftOfRect, rightOfRect]
    let wholeRow = [left..<right]

    for y in top..<bottom {
      let row = row(y)
      let down = Self.darkness(
        at: y, from: Double(rect.y) + drop, to: Double(rect.maxY) + drop, blur: blur, opacity: opacity)
      let crossesRect = (rect.y..<rect.maxY).contains(y)
      let spans = crossesRect ? bothSides : wholeRow
      for span in spans {
        for x in span {
          row[x] = Self.darkened(row[x], across: across[x &- left], down: down)
        }
      }
    }
  }

  /// The shadow of a rectangle that is turned clockwise about its middle.
  package func castShadow(of rect: Rect, turnedBy degrees: Double, blur: Double, drop: Double, opacity: Double) {
    let reach = (Self.blurReach * blur).rounded(.up)
    let shadow = rect.inset(x: -reach, y: -reach).offset(x: 0, y: drop)
    let area = shadow.bounds(turnedBy: degrees).intersection(Rect(size)).snapped
    guard blur > 0, area.width > 0, area.height > 0 else { return }

    func darknesses(along length: Double, opacity: Double) -> [UInt32] {
      (0..<Int(length)).map { pixel in
        Self.darkness(at: pixel, from: reach, to: length - reach, blur: blur, opacity: opacity)
      }
    }
    let across = darknesses(along: shadow.width, opacity: 1)
    let down = darknesses(along: shadow.height, opacity: opacity)
    let sine = sin(radians(degrees))
    let cosine = cos(radians(degrees))

    for y in area.y..<area.maxY {
      let row = row(y)

      // Turning a pixel back about the middle gives its place in the upright shadow.
      let dx = Double(area.x) + 0.5 - shadow.midX
      let dy = Double(y) + 0.5 - shadow.midY
      var shadowX = dx * cosine + dy * sine + shadow.width / 2
      var shadowY = dy * cosine - dx * sine + shadow.height / 2
      for x in area.x..<area.maxX {
        let isWithinWidth = shadowX >= 0 && Int(shadowX) < across.count
        let isWithinHeight = shadowY >= 0 && Int(shadowY) < down.count
        if isWithinWidth, isWithinHeight {
          row[x] = Self.darkened(row[x], across: across[Int(shadowX)], down: down[Int(shadowY)])
        }
        shadowX += cosine
        shadowY -= sine
      }
    }
  }

  /// The darkness, at the middle of a pixel, of a blurred strip that runs from `start` to `end`.
  private static func darkness(
    at pixel: Int, from start: Double, to end: Double, blur: Double, opacity: Double = 1
  ) -> UInt32 {
    let center = Double(pixel) + 0.5
    let spread = blur * 2.0.squareRoot()
    let coverage = (erf((center - start) / spread) - erf((center - end) / spread)) / 2
    return UInt32(coverage * opacity * 256)
  }

  /// The pixel under the product of its column's darkness and its row's.
  private static func darkened(_ pixel: UInt32, across: UInt32, down: UInt32) -> UInt32 {
    let darkness = (across &* down &+ 128) >> 8
    let black = Pixel.fullAlpha
    return Pixel.mixed(black, with: pixel, share: 256 &- darkness)
  }
}
