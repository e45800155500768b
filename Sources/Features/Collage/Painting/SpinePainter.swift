import Books
import Imaging

/// Paints one spine: a colour from the cover, a decoration, the title and the author's surname, and shading that makes
/// it look round.
///
/// It works as if the book lay flat, with its head on the left, and turns the pen for a standing one. So `page.width`
/// is always the length of the spine, and `page.height` its thickness.
struct SpinePainter {
  /// What a spine has besides its lettering. The book's `familySeed` chooses one, so a series has the same.
  private enum Decoration: CaseIterable {
    /// A piece of the cover's image at the head. If the cover has no suitable piece, the spine gets `rules`.
    case patchAtHead
    /// The same at the foot. If the cover has no suitable piece, the spine gets `block`.
    case patchAtFoot
    /// Two thin lines across each end.
    case rules
    /// A band with a dot at the foot, like a publisher's mark.
    case block
  }

  private static let smallestType: Double = 13
  private static let titleStyles: [TextStyle] = [.condensed, .bookTitle, .condensed, .subheading]
  /// Dashes, brackets and the mark of a long vowel, which turn to run along a column of upright characters.
  private static let turnedInColumns: String = "ー—-…~〜()（）「」『』"

  private let spine: Scene.Spine
  private let tile: Bitmap
  private let covers: CoverCache
  private let pen: Pen
  private let unit: Double
  /// The lying spine, in units.
  private let page: Rect
  private let ink: Color

  init(_ spine: Scene.Spine, on tile: Bitmap, unit: Double, covers: CoverCache) {
    self.spine = spine
    self.tile = tile
    self.covers = covers
    self.unit = unit
    pen = Pen(on: tile, scale: unit)

    let size = Rect(tile.size).scaled(by: 1 / unit)
    if spine.pose == .lying {
      page = size
    } else {
      page = Rect(width: size.height, height: size.width)
    }
    ink = [Theme.paper, Color(0x17130F)].best { $0.contrast(with: spine.color) } ?? .black
  }

  /// Returns the characters that no font could draw.
  func paint() -> Set<Unicode.Scalar> {
    tile.fill(spine.color)

    var missingGlyphs: Set<Unicode.Scalar> = []
    let turn: Double = spine.pose == .lying ? 0 : 90
    let pivot = (x: page.height / 2, y: page.height / 2)
    pen.turned(by: turn, about: pivot) {
      if spine.pose == .blank {
        drawRules(at: [16, 24], opacity: 0.45)
      } else {
        let room = decorate()
        missingGlyphs = drawLettering(in: room)
      }
      shade()
    }
    return missingGlyphs
  }

  /// Darkens both long edges, and adds a highlight near the one that faces up or left.
  private func shade() {
    var start: Pen.Point = (0, page.height)
    var end: Pen.Point = (0, 0)
    if spine.pose == .lying {
      swap(&start, &end)
    }
    pen.rectangle(page).fill(
      .black, from: start, to: end, stops: [(0, 0.2), (0.12, 0), (0.62, 0), (0.9, 0.14), (1, 0.34)])
    pen.rectangle(page).fill(.white, from: start, to: end, stops: [(0.06, 0), (0.24, 0.15), (0.55, 0)])
  }

  // MARK: Decorations

  /// Paints the decoration, and returns the room that it leaves for lettering.
  private func decorate() -> Rect {
    let room = page.inset(x: min(16, page.width * 0.05), y: page.height * 0.08)
    // A short spine needs all its length for the title.
    guard page.width > 150 else { return room }

    let patchLength = min(page.width * 0.17, max(40, page.height * 1.1))
    switch Decoration.allCases[Int(spine.book.familySeed % 4)] {
    case .patchAtHead:
      guard drawPatch(from: 0, length: patchLength) else { return decorateWithRules() }
      return room.columns(from: patchLength + 12, to: room.maxX)
    case .patchAtFoot:
      let start = page.width - patchLength
      guard drawPatch(from: start, length: patchLength) else { return decorateWithBlock(room) }
      return room.columns(from: room.x, to: start - 12)
    case .rules:
      return decorateWithRules()
    case .block:
      return decorateWithBlock(room)
    }
  }

  /// Returns the room between the rules.
  private func decorateWithRules() -> Rect {
    drawRules(at: [10, 16, page.width - 18, page.width - 12], opacity: 0.75)
    return page.inset(x: 28, y: page.height * 0.08)
  }

  /// Returns the part of `room` before the block.
  private func decorateWithBlock(_ room: Rect) -> Rect {
    let length = min(48, page.width * 0.1)
    let block = page.columns(from: page.width - length, to: page.width)
    pen.rectangle(block).fill(ink, opacity: 0.86)
    pen.circle(block.center, radius: min(block.width, block.height) * 0.22).fill(spine.color)
    return room.columns(from: room.x, to: block.x - 12)
  }

  private func drawRules(at places: [Double], opacity: Double) {
    for x in places {
      pen.rectangle(page.columns(from: x, to: x + 2))
    }
    pen.fill(ink, opacity: opacity)
  }

  /// Copies a piece of the real cover onto the spine. False if there is no suitable piece.
  private func drawPatch(from start: Double, length: Double) -> Bool {
    // The image goes onto the tile without the pen, so nothing turns it.
    let place =
      if spine.pose == .lying {
        page.columns(from: start, to: start + length)
      } else {
        Rect(y: start, width: page.height, height: length)
      }
    guard let path = spine.book.cover, let size = covers.size(of: spine.book) else { return false }
    guard let target = tile.region(place.scaled(by: unit).snapped) else { return false }
    guard let (cover, extent) = try? covers.pixels(of: path, scale: 150 / Double(size.width)) else { return false }
    guard let square = Self.illustratedSquare(of: cover, within: extent) else { return false }

    target.draw(cover, from: square.centered(aspect: target.size.aspect))
    return true
  }

