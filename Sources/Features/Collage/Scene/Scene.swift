import Books
import Imaging

/// All that a picture shows, as values. Layouts make scenes, and `ScenePainter` alone draws them.
struct Scene: Sendable {
  enum Element: Sendable {
    case panel(Panel)
    case cover(Cover)
    case spine(Spine)
    case text(Lettering)
    case stars(Stars)
  }

  /// A ground, a band, a rule or a board.
  struct Panel: Sendable {
    enum Fill: Sendable {
      case flat(radius: Double)
      /// Fades downward to another colour.
      case fade(to: Color)
      case glow(Color, x: Double, y: Double, radius: Double)
      /// Flat, with a shadow on what lies beneath.
      case raised
      /// A shelf seen from the front.
      case board
    }

    let rect: Rect
    let color: Color
    let fill: Fill
  }

  struct Cover: Sendable {
    enum Finish: Sendable {
      /// The image alone, with a soft shadow beside it and perhaps a hairline around it.
      case plain(shadow: Double, blur: Double, drop: Double, hairline: Color?)
      /// With round corners, a hinge and shadows.
      case object
      /// An object that may lie on the covers before it.
      case loose
      /// An object without shadows, which a dark ground would hide.
      case flat
    }

    let book: CollageBook
    /// Before it is turned.
    let rect: PixelRect
    /// Degrees clockwise.
    var turn: Double = 0
    var finish: Finish = .object
    /// Whether the book has a better place in the same picture.
    var isRepeat: Bool = false
  }

  struct Spine: Sendable {
    enum Pose: Sendable {
      case standing, lying
      /// Standing, without lettering: an ornament.
      case blank
    }

    let book: CollageBook
    let rect: PixelRect
    let pose: Pose
    let color: Color
  }

  /// The stars that a rating has earned, from the left of `rect`, each as wide as `rect` is high.
  struct Stars: Sendable {
    let rect: Rect
    let rating: Rating
    let color: Color
  }

  let size: PixelSize
  /// The pixels in one unit. Covers and spines are placed in pixels, and all else in units.
  let unit: Double
  let theme: String
  /// From back to front.
  let elements: [Element]
  /// Where the picture differs from what was asked, and why.
  let remarks: [String]

  var covers: [Cover] { elements.compactMap { if case .cover(let cover) = $0 { cover } else { nil } } }
  var spines: [Spine] { elements.compactMap { if case .spine(let spine) = $0 { spine } else { nil } } }
  var texts: [Lettering] { elements.compactMap { if case .text(let text) = $0 { text } else { nil } } }

  /// The books that can be told, each with the part of the canvas that shows it.
  var places: [(book: CollageBook, rect: PixelRect)] {
    elements.compactMap { element in
      switch element {
      case .cover(let cover) where !cover.isRepeat: (cover.book, Rect(cover.rect).intersection(Rect(size)).snapped)
      case .spine(let spine) where spine.pose != .blank: (spine.book, spine.rect)
      default: nil
      }
    }
  }
}

/// A block of text that has been fitted and measured.
struct Lettering: Sendable {
  let text: String
  let style: TextStyle
  let size: Double
  let lines: Int
  let color: Color
  let isShortened: Bool
  /// What it is aligned in.
  private(set) var box: Rect
  private(set) var ink: Rect
  /// From the top of its capitals to the foot of its descenders, whether or not it has any, and around all its ink.
  private(set) var body: Rect
  /// That of its last line.
  private(set) var baseline: Double

  init(_ text: String, style: TextStyle, sizes: ClosedRange<Double>, width: Double, lines: Int, color: Color) {
    let block = TextBlock(
      text.withCurlyQuotes, style: style, width: width, height: .infinity, sizes: sizes, lines: lines)
    (self.text, self.style, self.color) = (block.text, style, color)
    (size, self.lines, isShortened) = (block.size, block.lineCount, block.isShortened)
    (box, ink) = (Rect(width: width, height: block.height), block.ink(within: width))
    baseline = block.baseline(ofLine: block.lineCount - 1)
    let hasDescenders = !style.isCapitals && text.contains(where: \.isLetter)
    body = ink.union(
      ink.rows(from: block.baseline(ofLine: 0) - 0.72 * size, to: baseline + (hasDescenders ? 0.22 * size : 0)))
  }

  var height: Double { body.height }

  /// With the left of its box at `x` and the top of its body at `top`.
  func at(x: Double, top: Double) -> Lettering { moved(x: x - box.x, y: top - body.y) }
  func at(x: Double, baseline: Double) -> Lettering { moved(x: x - box.x, y: baseline - self.baseline) }
  func at(x: Double, middle: Double) -> Lettering { at(x: x, baseline: middle + (baseline - body.y) / 2) }

  func moved(x: Double, y: Double) -> Lettering {
    var moved = self
    (moved.box, moved.ink, moved.body) = (box.offset(x: x, y: y), ink.offset(x: x, y: y), body.offset(x: x, y: y))
    moved.baseline += y
    return moved
  }

  /// Shapes it again, on this thread.
  var block: TextBlock {
    TextBlock(text, style: style, width: box.width, height: .infinity, sizes: size...size, lines: lines)
  }
}
