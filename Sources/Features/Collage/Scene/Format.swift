import Imaging

/// A canvas, with the unit and the margins that follow from its shape.
struct Format: Sendable {
  let size: PixelSize
  /// The pixels in one unit.
  let unit: Double

  init(_ size: PixelSize, unit: Double? = nil) {
    self.size = size
    let canvas = Rect(size)
    self.unit = unit ?? min(canvas.width, canvas.area.squareRoot(), 1.8 * canvas.height) / 1080
  }

  var isStory: Bool { (0.5...0.6).contains(size.aspect) }
  /// The heading stands beside the books, not above them.
  var isWide: Bool { size.aspect >= 1.7 }
  /// An avatar lies on the left third.
  var isBanner: Bool { size.aspect >= 2.5 }

  var bounds: Rect { Rect(size).scaled(by: 1 / unit) }

  /// Where text and featured covers stay. Phone apps put their buttons over the top and the bottom of a story.
  var safe: Rect {
    guard isStory else { return bounds.inset(x: isWide ? 60 : 48, y: isWide ? 60 : 48) }
    return bounds.inset(x: 72, y: 252)
  }

  /// The part of a room where text may stand.
  func forText(_ room: Rect) -> Rect {
    isBanner ? room.columns(from: max(room.x, bounds.width / 3 + 4), to: room.maxX) : room
  }

  /// In units. Those of the wide presets are 0.8 pixels, so that this is 24 pixels there too.
  var smallestText: Double { isStory ? 28 : isWide ? 30 : 24 }
}