  /// The best of five squares down the middle of a cover, if one is softly shaded all over. A square with sharp edges
  /// or a flat background would show cut lettering.
  private static func illustratedSquare(of cover: Bitmap, within extent: Rect) -> Rect? {
    guard let sample = try? Bitmap(size: PixelSize(width: 48, height: 48)) else { return nil }
    let side = min(extent.width * 0.5, extent.height * 0.34)

    var candidates: [(square: Rect, shadedShare: Double)] = []
    for level in [0.3, 0.4, 0.5, 0.6, 0.7] {
      let square = Rect(x: extent.midX - side / 2, y: extent.height * level - side / 2, width: side, height: side)
      sample.draw(cover, from: square)
      let sharpShare = sample.shareOfEdges(over: 0.16)
      guard sharpShare < 0.05 else { continue }

      let shadedShare = sample.shareOfEdges(over: 0.01)
      if shadedShare > 0.5 {
        candidates.append((square, shadedShare))
      }
    }
    return candidates.best(by: \.shadedShare)?.square
  }

  // MARK: Lettering

  /// Draws the title, and the author's surname if it fits too. Returns the characters that no font could draw.
  private func drawLettering(in room: Rect) -> Set<Unicode.Scalar> {
    guard room.height >= Self.smallestType * 0.8, room.width > 2 * Self.smallestType else { return [] }

    let words = spine.book.titleParts.main.withCurlyQuotes
    let isMostlyCJK = words.unicodeScalars.count(where: \.isCJK) * 2 > words.unicodeScalars.count
    if spine.pose == .standing, isMostlyCJK { return drawUpright(words, in: room) }

    let title = titleBlock(words, in: room)
    var titleBox = room
    var missingGlyphs = title.missingGlyphs
    if let surname = surnameBlock(titleSize: title.size, in: room), title.width + surname.width + 20 <= room.width {
      draw(surname, centeredIn: room)
      titleBox = room.columns(from: room.x, to: room.maxX - surname.width - 20)
      missingGlyphs.formUnion(surname.missingGlyphs)
    }
    draw(title, centeredIn: titleBox)
    return missingGlyphs
  }

  /// The title in the book's own style, or in the condensed one if that would be cut or very small.
  private func titleBlock(_ words: String, in room: Rect) -> TextBlock {
    let style = Self.titleStyles[Int(spine.book.familySeed / 4 % 4)]
    let block = titleBlock(words, style: style, in: room)
    let isCramped = block.isShortened || block.size < 17
    guard isCramped, !style.isCapitals else { return block }
    return titleBlock(words, style: .condensed, in: room)
  }

  /// On one line, unless that is cut or two lines would be a quarter larger.
  private func titleBlock(_ words: String, style: TextStyle, in room: Rect) -> TextBlock {
    let fittingSize =
      if style.isCapitals {
        min(room.height * 0.78, page.width * 0.13)
      } else {
        min(room.height * 0.6, page.width * 0.1)
      }
    let sizes = Self.smallestType...max(Self.smallestType, fittingSize)
    let oneLine = TextBlock(words, style: style, width: room.width, height: room.height, sizes: sizes, lines: 1)
    let twoLines = TextBlock(words, style: style, width: room.width, height: room.height, sizes: sizes, lines: 2)
    if !oneLine.isShortened, twoLines.size < oneLine.size * 1.25 { return oneLine }
    return twoLines
  }

  private func surnameBlock(titleSize: Double, in room: Rect) -> TextBlock? {
    guard let author = spine.book.authors.first else { return nil }
    let surname = PersonName.surname(author)
    let size = max(Self.smallestType, min(22, room.height * 0.36, titleSize * 0.62))
    var style = TextStyle.label.right
    style.tracking = 0.04
    return TextBlock(surname, style: style, width: room.width, height: room.height, sizes: size...size, lines: 1)
  }

  private func draw(_ block: TextBlock, centeredIn box: Rect) {
    block.draw(with: pen, in: box.offset(x: 0, y: (box.height - block.height) / 2), color: ink)
  }

  /// One character under another, as Chinese, Japanese and Korean spines have them. Returns the characters that no font
  /// could draw.
  private func drawUpright(_ words: String, in room: Rect) -> Set<Unicode.Scalar> {
    let spacing = 1.1
    var characters = Array(words.prefix(100).filter { !$0.isWhitespace })
    let fittingSize = room.width / Double(characters.count) / spacing
    let size = max(Self.smallestType, min(room.height * 0.7, 44, fittingSize))
    let capacity = Int(room.width / (size * spacing) + 0.01)
    if characters.count > capacity {
      characters = characters.prefix(max(0, capacity - 1)) + ["…"]
    }

    var missingGlyphs: Set<Unicode.Scalar> = []
    let middleIndex = Double(characters.count - 1) / 2
    for (index, character) in characters.enumerated() {
      let x = room.midX + (Double(index) - middleIndex) * size * spacing
      let block = TextBlock(
        String(character), style: .bookTitle, width: size * 2, height: size * 2, sizes: size...size, lines: 1)
      let box = Rect(x: x - size, y: room.midY - block.height / 2, width: size * 2, height: size)
      // The pen is turned with the spine, so an upright character is turned back.
      let turn: Double = Self.turnedInColumns.contains(character) ? 0 : -90
      pen.turned(by: turn, about: (x, room.midY)) {
        block.draw(with: pen, in: box, color: ink)
      }
      missingGlyphs.formUnion(block.missingGlyphs)
    }
    return missingGlyphs
  }
}
