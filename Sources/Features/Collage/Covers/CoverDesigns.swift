import Glibc
import Imaging

/// The designs of generated covers that suit many subjects, one a function.
extension CoverSheet {
  /// Dark cloth with a stamped frame.
  func clothbound() {
    pen.rectangle(page).fill(palette.cloth)
    pen.rectangle(clearOfHinge(page.inset(x: 6.5, y: 5))).stroke(palette.soft, width: 0.9)
    pen.rectangle(clearOfHinge(page.inset(x: 8.7, y: 7.2))).stroke(palette.soft, width: 0.35)
    drawTitle(in: clearOfHinge(band(0.1, 0.6, margin: 12)), style: .bookTitle, largest: 22, color: palette.paper)

    let emblem = (page.midX + Self.hingeShift, page.height * 0.68)
    drawSeriesNumber(at: emblem)
    if !hasSeriesNumber {
      rosette(at: emblem, radius: 7.5, color: palette.soft)
    }
    drawAuthor(in: clearOfHinge(band(0.78, 0.9, margin: 13)), color: palette.soft)
  }

  /// A paperback in three bands.
  func banded() {
    pen.rectangle(page).fill(palette.strong)
    pen.rectangle(band(0.22, 0.76)).fill(palette.paper)
    pen.rectangle(band(0.205, 0.21)).rectangle(band(0.77, 0.775)).fill(palette.paper)

    let style: TextStyle = randomChoice([.bookTitle, .subheading])
    drawTitle(in: band(0.24, 0.62, margin: 8), style: style, largest: 23, color: palette.deep)
    drawAuthor(in: band(0.63, 0.735, margin: 8), color: palette.deep)

    let emblem = (page.midX, page.height * 0.888)
    drawSeriesNumber(at: emblem)
    if !hasSeriesNumber {
      pen.circle(emblem, radius: 7.5).fill(palette.deep)
      rosette(at: emblem, radius: 5.2, color: palette.paper)
    }
  }

  /// Patterned paper with a label pasted on.
  func labelled() {
    let (background, foreground) = randomChoice([
      (palette.deep, palette.strong), (palette.strong, palette.soft), (palette.soft, palette.deep),
    ])
    pen.rectangle(page).fill(background)
    drawRandomPattern(in: foreground, on: background)

    let label = band(0.15, 0.71, margin: 9)
    pen.rectangle(label).fill(palette.paper)
    pen.rectangle(label.inset(x: 2.2, y: 2.2)).stroke(palette.deep, width: 0.4)

    drawTitle(in: band(0.18, 0.56, margin: 13), style: .serif, largest: 22, color: palette.deep)
    drawAuthor(in: band(0.565, 0.68, margin: 14), color: palette.deep)
    drawSeriesNumber(at: (page.midX, page.height * 0.85))
  }

  /// Bold type above two rows of squares, each with a plain shape in it.
  func tiled() {
    pen.rectangle(page).fill(palette.bright)
    let tilesTop = drawTiles()

    let ink = ink(on: palette.bright)
    let text = Rect(x: 9, y: 7, width: page.width - 15, height: tilesTop - 10)
    let titleBox = Rect(x: text.x, y: text.y, width: text.width, height: text.height - 17)
    let authorBox = Rect(x: text.x, y: text.maxY - 13, width: text.width, height: 13)
    drawTitle(in: titleBox, style: .bold.left, largest: 23, color: ink, anchor: 0)
    drawAuthor(in: authorBox, alignment: .leading, color: ink, anchor: 1)
    drawSeriesNumber()
  }

