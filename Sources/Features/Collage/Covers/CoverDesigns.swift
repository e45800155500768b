import Glibc
import Imaging

/// The designs of generated covers that suit many subjects, one a function.
extension CoverSheet {
  /// Dark cloth with a stamped frame.
  func clothbound() {
    pen.rectangle(page).fill(palette.cloth)
    pen.rectangle(page.inset(x: 6.5, y: 5).offset(x: 1.5, y: 0)).stroke(palette.soft, width: 0.9)
    pen.rectangle(page.inset(x: 8.7, y: 7.2).offset(x: 1.5, y: 0)).stroke(palette.soft, width: 0.35)
    setTitle(in: band(0.1, 0.6, margin: 12).offset(x: 1.5, y: 0), style: .bookTitle, largest: 22, color: palette.paper)
    let emblem = (page.midX + 1.5, page.height * 0.68)
    if !setNumber(at: emblem) { rosette(at: emblem, radius: 7.5, color: palette.soft) }
    setAuthor(in: band(0.78, 0.9, margin: 13).offset(x: 1.5, y: 0), color: palette.soft)
  }

  /// A paperback in three bands.
  func banded() {
    pen.rectangle(page).fill(palette.strong)
    pen.rectangle(band(0.22, 0.76)).fill(palette.paper)
    pen.rectangle(band(0.205, 0.21)).rectangle(band(0.77, 0.775)).fill(palette.paper)
    setTitle(in: band(0.24, 0.62, margin: 8), style: pick([.bookTitle, .subheading]), largest: 23, color: palette.deep)
    setAuthor(in: band(0.63, 0.735, margin: 8), color: palette.deep)
    let emblem = (page.midX, page.height * 0.888)
    guard !setNumber(at: emblem) else { return }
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
    let label = band(0.15, 0.71, margin: 9)
    pen.rectangle(label).fill(palette.paper)
    pen.rectangle(label.inset(x: 2.2, y: 2.2)).stroke(palette.deep, width: 0.4)
    setTitle(in: band(0.18, 0.56, margin: 13), style: .serif, largest: 22, color: palette.deep)
    setAuthor(in: band(0.565, 0.68, margin: 14), color: palette.deep)
    setNumber(at: (page.midX, page.height * 0.85))
  }

  /// Bold type above squares of plain geometry.
  func tiled() {
    let (ground, ink) = (palette.bright, ink(on: palette.bright))
    pen.rectangle(page).fill(ground)
    let columns = (page.width / 33).rounded()
    let side = page.width / columns
    let top = page.height - 2 * side
    let colors = [palette.deep, palette.soft, palette.paper, ground]
    for index in 0..<2 * Int(columns) {
      let (row, column) = index.quotientAndRemainder(dividingBy: Int(columns))
      let back = (column + row * 2) % 3
      let square = snapped(Rect(x: Double(column) * side, y: top + Double(row) * side, width: side, height: side))
      pen.rectangle(square).fill(colors[back])
      pen.clipped(to: square) { motif(in: square).fill(colors[(back + pick([1, 2, 3])) % 4]) }
    }
    let text = Rect(x: 9, y: 7, width: page.width - 15, height: top - 10)
    setTitle(
      in: Rect(x: text.x, y: text.y, width: text.width, height: text.height - 17), style: .bold.left,
      largest: 23, color: ink, anchor: 0)
    setAuthor(
      in: Rect(x: text.x, y: text.maxY - 13, width: text.width, height: 13), alignment: .leading, color: ink, anchor: 1)
    setNumber()
  }

  /// A sun or a moon behind hills.
  func landscape() {
    let isNight = pick([true, false])
    let sky = isNight ? palette.deep : palette.soft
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
    setTitle(in: band(0.05, 0.49, margin: 8), style: pick([.bookTitle, .subheading]), largest: 24, color: ink)
    setAuthor(in: band(0.865, 0.97, margin: 8), color: palette.paper)
    setNumber(at: (page.maxX - 13, page.height * 0.77))
  }

  /// Bold type above one large figure.
  func poster() {
    let (ground, ink) = (palette.bright, ink(on: palette.bright))
    pen.rectangle(page).fill(ground)
    let colors = [palette.deep, palette.soft, palette.paper]
    pick([rings, rays, steps, peaks])(band(0.6, 1), colors)
    let alignment = pick([TextStyle.Alignment.center, .leading])
    setAuthor(in: band(0.04, 0.155, margin: 9), alignment: alignment, color: ink)
    setTitle(in: band(0.17, 0.57, margin: 8.5), style: .bold.aligned(alignment), largest: 23, color: ink, anchor: 0.2)
    setNumber()
  }

  /// A sun that sinks behind ruled lines.
  func lowSun() {
    let ink = ink(on: palette.bright)
    let isYellow = palette.bright.contrast(with: Theme.gold) < 1.35
    pen.rectangle(page).fill(palette.bright)
    pen.circle((page.width * pick([0.33, 0.7]), page.height * 0.78), radius: 29).fill(
      isYellow ? palette.paper : Theme.gold)
    for line in (0..<7).map(Double.init) {
      pen.rectangle(Rect(y: page.height * 0.76 + line * 5.4, width: page.width, height: 1 + line * 0.55))
    }
    pen.fill(palette.night)
    setAuthor(in: band(0.04, 0.155, margin: 9), alignment: .leading, color: ink)
    setTitle(
      in: band(0.17, 0.57, margin: 7).offset(x: 2, y: 0), style: .heading.left, largest: 25, color: ink, anchor: 0)
    setNumber()
  }
}
