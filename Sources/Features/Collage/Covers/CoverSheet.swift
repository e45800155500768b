import Books
import Imaging
import Platform

/// A generated cover while it is being painted. Its units make a 2:3 cover 100 by 150.
final class CoverSheet {
  let pen: Pen
  let page: Rect
  let palette: Palette
  private(set) var missingGlyphs: Set<Unicode.Scalar> = []
  let book: CollageBook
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

  /// Not `randomElement`, whose choice for a seed may change with Swift's version, and every cover with it.
  func pick<Choice>(_ choices: [Choice]) -> Choice { choices[Int(random.next() % UInt64(choices.count))] }

  func number(_ range: ClosedRange<Double>) -> Double {
    range.lowerBound + (range.upperBound - range.lowerBound) * Double(random.next() % 1024) / 1023
  }

  /// A strip across the page between two shares of its height.
  func band(_ top: Double, _ bottom: Double, margin: Double = 0) -> Rect {
    Rect(x: margin, y: page.height * top, width: page.width - 2 * margin, height: page.height * (bottom - top))
  }

  /// With its edges on whole pixels, so that no seam shows between shapes that touch.
  func snapped(_ rect: Rect) -> Rect { Rect(rect.scaled(by: scale).snapped).scaled(by: 1 / scale) }

  /// Sets the title, and its subtitle if that fits whole. `anchor` runs from 0 for the top of the box to 1.
  func setTitle(in box: Rect, style: TextStyle, largest: Double, color: Color, anchor: Double = 0.5) {
    let (main, rest) = (book.titleParts.main.withCurlyQuotes, book.titleParts.subtitle?.withCurlyQuotes)
    let title = TextBlock(main, style: style, width: box.width, height: box.height, sizes: 7.5...largest, lines: 6)
    let room = box.height - title.height - 2.5
    let subtitle = rest.map {
      TextBlock($0, style: .italic.aligned(style.alignment), width: box.width, height: room, sizes: 6...7.5, lines: 3)
    }
    let shown = subtitle.flatMap { $0.isShortened || $0.height > room ? nil : $0 }
    let top = (box.height - title.height - (shown.map { $0.height + 2.5 } ?? 0)) * anchor
    draw(title, in: box.offset(x: 0, y: top), color: color)
    if let shown { draw(shown, in: box.offset(x: 0, y: top + title.height + 2.5), color: color) }
  }

  func setAuthor(in box: Rect, alignment: TextStyle.Alignment = .center, color: Color, anchor: Double = 0.5) {
    var style = TextStyle.condensed.aligned(alignment)
    style.tracking = 0.03
    func block(_ name: String, lines: Int) -> TextBlock {
      TextBlock(
        name.withCurlyQuotes, style: style, width: box.width, height: max(17, box.height),
        sizes: 9...(lines == 1 ? 11 : 9), lines: lines)
    }
    let surname = book.authors.first.map(PersonName.surname) ?? ""
    let author =
      [1, 2].lazy.map { block(self.book.byline, lines: $0) }.first { !$0.isShortened } ?? block(surname, lines: 1)
    draw(author, in: box.offset(x: 0, y: (box.height - author.height) * anchor), color: color)
  }

  /// Shows the book's number in its series, in a disc. False if it has none.
  @discardableResult
  func setNumber(at center: Pen.Point? = nil) -> Bool {
    guard let number = book.series?.number, number.count <= 4 else { return false }
    let (x, y) = center ?? (page.maxX - 13, page.maxY - 13)
    pen.circle((x, y), radius: 8.2).fill(palette.deep)
    pen.circle((x, y), radius: 7.5).fill(palette.paper)
    let block = TextBlock(number, style: .condensed, width: 12, height: 14, sizes: 5...11.5, lines: 1)
    draw(block, in: Rect(x: x - 6, y: y - block.height / 2 + 0.3, width: 12, height: 14), color: palette.deep)
    return true
  }

  /// Whichever of the palette's lightest colour and near black reads better.
  func ink(on ground: Color) -> Color { [palette.paper, palette.night].best { $0.contrast(with: ground) } ?? .black }

  func draw(_ text: TextBlock, in box: Rect, color: Color) {
    text.draw(with: pen, in: box, color: color)
    missingGlyphs.formUnion(text.missingGlyphs)
  }
}
