import Glibc

extension Bitmap {
  /// Copies a bitmap of the same size over this one, but for its corners, which are rounded off.
  package func paste(_ source: Bitmap, cornerRadius radius: Double) {
    guard source.size == size else { return }

    let cornerSide = min(Int(radius.rounded(.up)), width / 2, height / 2)
    for y in 0..<height {
      let targetRow = row(y)
      let sourceRow = source.row(y)
      let rowsFromEdge = min(y, height - 1 - y)

      // The pixels at each end that lie in a corner are blended, and those between are copied.
      let margin = rowsFromEdge < cornerSide ? cornerSide : 0
      (targetRow + margin).update(from: sourceRow + margin, count: width - 2 * margin)
      for column in 0..<margin {
        let share = Self.cornerCoverage(column: column, row: rowsFromEdge, radius: radius)
        for x in [column, width - 1 - column] {
          targetRow[x] = Pixel.mixed(targetRow[x], with: sourceRow[x], share: share)
        }
      }
    }
  }

  /// Lays a colour over the pixels of a rectangle.
  package func tint(_ rect: PixelRect, _ color: Color, opacity: Double) {
    let pixel = color.pixel
    let share = Self.share(of: opacity)
    region(rect)?.mapPixels { Pixel.mixed($0, with: pixel, share: share) }
  }

  /// Fills with `inner` at a point, fading to `outer` at `radius` from it.
  package func fill(glow inner: Color, at center: Pen.Point, radius: Double, into outer: Color) {
    // The shades are indexed by the square of the distance, which saves a square root for each pixel.
    let lastShade = 1024
    let falloff = 2.6
    let shades = (0...lastShade).map { shade in
      let strength = pow(1 - Double(shade) / Double(lastShade), falloff)
      return outer.mixed(with: inner, strength).pixel
    }

    /// The square of the distance along one axis, in sixteenths of a shade.
    func squaredDistance(of pixel: Int, from middle: Double) -> Int {
      let inRadii = (Double(pixel) - middle) / max(1, radius)
      return Int(min(1, pow(inRadii, 2)) * Double(lastShade) * 16)
    }

    let across = (0..<width).map { squaredDistance(of: $0, from: center.x) }
    for y in 0..<height {
      let row = row(y)
      let down = squaredDistance(of: y, from: center.y)
      for x in 0..<width {
        let shade = (across[x] &+ down) >> 4
        row[x] = shades[min(lastShade, shade)]
      }
    }
  }

  /// The share of pixels whose lightness differs from the one to the left by more than `step`. Both run from 0 to 1.
  package func shareOfEdges(over step: Double) -> Double {
    /// Red, green and blue count for three, six and one tenths, so the result is ten times a channel's value.
    func lightness(_ pixel: UInt32) -> Int {
      Int(Pixel.red(of: pixel) * 3 + Pixel.green(of: pixel) * 6 + Pixel.blue(of: pixel))
    }
    let lightnessOfWhite = 2550.0
    let threshold = Int(step * lightnessOfWhite)

    var edges = 0
    for y in 0..<height {
      let row = row(y)
      for x in 1..<max(1, width) where abs(lightness(row[x]) - lightness(row[x - 1])) > threshold {
        edges += 1
      }
    }
    return Double(edges) / Double(width * height)
  }

  /// How much of a pixel lies within a rounded corner, in 256ths. `column` and `row` count from the corner.
  private static func cornerCoverage(column: Int, row: Int, radius: Double) -> UInt32 {
    let across = max(0, radius - Double(column) - 0.5)
    let down = max(0, radius - Double(row) - 0.5)
    let distanceFromCenter = hypot(across, down)
    return share(of: radius + 0.5 - distanceFromCenter)
  }

  /// A fraction, clamped to between 0 and 1, in 256ths.
  private static func share(of fraction: Double) -> UInt32 {
    UInt32(max(0, min(1, fraction)) * 256)
  }
}
