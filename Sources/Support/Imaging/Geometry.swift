import Glibc

func radians(_ degrees: Double) -> Double { degrees * .pi / 180 }

/// A size in whole pixels.
package struct PixelSize: Encodable, Hashable, Sendable, CustomStringConvertible {
  package var width: Int
  package var height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  /// Width over height.
  package var aspect: Double { Double(width) / Double(height) }
  var pixelCount: Int { width * height }
  package var description: String { "\(width)x\(height)" }

  /// The largest size of the same proportions inside `box`.
  package func fitted(in box: PixelSize) -> PixelSize {
    let widthFactor = Double(box.width) / Double(width)
    let heightFactor = Double(box.height) / Double(height)
    return scaled(by: min(widthFactor, heightFactor))
  }

  /// Each side is rounded, and is at least one pixel.
  package func scaled(by factor: Double) -> PixelSize {
    func scale(_ side: Int) -> Int { max(1, Int((Double(side) * factor).rounded())) }
    return PixelSize(width: scale(width), height: scale(height))
  }
}

/// A rectangle of whole pixels, measured from the top left.
package struct PixelRect: Encodable, Hashable, Sendable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package init(x: Int, y: Int, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package var size: PixelSize { PixelSize(width: width, height: height) }
  package var maxX: Int { x + width }
  package var maxY: Int { y + height }
}

/// A rectangle with fractional edges, measured from the top left.
package struct Rect: Encodable, Hashable, Sendable {
  package var x: Double
  package var y: Double
  package var width: Double
  package var height: Double

  package init(x: Double = 0, y: Double = 0, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package init(_ size: PixelSize) { self.init(width: Double(size.width), height: Double(size.height)) }

  package init(_ rect: PixelRect) {
    self.init(x: Double(rect.x), y: Double(rect.y), width: Double(rect.width), height: Double(rect.height))
  }

  package var maxX: Double { x + width }
  package var maxY: Double { y + height }
  package var midX: Double { x + width / 2 }
  package var midY: Double { y + height / 2 }
  package var area: Double { width * height }

  /// Each edge moved to the nearest pixel, so that rectangles that touch still touch.
  package var snapped: PixelRect {
    // The 1e-6 makes an edge at x.5 round the same way, whatever floating-point error it carries.
    func snap(_ edge: Double) -> Int { Int((edge + 1e-6).rounded()) }
    return PixelRect(x: snap(x), y: snap(y), width: snap(maxX) - snap(x), height: snap(maxY) - snap(y))
  }

  /// Moves the edges inwards, or outwards for a negative distance.
  package func inset(x dx: Double, y dy: Double) -> Rect {
    Rect(x: x + dx, y: y + dy, width: width - 2 * dx, height: height - 2 * dy)
  }

  package func offset(x dx: Double, y dy: Double) -> Rect { Rect(x: x + dx, y: y + dy, width: width, height: height) }

  package func scaled(by factor: Double) -> Rect {
    Rect(x: x * factor, y: y * factor, width: width * factor, height: height * factor)
  }

  package func union(_ other: Rect) -> Rect {
    let left = min(x, other.x)
    let top = min(y, other.y)
    let right = max(maxX, other.maxX)
    let bottom = max(maxY, other.maxY)
    return Rect(x: left, y: top, width: right - left, height: bottom - top)
  }

  /// Of no width or no height when the two do not meet.
  package func intersection(_ other: Rect) -> Rect {
    let left = max(x, other.x)
    let top = max(y, other.y)
    let right = min(maxX, other.maxX)
    let bottom = min(maxY, other.maxY)
    return Rect(x: left, y: top, width: max(0, right - left), height: max(0, bottom - top))
  }

  /// The part between two heights.
  package func rows(from top: Double, to bottom: Double) -> Rect {
    Rect(x: x, y: top, width: width, height: bottom - top)
  }

  /// The part between two vertical lines.
  package func columns(from left: Double, to right: Double) -> Rect {
    Rect(x: left, y: y, width: right - left, height: height)
  }

  /// The upright box around this one when it is turned about its middle.
  package func bounds(turnedBy degrees: Double) -> Rect {
    let cosine = abs(cos(radians(degrees)))
    let sine = abs(sin(radians(degrees)))
    let lostWidth = width - width * cosine - height * sine
    let lostHeight = height - height * cosine - width * sine
    return inset(x: lostWidth / 2, y: lostHeight / 2)
  }

  /// The largest rectangle of the given width over height, in the middle of this one.
  package func centered(aspect: Double) -> Rect {
    let excessWidth = max(0, width - height * aspect)
    let excessHeight = max(0, height - width / aspect)
    return inset(x: excessWidth / 2, y: excessHeight / 2)
  }
}
