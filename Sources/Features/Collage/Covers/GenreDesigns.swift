import Glibc
import Imaging

/// The designs of generated covers that suggest a genre, one a function.
extension CoverSheet {
  /// A ringed planet rises among stars.
  func nightSky() {
    pen.rectangle(page).fill(Color(0x0D1226))
    for _ in 0..<36 {
      let x = randomNumber(in: 0...page.width)
      let y = randomNumber(in: 0...page.height * 0.7)
      pen.circle((x, y), radius: randomNumber(in: 0.15...0.45))
    }
    pen.fill(.white, opacity: 0.55)

    let planet = (page.width * randomNumber(in: 0.3...0.7), page.maxY + 4)
    for ring in (0..<7).map(Double.init) {
      let color = palette.shade(lightness: 0.34 + ring * 0.085, chroma: 0.17, turn: (6 - ring) * 11)
      pen.circle(planet, radius: page.height * 0.47 - ring * 7.6).fill(color)
    }
    let moon = (page.width * randomChoice([0.2, 0.8]), page.height * 0.62)
    pen.circle(moon, radius: 4.6).fill(palette.paper)

    drawAuthor(in: band(0.035, 0.15, margin: 9), color: Theme.gold)
    drawTitle(in: band(0.16, 0.54, margin: 8), style: .condensed, largest: 30, color: palette.paper)
    drawSeriesNumber()
  }

  /// A gilt doorway, with the moon above and the sun on its threshold.
  func arch() {
    let door = clearOfHinge(band(0.045, 0.85, margin: 8))
    let outline = archOutline(in: door)
    pen.rectangle(page).fill(palette.cloth.mixed(with: .black, 0.38))
    pen.polygon(outline).fill(palette.cloth)
    pen.polygon(outline).stroke(Theme.gold, width: 0.8)

    let moon = (x: door.midX, y: door.y + 14)
    drawSeriesNumber(at: moon)
    if !hasSeriesNumber {
      pen.circle(moon, radius: 4.8).fill(Theme.gold)
      pen.circle((moon.x + 2.4, moon.y - 1.4), radius: 4.2).fill(palette.cloth)
    }

    let sun = (door.midX, door.maxY)
    for ray in 0..<13 {
      let length: Double = ray.isMultiple(of: 2) ? 20 : 15
      let turn = Double(ray) * 0.038
      pen.sector(sun, radius: length, from: 0.52 + turn, to: 0.526 + turn)
    }
    pen.sector(sun, radius: 8, from: 0.5, to: 1).fill(Theme.gold)

    drawTitle(in: clearOfHinge(band(0.21, 0.7, margin: 12)), style: .bookTitle, largest: 21, color: palette.paper)
    drawAuthor(in: band(0.865, 0.985, margin: 9), color: Theme.gold)
  }

  /// The rectangle with a round top.
  private func archOutline(in door: Rect) -> [Pen.Point] {
    let rise = min(door.width, door.height) / 2
    let curve: [Pen.Point] = (0...48).map { step in
      let angle = Double(step) / 48 * .pi
      let across: Double = cos(angle) / 2
      let down: Double = 1 - sin(angle)
      return (door.midX - door.width * across, door.y + rise * down)
    }
    return curve + [(door.maxX, door.maxY), (door.x, door.maxY)]
  }

  /// A shaft of light falls into the dark.
  func beam() {
    let light = palette.shade(lightness: 0.5, chroma: 0.2)
    let source = page.width * randomNumber(in: 0.55...0.8)
    pen.rectangle(page).fill(Color(0x151417))
    pen.polygon([(source - 3, 0), (source + 3, 0), (page.maxX + 22, page.maxY), (-55, page.maxY)]).fill(light)

    let titleBox = band(0.3, 0.85, margin: 7).offset(x: 2, y: 0)
    drawTitle(in: titleBox, style: .condensed.left, largest: 32, color: palette.paper, anchor: 1)
    drawAuthor(in: band(0.86, 0.975, margin: 9), alignment: .leading, color: palette.paper)
    drawSeriesNumber(at: (17, 14))
  }

