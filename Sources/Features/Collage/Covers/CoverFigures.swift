import Imaging

/// The figures of poster covers. Each stands on the bottom of its area, in three colours.
extension CoverSheet {
  func rings(in area: Rect, colors: [Color]) {
    let center = (area.width * pick([0, 1]), area.maxY)
    for ring in 0..<6 { pen.circle(center, radius: area.height * (1 - Double(ring) / 6)).fill(colors[ring % 3]) }
  }

  func rays(in area: Rect, colors: [Color]) {
    let (center, count) = ((area.midX, area.maxY), 11)
    for ray in 0..<count {
      let start = 0.5 + (Double(ray) + 0.2) / Double(2 * count)
      pen.sector(center, radius: area.height * (ray % 2 == 1 ? 1 : 0.78), from: start, to: start + 0.3 / Double(count))
        .fill(colors[ray % 2])
    }
    pen.circle(center, radius: area.height * 0.3).fill(colors[2])
  }

  func steps(in area: Rect, colors: [Color]) {
    let count = 6
    for step in 0..<count {
      let share = Double(step) / Double(count)
      pen.rectangle(
        snapped(
          area.inset(x: area.width * (1 - share - 1 / Double(count)) / 2, y: 0).offset(x: 0, y: area.height * share))
      )
      .fill(colors[step % 3])
    }
  }

  func peaks(in area: Rect, colors: [Color]) {
    let isMirrored = pick([true, false])
    for (index, (place, share)) in [(0.64, 1.0), (0.24, 0.74), (0.8, 0.46)].enumerated() {
      let (x, height) = (area.width * (isMirrored ? 1 - place : place), area.height * share)
      pen.polygon([(x - height * 0.8, area.maxY), (x, area.maxY - height), (x + height * 0.8, area.maxY)])
        .fill(colors[index])
    }
  }
}
