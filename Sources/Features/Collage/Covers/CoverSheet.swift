import Books
import Imaging
import Platform

/// A generated cover while it is being painted. Its units make a 2:3 cover 100 by 150.
///
/// Each design is a function in an extension, which draws shapes with `pen` and then calls `drawTitle`, `drawAuthor`
/// and `drawSeriesNumber`. It places things by shares of the page, so that it fills a tile of any shape:
/// `band(0.1, 0.6, margin: 12)` runs from a tenth of the way down to six tenths, 12 units in from each side.
///
/// The random choices follow from the seed, so a design that makes them in another order changes every such cover.
final class CoverSheet {
  /// How far to the right a design moves what should look centred. The hinge is the crease that a picture paints near
  /// the left edge of a cover.
  static let hingeShift: Double = 1.5
  private static let subtitleGap: Double = 2.5

  let pen: Pen
  /// The whole cover.
  let page: Rect
  let palette: Palette
  let book: CollageBook
  /// The characters so far that no font could draw.
  private(set) var missingGlyphs: Set<Unicode.Scalar> = []
  /// The pixels in one unit.
  private let scale: Double
  private var random: SeededGenerator

  init(on bitmap: Bitmap, book: CollageBook, palette: Palette, seed: UInt64) {
    scale = min(Double(bitmap.width) / 100, Double(bitmap.height) / 135)
    pen = Pen(on: bitmap, scale: scale)
    page = Rect(bitmap.size).scaled(by: 1 / scale)
    self.book = book
    random = SeededGenerator(seed: seed)
    self.palette = palette
  }

  /// This avoids `randomElement`, whose choice for a seed may change with Swift's version, and every cover with it.
  func randomChoice<Choice>(_ choices: [Choice]) -> Choice { choices[Int(random.next() % UInt64(choices.count))] }

  func randomNumber(in range: ClosedRange<Double>) -> Double {
    let step = Double(random.next() % 1024)
    return range.lowerBound + (range.upperBound - range.lowerBound) * step / 1023
  }

  // MARK: Places and colours

  /// A strip across the page between two shares of its height.
  func band(_ top: Double, _ bottom: Double, margin: Double = 0) -> Rect {
    Rect(x: margin, y: page.height * top, width: page.width - 2 * margin, height: page.height * (bottom - top))
  }

  func clearOfHinge(_ rect: Rect) -> Rect { rect.offset(x: Self.hingeShift, y: 0) }

  /// With its edges on whole pixels, so that no seam shows between shapes that touch.
  func snapped(_ rect: Rect) -> Rect { Rect(rect.scaled(by: scale).snapped).scaled(by: 1 / scale) }

  /// Whichever of the palette's lightest colour and near black is more legible.
  func ink(on background: Color) -> Color {
    [palette.paper, palette.night].best { $0.contrast(with: background) } ?? .black
  }

  // MARK: Text

  /// Draws the title, and its subtitle if that fits whole. `anchor` runs from 0 for the top of the box to 1.
  func drawTitle(in box: Rect, style: TextStyle, largest: Double, color: Color, anchor: Double = 0.5) {
    let words = book.titleParts.main.withCurlyQuotes
    let title = TextBlock(words, style: style, width: box.width, height: box.height, sizes: 7.5...largest, lines: 6)
    var unusedHeight = box.height - title.height
    let subtitle = subtitleBlock(width: box.width, height: unusedHeight - Self.subtitleGap, alignment: style.alignment)
    if let subtitle {
      unusedHeight -= subtitle.height + Self.subtitleGap
    }

    let top = unusedHeight * anchor
    draw(title, in: box.offset(x: 0, y: top), color: color)
    if let subtitle {
      draw(subtitle, in: box.offset(x: 0, y: top + title.height + Self.subtitleGap), color: color)
    }
  }

  /// Nil unless the book has a subtitle that fits whole.
  private func subtitleBlock(width: Double, height: Double, alignment: TextStyle.Alignment) -> TextBlock? {
    guard let words = book.titleParts.subtitle?.withCurlyQuotes else { return nil }
    let block = TextBlock(
      words, style: .italic.aligned(alignment), width: width, height: height, sizes: 6...7.5, lines: 3)
    if block.isShortened || block.height > height { return nil }
    return block
  }

  /// Draws the byline on one line, or else on two, or else only the first author's surname.
  func drawAuthor(in box: Rect, alignment: TextStyle.Alignment = .center, color: Color, anchor: Double = 0.5) {
    var style = TextStyle.condensed.aligned(alignment)
    style.tracking = 0.03
    func block(_ name: String, sizes: ClosedRange<Double>, lines: Int) -> TextBlock {
      TextBlock(
        name.withCurlyQuotes, style: style, width: box.width, height: max(17, box.height), sizes: sizes, lines: lines)
    }

    var author = block(book.byline, sizes: 9...11, lines: 1)
    if author.isShortened {
      author = block(book.byline, sizes: 9...9, lines: 2)
    }
    if author.isShortened, let firstAuthor = book.authors.first {
      author = block(PersonName.surname(firstAuthor), sizes: 9...11, lines: 1)
    }
    draw(author, in: box.offset(x: 0, y: (box.height - author.height) * anchor), color: color)
  }

  /// The book's number in its series, unless it is too long for the disc.
  private var seriesNumber: String? {
    guard let number = book.series?.number, number.count <= 4 else { return nil }
    return number
  }

  var hasSeriesNumber: Bool { seriesNumber != nil }

  /// Draws the book's number in its series, if it has one, in a disc. Its usual place is the bottom right corner.
  func drawSeriesNumber(at center: Pen.Point? = nil) {
    guard let seriesNumber else { return }
    let center = center ?? (page.maxX - 13, page.maxY - 13)
    pen.circle(center, radius: 8.2).fill(palette.deep)
    pen.circle(center, radius: 7.5).fill(palette.paper)

    let block = TextBlock(seriesNumber, style: .condensed, width: 12, height: 14, sizes: 5...11.5, lines: 1)
    let box = Rect(x: center.x - 6, y: center.y - block.height / 2 + 0.3, width: 12, height: 14)
    draw(block, in: box, color: palette.deep)
  }

  func draw(_ text: TextBlock, in box: Rect, color: Color) {
    text.draw(with: pen, in: box, color: color)
    missingGlyphs.formUnion(text.missingGlyphs)
  }
}
