import Glibc

/// A size in whole pixels.
package struct PixelSize: Hashable, Sendable, CustomStringConvertible {
  package var width: Int
  package var height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  /// Width over height.
  package var aspect: Double { Double(width) / Double(height) }
  package var description: String { "\(width)x\(height)" }

  /// The largest size of the same proportions inside `box`.
  package func fitted(in box: PixelSize) -> PixelSize {
    scaled(by: min(Double(box.width) / Double(width), Double(box.height) / Double(height)))
  }

  package func scaled(by factor: Double) -> PixelSize {
    PixelSize(
      width: max(1, Int((Double(width) * factor).rounded())), height: max(1, Int((Double(height) * factor).rounded())))
  }
}

/// A rectangle of whole pixels, measured from the top left.
package struct PixelRect: Hashable, Sendable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package init(x: Int, y: Int, width: Int, height: Int) {
    (self.x, self.y, self.width, self.height) = (x, y, width, height)
  }

  package var size: PixelSize { PixelSize(width: width, height: height) }
  package var maxX: Int { x + width }
  package var maxY: Int { y + height }
}

/// A rectangle with fractional edges, measured from the top left.
package struct Rect: Hashable, Sendable {
  package var x: Double
  package var y: Double
  package var width: Double
  package var height: Double

  package init(x: Double = 0, y: Double = 0, width: Double, height: Double) {
    (self.x, self.y, self.width, self.height) = (x, y, width, height)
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

  package func inset(x dx: Double, y dy: Double) -> Rect {
    Rect(x: x + dx, y: y + dy, width: width - 2 * dx, height: height - 2 * dy)
  }

  package func offset(x dx: Double, y dy: Double) -> Rect { Rect(x: x + dx, y: y + dy, width: width, height: height) }

  package func scaled(by factor: Double) -> Rect {
    Rect(x: x * factor, y: y * factor, width: width * factor, height: height * factor)
  }

  package func union(_ other: Rect) -> Rect {
    let (left, top) = (min(x, other.x), min(y, other.y))
    return Rect(x: left, y: top, width: max(maxX, other.maxX) - left, height: max(maxY, other.maxY) - top)
  }

  /// Of no width or no height when the two do not meet.
  package func intersection(_ other: Rect) -> Rect {
    let (left, top) = (max(x, other.x), max(y, other.y))
    return Rect(
      x: left, y: top, width: max(0, min(maxX, other.maxX) - left), height: max(0, min(maxY, other.maxY) - top))
  }

  /// The part between two heights.
  package func rows(from top: Double, to bottom: Double) -> Rect {
    Rect(x: x, y: top, width: width, height: bottom - top)
  }

  package func columns(from left: Double, to right: Double) -> Rect {
    Rect(x: left, y: y, width: right - left, height: height)
  }

  /// The upright box around this one when it is turned about its middle.
  package func bounds(turnedBy degrees: Double) -> Rect {
    let (along, across) = (abs(cos(degrees * .pi / 180)), abs(sin(degrees * .pi / 180)))
    return inset(x: (width - width * along - height * across) / 2, y: (height - height * along - width * across) / 2)
  }

  /// The largest rectangle of the given width over height, in the middle of this one.
  package func centered(aspect: Double) -> Rect {
    inset(x: max(0, width - height * aspect) / 2, y: max(0, height - width / aspect) / 2)
  }
}
