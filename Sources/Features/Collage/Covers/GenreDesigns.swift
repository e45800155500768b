import Glibc
import Imaging

/// The designs of generated covers that speak of a genre, one a function.
extension CoverSheet {
  /// A ringed planet rises among stars.
  func nightSky() {
    pen.rectangle(page).fill(Color(0x0D1226))
    for _ in 0..<36 { pen.circle((number(0...page.width), number(0...page.height * 0.7)), radius: number(0.15...0.45)) }
    pen.fill(.white, opacity: 0.55)
    let center = (page.width * number(0.3...0.7), page.maxY + 4)
    for ring in (0..<7).map(Double.init) {
      let color = palette.shade(lightness: 0.34 + ring * 0.085, chroma: 0.17, turn: (6 - ring) * 11)
      pen.circle(center, radius: page.height * 0.47 - ring * 7.6).fill(color)
    }
    pen.circle((page.width * pick([0.2, 0.8]), page.height * 0.62), radius: 4.6).fill(palette.paper)
    setAuthor(in: band(0.035, 0.15, margin: 9), color: Theme.gold)
    setTitle(in: band(0.16, 0.54, margin: 8), style: .condensed, largest: 30, color: palette.paper)
    setNumber()
  }

  /// A gilt doorway, with the moon above and the sun on its threshold.
  func arch() {
    let door = band(0.045, 0.85, margin: 8).offset(x: 1.5, y: 0)
    let radius = min(door.width, door.height) / 2
    let curve = (0...48).map { (step: Int) -> (Double, Double) in
      let angle = Double(step) / 48 * .pi
      let (across, down): (Double, Double) = (cos(angle) / 2, 1 - sin(angle))
      return (door.midX - door.width * across, door.y + radius * down)
    }
    let outline = curve + [(door.maxX, door.maxY), (door.x, door.maxY)]
    pen.rectangle(page).fill(palette.cloth.mixed(with: .black, 0.38))
    pen.polygon(outline).fill(palette.cloth)
    pen.polygon(outline).stroke(Theme.gold, width: 0.8)
    let (moon, sun) = ((x: door.midX, y: door.y + 14), (door.midX, door.maxY))
    if !setNumber(at: moon) {
      pen.circle(moon, radius: 4.8).fill(Theme.gold)
      pen.circle((moon.x + 2.4, moon.y - 1.4), radius: 4.2).fill(palette.cloth)
    }
    for ray in (0..<13).map(Double.init) {
      pen.sector(sun, radius: 20 - 5 * fmod(ray, 2), from: 0.52 + ray * 0.038, to: 0.526 + ray * 0.038)
    }
    pen.sector(sun, radius: 8, from: 0.5, to: 1).fill(Theme.gold)
    setTitle(in: band(0.21, 0.7, margin: 12).offset(x: 1.5, y: 0), style: .bookTitle, largest: 21, color: palette.paper)
    setAuthor(in: band(0.865, 0.985, margin: 9), color: Theme.gold)
  }

  /// A shaft of light falls into the dark.
  func beam() {
    let (light, source) = (palette.shade(lightness: 0.5, chroma: 0.2), page.width * number(0.55...0.8))
    pen.rectangle(page).fill(Color(0x151417))
    pen.polygon([(source - 3, 0), (source + 3, 0), (page.maxX + 22, page.maxY), (-55, page.maxY)]).fill(light)
    setTitle(
      in: band(0.3, 0.85, margin: 7).offset(x: 2, y: 0), style: .condensed.left, largest: 32, color: palette.paper,
      anchor: 1)
    setAuthor(in: band(0.86, 0.975, margin: 9), alignment: .leading, color: palette.paper)
    setNumber(at: (17, 14))
  }

  /// Flowers crowd in from the corners.
  func flowers() {
    pen.rectangle(page).fill(palette.shade(lightness: 0.47, chroma: 0.15))
    let petals = [palette.soft, Color(0xFF8FA6), palette.paper, Color(0xFFB45E)]
    let beds = [(0.06, 0.0, 8.0), (0.97, 0.03, 10), (0.46, 1, 12), (0.7, 0.93, 8), (0.14, 0.92, 15), (0.92, 0.9, 16)]
    for (index, (across, down, radius)) in beds.enumerated() {
      let (x, y, turn) = (page.width * across, page.height * down, number(0...1))
      for angle in (0..<6).map({ Double($0) * .pi / 3 + turn }) {
        pen.circle((x + radius * 0.68 * cos(angle), y + radius * 0.68 * sin(angle)), radius: radius * 0.46)
      }
      pen.fill(petals[index % petals.count])
      pen.circle((x, y), radius: radius * 0.36).fill(palette.night)
    }
    setTitle(in: band(0.12, 0.62, margin: 8), style: .subheading, largest: 25, color: palette.paper)
    setAuthor(in: band(0.63, 0.76, margin: 9), color: palette.paper)
    setNumber(at: (page.width * 0.9, page.height * 0.9))
  }

  /// The title in lines that each fill the width, above rules.
  func capitals() {
    let (ink, box) = (ink(on: palette.bright), band(0.05, 0.82, margin: 7.5).offset(x: 1.5, y: 0))
    pen.rectangle(page).fill(palette.bright)
    var lines: [String] = []
    let words = book.titleParts.main.withCurlyQuotes.prefix(200).split(separator: " ")
    for word in words {
      if let last = lines.last, last.count + word.count < (words.count > 5 ? 12 : 8) {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    func blocks(largest: Double) -> [TextBlock] {
      lines.map { TextBlock($0, style: .condensed.left, width: box.width, height: 99, sizes: 8...largest, lines: 1) }
    }
    let stack = [44, 36, 30, 25, 20].lazy.map(blocks).first {
      $0.reduce(0) { $0 + $1.height } <= box.height && !$0.contains(where: \.isShortened)
    }
    // Lines that are set one by one cannot keep the direction of Arabic or Hebrew, nor break Chinese.
    if let stack, words.joined().unicodeScalars.allSatisfy({ $0.value < 0x530 || (0x2000..<0x2200).contains($0.value) })
    {
      var top = box.y
      for line in stack {
        draw(line, in: box.rows(from: top, to: box.maxY), color: ink)
        top += line.height
      }
      for y in stride(from: top + 2, to: box.maxY - 1, by: 5.6) { pen.rectangle(box.rows(from: y, to: y + 2.4)) }
      pen.fill(ink == palette.paper ? Theme.gold : palette.cloth)
    } else {
      setTitle(in: box, style: .condensed.left, largest: 30, color: ink, anchor: 0)
    }
    let foot = band(0.85, 0.97, margin: 9)
    setAuthor(in: foot.columns(from: foot.x, to: foot.maxX - (setNumber() ? 14 : 0)), alignment: .leading, color: ink)
  }
}
