import Imaging

/// A canvas, with the unit and the margins that follow from its shape.
///
/// Layouts measure in units, so that a picture looks the same at any size. A square canvas is 1080 units wide: at
/// 2160x2160 pixels, one unit is 2 pixels.
struct Format: Sendable {
  /// The kinds of canvas that layouts treat differently.
  enum Shape {
    /// A square, a portrait, or any shape that is none of the others.
    case regular
    /// A phone's whole screen. Apps put their buttons over its top and its bottom.
    case story
    /// So wide that the heading stands beside the books, not above them.
    case wide
    /// Wider still: the header of a profile, whose avatar lies on the left third.
    case banner
  }

  let size: PixelSize
  /// The pixels in one unit.
  let unit: Double

  init(_ size: PixelSize, unit: Double? = nil) {
    self.size = size
    let canvas = Rect(size)
    self.unit = unit ?? min(canvas.width, canvas.area.squareRoot(), 1.8 * canvas.height) / 1080
  }

  var shape: Shape {
    switch size.aspect {
    case 2.5...: .banner
    case 1.7...: .wide
    case 0.5...0.6: .story
    default: .regular
    }
  }

  var isStory: Bool { shape == .story }
  var isBanner: Bool { shape == .banner }
  /// True for a banner too.
  var isWide: Bool { shape == .wide || shape == .banner }

  /// The whole canvas, in units.
  var bounds: Rect { Rect(size).scaled(by: 1 / unit) }

  /// The safe area: the canvas less its margins, in units. Text and featured covers stay inside it.
  var safe: Rect {
    switch shape {
    case .regular: bounds.inset(x: 48, y: 48)
    case .story: bounds.inset(x: 72, y: 252)
    case .wide, .banner: bounds.inset(x: 60, y: 60)
    }
  }

  /// The part of a room where text may go. On a banner, that is right of the avatar.
  func textArea(of room: Rect) -> Rect {
    guard isBanner else { return room }
    return room.columns(from: max(room.x, rightOfAvatar), to: room.maxX)
  }

  /// Where a banner's text may start.
  var rightOfAvatar: Double { bounds.width / 3 + 4 }

  /// The smallest size of text, in units. A unit of the wide presets is 0.8 pixels, so this is 24 pixels there too.
  var smallestText: Double {
    switch shape {
    case .regular: 24
    case .story: 28
    case .wide, .banner: 30
    }
  }

  /// The size of a picture's title, if the title is short enough.
  var titleSize: Double { isStory ? 112 : 88 }
}