  /// Flowers crowd in from the corners.
  func flowers() {
    pen.rectangle(page).fill(palette.shade(lightness: 0.47, chroma: 0.15))

    let pink = Color(0xFF8FA6)
    let orange = Color(0xFFB45E)
    drawFlower(across: 0.06, down: 0, radius: 8, color: palette.soft)
    drawFlower(across: 0.97, down: 0.03, radius: 10, color: pink)
    drawFlower(across: 0.46, down: 1, radius: 12, color: palette.paper)
    drawFlower(across: 0.7, down: 0.93, radius: 8, color: orange)
    drawFlower(across: 0.14, down: 0.92, radius: 15, color: palette.soft)
    drawFlower(across: 0.92, down: 0.9, radius: 16, color: pink)

    drawTitle(in: band(0.12, 0.62, margin: 8), style: .subheading, largest: 25, color: palette.paper)
    drawAuthor(in: band(0.63, 0.76, margin: 9), color: palette.paper)
    drawSeriesNumber(at: (page.width * 0.9, page.height * 0.9))
  }

  /// Six round petals and a dark middle. `across` and `down` are shares of the page.
  private func drawFlower(across: Double, down: Double, radius: Double, color: Color) {
    let x = page.width * across
    let y = page.height * down
    let turn = randomNumber(in: 0...1)
    let reach = radius * 0.68
    for petal in 0..<6 {
      let angle = Double(petal) * .pi / 3 + turn
      pen.circle((x + reach * cos(angle), y + reach * sin(angle)), radius: radius * 0.46)
    }
    pen.fill(color)
    pen.circle((x, y), radius: radius * 0.36).fill(palette.night)
  }

  /// The title in lines that each fill the width, above rules.
  func capitals() {
    pen.rectangle(page).fill(palette.bright)

    let ink = ink(on: palette.bright)
    let box = clearOfHinge(band(0.05, 0.82, margin: 7.5))
    if let lines = titleLines(filling: box) {
      drawAboveRules(lines, in: box, color: ink)
    } else {
      drawTitle(in: box, style: .condensed.left, largest: 30, color: ink, anchor: 0)
    }

    drawSeriesNumber()
    let foot = band(0.85, 0.97, margin: 9)
    let roomForNumber: Double = hasSeriesNumber ? 14 : 0
    drawAuthor(in: foot.columns(from: foot.x, to: foot.maxX - roomForNumber), alignment: .leading, color: ink)
  }

  /// The title's lines, each at its own size. Nil if they do not fit, or cannot be set one by one.
  private func titleLines(filling box: Rect) -> [TextBlock]? {
    let words = book.titleParts.main.withCurlyQuotes.prefix(200).split(separator: " ")
    guard words.joined().unicodeScalars.allSatisfy(Self.allowsSeparateLines) else { return nil }

    let lines = Self.shortLines(of: words)
    for largest in [44.0, 36, 30, 25, 20] {
      let blocks = lines.map { line in
        TextBlock(line, style: .condensed.left, width: box.width, height: 99, sizes: 8...largest, lines: 1)
      }
      if blocks.map(\.height).sum <= box.height, !blocks.contains(where: \.isShortened) { return blocks }
    }
    return nil
  }

  /// Lines that are set one by one cannot keep the direction of Arabic or Hebrew, nor break Chinese.
  private static func allowsSeparateLines(_ scalar: Unicode.Scalar) -> Bool {
    let latinGreekAndCyrillic: Range<UInt32> = 0..<0x530
    let punctuationAndSymbols: Range<UInt32> = 0x2000..<0x2200
    return latinGreekAndCyrillic.contains(scalar.value) || punctuationAndSymbols.contains(scalar.value)
  }

  /// A line for each word, except that short words share one: "The Art of War" gives "The Art" and "of War".
  private static func shortLines(of words: [Substring]) -> [String] {
    let lengthLimit = words.count > 5 ? 12 : 8
    var lines: [String] = []
    for word in words {
      if let last = lines.last, last.count + word.count < lengthLimit {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines
  }

  /// Rules fill the part of the box that the lines leave.
  private func drawAboveRules(_ lines: [TextBlock], in box: Rect, color: Color) {
    var top = box.y
    for line in lines {
      draw(line, in: box.rows(from: top, to: box.maxY), color: color)
      top += line.height
    }
    for y in stride(from: top + 2, to: box.maxY - 1, by: 5.6) {
      pen.rectangle(box.rows(from: y, to: y + 2.4))
    }
    let ruleColor = color == palette.paper ? Theme.gold : palette.cloth
    pen.fill(ruleColor)
  }
}