  /// Returns the top of the squares.
  private func drawTiles() -> Double {
    let columns = (page.width / 33).rounded()
    let side = page.width / columns
    let top = page.height - 2 * side
    let colors = [palette.deep, palette.soft, palette.paper, palette.bright]

    for row in 0..<2 {
      for column in 0..<Int(columns) {
        let square = snapped(Rect(x: Double(column) * side, y: top + Double(row) * side, width: side, height: side))
        let backIndex = (column + row * 2) % 3
        pen.rectangle(square).fill(colors[backIndex])
        pen.clipped(to: square) {
          outlineRandomMotif(in: square)
          let otherIndex = (backIndex + randomChoice([1, 2, 3])) % colors.count
          pen.fill(colors[otherIndex])
        }
      }
    }
    return top
  }

  /// A sun or a moon behind hills.
  func landscape() {
    let isNight = randomChoice([true, false])
    var sky = palette.soft
    var disc = palette.paper
    var nearestHill = palette.deep
    var ink = palette.deep
    if isNight {
      sky = palette.deep
      disc = palette.soft
      nearestHill = palette.deep.mixed(with: .black, 0.35)
      ink = palette.paper
    }

    pen.rectangle(page).fill(sky)
    let discCenter = (page.width * randomNumber(in: 0.25...0.75), page.height * 0.62)
    pen.circle(discCenter, radius: randomNumber(in: 13...17)).fill(disc)
    drawHills(from: palette.strong, to: nearestHill)

    let style: TextStyle = randomChoice([.bookTitle, .subheading])
    drawTitle(in: band(0.05, 0.49, margin: 8), style: style, largest: 24, color: ink)
    drawAuthor(in: band(0.865, 0.97, margin: 8), color: palette.paper)
    drawSeriesNumber(at: (page.maxX - 13, page.height * 0.77))
  }

  /// Three sine waves, from the furthest to the nearest.
  private func drawHills(from farColor: Color, to nearColor: Color) {
    let (amplitude, stretch) = randomChoice([(5.0, 19.0), (4.0, 13.0), (1.8, 4.5)])
    for layer in [0.0, 1, 2] {
      let level = page.height * (0.66 + 0.075 * layer)
      let phase = randomNumber(in: 0...6.3)
      let ridge: [Pen.Point] = stride(from: 0, through: page.width + 1, by: 1).map { x in
        (x, level + amplitude * sin(x / stretch + phase))
      }
      let bottomCorners: [Pen.Point] = [(page.maxX + 1, page.maxY), (0, page.maxY)]
      pen.polygon(ridge + bottomCorners).fill(farColor.mixed(with: nearColor, layer / 2))
    }
  }

  /// Bold type above one large figure.
  func poster() {
    pen.rectangle(page).fill(palette.bright)
    drawRandomFigure(in: band(0.6, 1), colors: [palette.deep, palette.soft, palette.paper])

    let ink = ink(on: palette.bright)
    let alignment: TextStyle.Alignment = randomChoice([.center, .leading])
    drawAuthor(in: band(0.04, 0.155, margin: 9), alignment: alignment, color: ink)
    drawTitle(in: band(0.17, 0.57, margin: 8.5), style: .bold.aligned(alignment), largest: 23, color: ink, anchor: 0.2)
    drawSeriesNumber()
  }

  /// A sun that sinks behind ruled lines.
  func lowSun() {
    pen.rectangle(page).fill(palette.bright)

    let isYellow = palette.bright.contrast(with: Theme.gold) < 1.35
    let sunColor = isYellow ? palette.paper : Theme.gold
    let sun = (page.width * randomChoice([0.33, 0.7]), page.height * 0.78)
    pen.circle(sun, radius: 29).fill(sunColor)
    for line in (0..<7).map(Double.init) {
      pen.rectangle(Rect(y: page.height * 0.76 + line * 5.4, width: page.width, height: 1 + line * 0.55))
    }
    pen.fill(palette.night)

    let ink = ink(on: palette.bright)
    let titleBox = band(0.17, 0.57, margin: 7).offset(x: 2, y: 0)
    drawAuthor(in: band(0.04, 0.155, margin: 9), alignment: .leading, color: ink)
    drawTitle(in: titleBox, style: .heading.left, largest: 25, color: ink, anchor: 0)
    drawSeriesNumber()
  }
}
