import Glibc
import Imaging

/// The designs of generated covers, one a function.
extension CoverSheet {
  /// Dark cloth with a stamped frame.
  func clothbound() {
    pen.rectangle(page).fill(palette.deep)
    pen.rectangle(page.inset(x: 5, y: 5)).stroke(palette.soft, width: 0.9)
    pen.rectangle(page.inset(x: 7.2, y: 7.2)).stroke(palette.soft, width: 0.35)
    setTitle(in: band(0.11, 0.59, margin: 13), style: .serif, largest: 19, color: palette.paper)
    rosette(at: (page.midX, page.height * 0.68), radius: 7.5, color: palette.soft)
    setAuthor(in: band(0.78, 0.9, margin: 13), color: palette.soft)
  }

  /// A paperback in three bands.
  func banded() {
    pen.rectangle(page).fill(palette.strong)
    pen.rectangle(band(0.22, 0.76)).fill(palette.paper)
    pen.rectangle(band(0.205, 0.21)).rectangle(band(0.77, 0.775)).fill(palette.paper)
    setTitle(in: band(0.25, 0.62, margin: 8), style: pick([.serif, .italic]), largest: 18, color: palette.deep)
    setAuthor(in: band(0.63, 0.735, margin: 8), color: palette.deep)
    let emblem = (page.midX, page.height * 0.888)
    pen.circle(emblem, radius: 7.5).fill(palette.deep)
    rosette(at: emblem, radius: 5.2, color: palette.paper)
  }

  /// Patterned paper with a label pasted on.
  func labelled() {
    let (ground, figure) = pick([
      (palette.deep, palette.strong), (palette.strong, palette.soft), (palette.soft, palette.deep),
    ])
    pen.rectangle(page).fill(ground)
    pick([scales, diamonds, dots, chevrons])(ground, figure)
    let label = band(0.17, 0.69, margin: 11)
    pen.rectangle(label).fill(palette.paper)
    pen.rectangle(label.inset(x: 2.2, y: 2.2)).stroke(palette.deep, width: 0.4)
    setTitle(in: band(0.205, 0.55, margin: 16), style: .serif, largest: 16, color: palette.deep)
    setAuthor(in: band(0.555, 0.66, margin: 16), color: palette.deep)
  }

  /// Bold type above squares of plain geometry.
  func tiled() {
    let (ground, ink) = pick([(palette.tint, palette.deep), (palette.deep, palette.paper)])
    pen.rectangle(page).fill(ground)
    let columns = (page.width / 33).rounded()
    let side = page.width / columns
    let top = page.height - 2 * side
    let colors = [palette.strong, palette.soft, ink, ground]
    for index in 0..<2 * Int(columns) {
      let (row, column) = index.quotientAndRemainder(dividingBy: Int(columns))
      let back = (column + row * 2) % 3
      let square = snapped(Rect(x: Double(column) * side, y: top + Double(row) * side, width: side, height: side))
      pen.rectangle(square).fill(colors[back])
      pen.clipped(to: square) { motif(in: square).fill(colors[(back + pick([1, 2, 3])) % 4]) }
    }
    let text = Rect(x: 8, y: 8, width: page.width - 16, height: top - 13)
    setTitle(
      in: Rect(x: text.x, y: text.y, width: text.width, height: text.height - 14), style: .bold.aligned(.leading),
      largest: 19, color: ink, anchor: 0)
    setAuthor(
      in: Rect(x: text.x, y: text.maxY - 13, width: text.width, height: 13), alignment: .leading, color: ink, anchor: 1)
  }

  /// A sun or a moon behind hills.
  func landscape() {
    let isNight = pick([true, false])
    let sky = isNight ? palette.deep : palette.soft.mixed(with: palette.paper, 0.35)
    let (far, near) =
      isNight ? (palette.strong, palette.deep.mixed(with: .black, 0.35)) : (palette.strong, palette.deep)
    pen.rectangle(page).fill(sky)
    pen.circle((page.width * number(0.25...0.75), page.height * 0.62), radius: number(13...17))
      .fill(isNight ? palette.soft : palette.paper)
    let (swell, length) = pick([(5.0, 19.0), (4.0, 13.0), (1.8, 4.5)])
    for layer in 0..<3 {
      let (level, phase) = (page.height * (0.66 + 0.075 * Double(layer)), number(0...6.3))
      let ridge = stride(from: 0, through: page.width + 1, by: 1).map { ($0, level + swell * sin($0 / length + phase)) }
      pen.polygon(ridge + [(page.maxX + 1, page.maxY), (0, page.maxY)]).fill(far.mixed(with: near, Double(layer) / 2))
    }
    let ink = isNight ? palette.paper : palette.deep
    setTitle(in: band(0.06, 0.48, margin: 9), style: pick([.serif, .italic]), largest: 19, color: ink)
    setAuthor(in: band(0.865, 0.97, margin: 8), color: palette.paper)
  }

  /// Bold type above one large figure.
  func poster() {
    let (ground, ink) = pick([
      (palette.tint, palette.deep), (palette.deep, palette.paper), (palette.soft, palette.deep),
    ])
    pen.rectangle(page).fill(ground)
    let colors = [palette.strong, ground == palette.soft ? palette.paper : palette.soft, ink]
    pick([rings, rays, steps, peaks])(band(0.6, 1), colors)
    let alignment = pick([TextStyle.Alignment.center, .leading])
    setAuthor(in: band(0.05, 0.15, margin: 8), alignment: alignment, color: ink)
    setTitle(in: band(0.17, 0.55, margin: 8), style: .bold.aligned(alignment), largest: 18, color: ink, anchor: 0.2)
  }
}
