import Imaging
import Platform

/// The cover of a book that has none. Its design follows from the title and the author alone.
struct GeneratedCover {
  static let shape: PixelSize = PixelSize(width: 2, height: 3)

  let book: CollageBook

  init(for book: CollageBook) { self.book = book }

  /// Fills the bitmap, whatever its proportions, and returns the characters that no font could draw.
  @discardableResult
  func paint(on bitmap: Bitmap) -> Set<Unicode.Scalar> {
    let seed = UInt64(SHA256.hex(of: book.title + "\n" + book.byline).prefix(16), radix: 16) ?? 0
    let sheet = CoverSheet(on: bitmap, book: book, seed: seed)
    let designs = [sheet.clothbound, sheet.banded, sheet.labelled, sheet.tiled, sheet.landscape, sheet.poster]
    sheet.pick(designs)()
    return sheet.missingGlyphs
  }
}

/// A generated cover while it is being painted. Its units make a 2:3 cover 100 by 150.
final class CoverSheet {
  let pen: Pen
  let page: Rect
  let palette: Palette
  private(set) var missingGlyphs: Set<Unicode.Scalar> = []
  private let book: CollageBook
  private let scale: Double
  private var random: SeededGenerator

  init(on bitmap: Bitmap, book: CollageBook, seed: UInt64) {
    scale = min(Double(bitmap.width) / 100, Double(bitmap.height) / 135)
    pen = Pen(on: bitmap, scale: scale)
    page = Rect(bitmap.size).scaled(by: 1 / scale)
    self.book = book
    random = SeededGenerator(seed: seed)
    palette = Palette.all[Int(random.next() % UInt64(Palette.all.count))]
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
    let (main, rest) = titleParts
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
    let author = TextBlock(
      book.byline.uppercased(), style: .spaced.aligned(alignment), width: box.width, height: box.height,
      sizes: 4.4...5.4, lines: 2)
    draw(author, in: box.offset(x: 0, y: (box.height - author.height) * anchor), color: color)
  }

  private var titleParts: (main: String, subtitle: String?) {
    let title = book.title
    let colon = zip(title.indices, title.dropFirst()).first { title[$0] == ":" && $1 == " " }?.0
    guard let colon, colon != title.startIndex else { return (title, nil) }
    return (String(title[..<colon]), String(title[colon...].dropFirst(2)))
  }

  private func draw(_ text: TextBlock, in box: Rect, color: Color) {
    text.draw(with: pen, in: box, color: color)
    missingGlyphs.formUnion(text.missingGlyphs)
  }
}
