import Imaging

/// A block of text that has been fitted and measured.
///
/// It starts at the origin, and the `at` methods return a copy in its place. It has three rectangles: `box` is the room
/// that it is aligned in, `ink` is what its letters cover, and `body` is what it takes up in a `Column`. So "one" has a
/// body as tall as that of a word with capitals and descenders, though its ink is lower.
struct Lettering: Encodable, Sendable {
  /// The height of capitals, as a share of the size.
  private static let capitalHeight: Double = 0.72
  /// How far letters such as g reach below the baseline, as a share of the size.
  private static let descenderDepth: Double = 0.22

  let text: String
  let style: TextStyle
  let size: Double
  let lines: Int
  let color: Color
  /// Whether the text did not fit, and was cut.
  let isShortened: Bool
  private(set) var box: Rect
  private(set) var ink: Rect
  /// From the top of capitals to the bottom of descenders, whether or not the text has any, and around all its ink.
  private(set) var body: Rect
  /// The baseline of its last line.
  private(set) var baseline: Double

  /// Takes the largest of `sizes` at which the text fits.
  init(_ text: String, style: TextStyle, sizes: ClosedRange<Double>, width: Double, lines: Int, color: Color) {
    let block = TextBlock(
      text.withCurlyQuotes, style: style, width: width, height: .infinity, sizes: sizes, lines: lines)
    self.text = block.text
    self.style = style
    self.color = color
    size = block.size
    self.lines = block.lineCount
    isShortened = block.isShortened
    box = Rect(width: width, height: block.height)
    ink = block.ink(within: width)
    baseline = block.baseline(ofLine: block.lineCount - 1)

    let top = block.baseline(ofLine: 0) - Self.capitalHeight * size
    var bottom = baseline
    let mayHaveDescenders = !style.isCapitals && text.contains(where: \.isLetter)
    if mayHaveDescenders {
      bottom += Self.descenderDepth * size
    }
    body = ink.union(ink.rows(from: top, to: bottom))
  }

  var height: Double { body.height }

  /// With the left of its box at `x` and the top of its body at `top`.
  func at(x: Double, top: Double) -> Lettering { moved(x: x - box.x, y: top - body.y) }

  func at(x: Double, baseline: Double) -> Lettering { moved(x: x - box.x, y: baseline - self.baseline) }

  /// With `middle` halfway between the top of its body and its last baseline.
  func at(x: Double, middle: Double) -> Lettering { at(x: x, baseline: middle + (baseline - body.y) / 2) }

  func moved(x: Double, y: Double) -> Lettering {
    var moved = self
    moved.box = box.offset(x: x, y: y)
    moved.ink = ink.offset(x: x, y: y)
    moved.body = body.offset(x: x, y: y)
    moved.baseline += y
    return moved
  }

  /// The text, shaped again on the calling thread so that it can be drawn there.
  var block: TextBlock {
    TextBlock(text, style: style, width: box.width, height: .infinity, sizes: size...size, lines: lines)
  }
}
