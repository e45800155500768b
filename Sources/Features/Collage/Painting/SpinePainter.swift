import Books
import Imaging

/// Paints one spine. It works as if the book lay flat, with its head on the left; a standing one is turned.
struct SpinePainter {
  private enum Livery: CaseIterable { case patchAtHead, patchAtFoot, rules, block }

  private static let smallestType: Double = 13

  private let spine: Scene.Spine
  private let tile: Bitmap
  private let covers: CoverCache
  private let pen: Pen
  private let unit: Double
  /// The lying spine, in units.
  private let page: Rect
  private let ink: Color

  init(_ spine: Scene.Spine, on tile: Bitmap, unit: Double, covers: CoverCache) {
    (self.spine, self.tile, self.covers, self.unit) = (spine, tile, covers, unit)
    pen = Pen(on: tile, scale: unit)
    let size = Rect(tile.size).scaled(by: 1 / unit)
    page = spine.pose == .lying ? size : Rect(width: size.height, height: size.width)
    ink = [Theme.paper, Color(0x17130F)].best { $0.contrast(with: spine.color) } ?? .black
  }

  /// Returns the characters that no font could draw.
  func paint() -> Set<Unicode.Scalar> {
    tile.fill(spine.color)
    var missing: Set<Unicode.Scalar> = []
    let pivot = (page.height / 2, page.height / 2)
    pen.turned(by: spine.pose == .lying ? 0 : 90, about: pivot) {
      if spine.pose == .blank { rules(at: [16, 24]) } else { missing = letter(in: dress()) }
      let (top, foot) = ((0.0, page.height), (0.0, 0.0))
      let (start, end) = spine.pose == .lying ? (foot, top) : (top, foot)
      pen.rectangle(page).fill(
        .black, from: start, to: end, stops: [(0, 0.2), (0.12, 0), (0.62, 0), (0.9, 0.14), (1, 0.34)])
      pen.rectangle(page).fill(.white, from: start, to: end, stops: [(0.06, 0), (0.24, 0.15), (0.55, 0)])
    }
    return missing
  }

  /// Paints the livery, and returns the room that it leaves for lettering.
  private func dress() -> Rect {
    let room = page.inset(x: min(16, page.width * 0.05), y: page.height * 0.08)
    // A short spine needs all its length for the title.
    guard page.width > 150 else { return room }
    let seed = spine.book.familySeed
    let livery = Livery.allCases[Int(seed % 4)]
    let length = min(page.width * 0.17, max(40, page.height * 1.1))
    if livery == .patchAtHead, patch(from: 0, length: length) { return room.columns(from: length + 12, to: room.maxX) }
    if livery == .patchAtFoot, patch(from: page.width - length, length: length) {
      return room.columns(from: room.x, to: page.width - length - 12)
    }
    if livery == .rules || livery == .patchAtHead {
      rules(at: [10, 16, page.width - 18, page.width - 12])
      return page.inset(x: 28, y: page.height * 0.08)
    }
    let block = page.columns(from: page.width - min(48, page.width * 0.1), to: page.width)
    pen.rectangle(block).fill(ink, opacity: 0.86)
    pen.circle((block.midX, block.midY), radius: min(block.width, block.height) * 0.22).fill(spine.color)
    return room.columns(from: room.x, to: block.x - 12)
  }

  private func rules(at places: [Double]) {
    for x in places { pen.rectangle(page.columns(from: x, to: x + 2)) }
    pen.fill(ink, opacity: spine.pose == .blank ? 0.45 : 0.75)
  }

