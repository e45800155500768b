import Glibc
import Imaging

/// Paints everything around the covers.
struct ScenePainter {
  let canvas: Bitmap
  let composition: Composition
  let scheme: ColorScheme

  /// What lies behind the covers.
  func paintBackdrop() {
    // Covers that reach every edge would hide it all.
    let covered = composition.covers.reduce(0) { $0 + $1.width * $1.height }
    guard covered < canvas.width * canvas.height else { return }
    canvas.fill(from: scheme.top, to: scheme.bottom)
    for cover in composition.covers {
      let blur = min(16 * composition.unit, 0.6 + Double(cover.width) * 0.028)
      let drop = composition.shelves.isEmpty ? blur * 0.9 : blur * 0.4
      canvas.castShadow(of: cover, blur: blur, drop: drop, opacity: scheme.shadowOpacity)
    }
    for shelf in composition.shelves { paint(shelf: shelf) }
  }

  /// A hairline keeps a white cover from melting into a light ground, and a black one into a dark one. Books on a
  /// shelf also get the crease of their hinge.
  func finish(_ tile: Bitmap) {
    guard composition.gap > 0 else { return }
    let (pen, bounds) = (Pen(on: tile), Rect(tile.size))
    if !composition.shelves.isEmpty {
      let hinge = Rect(width: bounds.width * 0.08, height: bounds.height)
      let (start, end) = ((0.0, 0.0), (hinge.width, 0.0))
      pen.rectangle(hinge).fill(.black, from: start, to: end, stops: [(0, 0.2), (0.25, 0), (0.5, 0.18), (0.65, 0)])
      pen.rectangle(hinge).fill(
        .white, from: start, to: end, stops: [(0.1, 0), (0.25, 0.18), (0.45, 0), (0.7, 0.14), (1, 0)])
    }
    pen.rectangle(bounds.inset(x: 0.5, y: 0.5)).stroke(scheme.isDark ? .white : .black, width: 1, opacity: 0.1)
  }

  /// Returns the characters that no font could draw.
  func paintHeader(title: String, line: String) -> Set<Unicode.Scalar> {
    guard let header = composition.header else { return [] }
    let (box, unit) = (header.box, composition.unit)
    let heading = TextBlock(
      title, style: .serif, width: box.width, height: header.isBeside ? box.height * 0.62 : 86 * unit,
      sizes: 34 * unit...80 * unit, lines: header.isBeside ? 5 : 2)
    let quiet = TextBlock(
      line.uppercased(), style: .spaced, width: box.width, height: 60 * unit, sizes: 14 * unit...18 * unit,
      lines: header.isBeside ? 2 : 1)
    let space = 9 * unit
    let height = heading.height + space + quiet.height
    let top = header.isBeside ? (box.height - height) / 2 : box.height - 38 * unit - height
    let pen = Pen(on: canvas)
    heading.draw(with: pen, in: box.offset(x: 0, y: top), color: scheme.ink)
    quiet.draw(with: pen, in: box.offset(x: 0, y: top + heading.height + space), color: scheme.quietInk)
    return heading.missingGlyphs.union(quiet.missingGlyphs)
  }

  /// Five stars under a cover, filled as far as its rating goes.
  func paint(stars: Double, under cover: PixelRect) {
    let isOnShelf = !composition.shelves.isEmpty
    let pitch = min(composition.spaceBelow * 0.74, Double(cover.width) / 5.4)
    let y = Double(cover.maxY) + composition.spaceBelow * (isOnShelf ? 0.54 : 0.66)
    let row = Rect(x: Rect(cover).midX - 2.5 * pitch, y: y - pitch, width: pitch * stars, height: 2 * pitch)
    let color = isOnShelf && !scheme.isDark ? scheme.ink.mixed(with: scheme.wood, 0.25) : scheme.star
    let pen = Pen(on: canvas)
    func outline() -> Pen {
      for star in 0..<5 {
        pen.polygon(
          (0..<10).map { corner in
            let (angle, radius) = (Double(corner) * .pi / 5, pitch * (corner % 2 == 0 ? 0.46 : 0.21))
            return (row.x + (Double(star) + 0.5) * pitch + radius * sin(angle), y - radius * cos(angle))
          })
      }
      return pen
    }
    outline().fill(scheme.ink, opacity: 0.16)
    pen.clipped(to: row) { outline().fill(color) }
  }

  private func paint(shelf: PixelRect) {
    let (board, thickness) = (Rect(shelf), Double(shelf.height))
    canvas.castShadow(of: shelf, blur: thickness * 0.6, drop: thickness * 0.8, opacity: scheme.shadowOpacity * 1.2)
    let pen = Pen(on: canvas)
    let (top, bottom) = ((board.x, board.y), (board.x, board.maxY))
    pen.rectangle(board).fill(scheme.wood)
    pen.rectangle(board).fill(.white, from: top, to: bottom, stops: [(0, 0.32), (0.14, 0.22), (0.2, 0)])
    pen.rectangle(board).fill(.black, from: top, to: bottom, stops: [(0.2, 0), (0.85, 0.07), (1, 0.2)])
  }
}
