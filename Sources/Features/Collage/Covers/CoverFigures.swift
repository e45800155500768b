import Imaging

/// The figures of poster covers. Each stands on the bottom of its area, in three colours.
extension CoverSheet {
  func drawRandomFigure(in area: Rect, colors: [Color]) {
    let drawFigure = randomChoice([rings, rays, steps, peaks])
    drawFigure(area, colors)
  }

  /// Rings around one of the bottom corners.
  private func rings(in area: Rect, colors: [Color]) {
    let center = (area.width * randomChoice([0, 1]), area.maxY)
    for ring in 0..<6 {
      let radius = area.height * (1 - Double(ring) / 6)
      pen.circle(center, radius: radius).fill(colors[ring % 3])
    }
  }

  /// A rising sun, with short and long rays in turn.
  private func rays(in area: Rect, colors: [Color]) {
    let center = (area.midX, area.maxY)
    let count = 11
    for ray in 0..<count {
      let start = 0.5 + (Double(ray) + 0.2) / Double(2 * count)
      let end = start + 0.3 / Double(count)
      let length = ray.isMultiple(of: 2) ? area.height * 0.78 : area.height
      pen.sector(center, radius: length, from: start, to: end).fill(colors[ray % 2])
    }
    pen.circle(center, radius: area.height * 0.3).fill(colors[2])
  }

  /// A stepped pyramid, drawn from the top down.
  private func steps(in area: Rect, colors: [Color]) {
    let count = 6
    for step in 0..<count {
      let depth = Double(step) / Double(count)
      let margin = area.width * (1 - depth - 1 / Double(count)) / 2
      let block = area.inset(x: margin, y: 0).offset(x: 0, y: area.height * depth)
      pen.rectangle(snapped(block)).fill(colors[step % 3])
    }
  }

  /// Three mountains, the tallest at the back.
  private func peaks(in area: Rect, colors: [Color]) {
    let isMirrored = randomChoice([true, false])
    // As shares of the area's width and height.
    let peaks = [(across: 0.64, height: 1.0), (across: 0.24, height: 0.74), (across: 0.8, height: 0.46)]
    for (peak, color) in zip(peaks, colors) {
      let across = isMirrored ? 1 - peak.across : peak.across
      let x = area.width * across
      let height = area.height * peak.height
      pen.polygon([(x - height * 0.8, area.maxY), (x, area.maxY - height), (x + height * 0.8, area.maxY)]).fill(color)
    }
  }
}