  /// Shows a part of the cover that is shaded all over. Sharp edges or flat ground would be cut lettering.
  private func patch(from start: Double, length: Double) -> Bool {
    let part =
      spine.pose == .lying
      ? page.columns(from: start, to: start + length) : Rect(y: start, width: page.height, height: length)
    guard let path = spine.book.cover, let size = covers.size(of: spine.book),
      let target = tile.region(part.scaled(by: unit).snapped),
      let (cover, extent) = try? covers.pixels(of: path, scale: 150 / Double(size.width)),
      let sample = try? Bitmap(size: PixelSize(width: 48, height: 48))
    else { return false }
    let windows = [0.3, 0.4, 0.5, 0.6, 0.7].map { level in
      let side = min(extent.width * 0.5, extent.height * 0.34)
      return Rect(x: extent.midX - side / 2, y: extent.height * level - side / 2, width: side, height: side)
    }
    let scores = windows.map { window in
      sample.draw(cover, from: window)
      return sample.shareOfEdges(over: 0.16) < 0.05 ? sample.shareOfEdges(over: 0.01) : 0
    }
    guard let (window, _) = zip(windows, scores).filter({ $1 > 0.5 }).best(by: { $1 }) else { return false }
    target.draw(cover, from: window.centered(aspect: target.size.aspect))
    return true
  }

  private func letter(in room: Rect) -> Set<Unicode.Scalar> {
    guard room.height >= Self.smallestType * 0.8, room.width > 2 * Self.smallestType else { return [] }
    let words = spine.book.titleParts.main.withCurlyQuotes
    if spine.pose == .standing, words.unicodeScalars.count(where: \.isSetUpright) * 2 > words.unicodeScalars.count {
      return letterUpright(words, in: room)
    }
    let preferred = [TextStyle.condensed, .bookTitle, .condensed, .subheading][Int(spine.book.familySeed / 4 % 4)]
    func title(_ style: TextStyle, width: Double) -> TextBlock {
      let largest = max(
        Self.smallestType,
        min(room.height * (style.isCapitals ? 0.78 : 0.6), page.width * (style.isCapitals ? 0.13 : 0.1)))
      let choices = [1, 2].map {
        TextBlock(words, style: style, width: width, height: room.height, sizes: Self.smallestType...largest, lines: $0)
      }
      return !choices[0].isShortened && choices[1].size < choices[0].size * 1.25 ? choices[0] : choices[1]
    }
    var block = title(preferred, width: room.width)
    if block.isShortened || block.size < 17, !preferred.isCapitals { block = title(.condensed, width: room.width) }
    var box = room
    var missing = block.missingGlyphs
    if let surname = spine.book.authors.first.map(PersonName.surname) {
      let size = max(Self.smallestType, min(22, room.height * 0.36, block.size * 0.62))
      var style = TextStyle.label.right
      style.tracking = 0.04
      let name = TextBlock(surname, style: style, width: room.width, height: room.height, sizes: size...size, lines: 1)
      if block.width + name.width + 20 <= room.width {
        name.draw(with: pen, in: room.offset(x: 0, y: (room.height - name.height) / 2), color: ink)
        box = room.columns(from: room.x, to: room.maxX - name.width - 20)
        missing.formUnion(name.missingGlyphs)
      }
    }
    block.draw(with: pen, in: box.offset(x: 0, y: (room.height - block.height) / 2), color: ink)
    return missing
  }

  /// One character under another, as Chinese, Japanese and Korean spines have them.
  private func letterUpright(_ words: String, in room: Rect) -> Set<Unicode.Scalar> {
    var characters = Array(words.prefix(100).filter { !$0.isWhitespace })
    let size = max(Self.smallestType, min(room.height * 0.7, 44, room.width / Double(characters.count) / 1.1))
    let most = Int(room.width / (size * 1.1) + 0.01)
    if characters.count > most { characters = characters.prefix(max(0, most - 1)) + ["…"] }
    var missing: Set<Unicode.Scalar> = []
    for (index, character) in characters.enumerated() {
      let x = room.midX + (Double(index) - Double(characters.count - 1) / 2) * size * 1.1
      let block = TextBlock(
        String(character), style: .bookTitle, width: size * 2, height: size * 2, sizes: size...size, lines: 1)
      // Dashes, brackets and the mark of a long vowel run with the column.
      pen.turned(by: "ー—-…~〜()（）「」『』".contains(character) ? 0 : -90, about: (x, room.midY)) {
        block.draw(
          with: pen, in: Rect(x: x - size, y: room.midY - block.height / 2, width: size * 2, height: size), color: ink)
      }
      missing.formUnion(block.missingGlyphs)
    }
    return missing
  }
}
