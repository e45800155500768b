import Glibc
import Imaging

/// The ornaments and all-over patterns of generated covers.
extension CoverSheet {
  func rosette(at center: Pen.Point, radius: Double, color: Color) {
    let petals = pick([4, 6, 8, 12])
    func point(_ step: Double, _ share: Double) -> Pen.Point {
      let angle = 2 * Double.pi * step / Double(petals)
      return (center.x + radius * share * sin(angle), center.y - radius * share * cos(angle))
    }
    for petal in (0..<petals).map(Double.init) {
      pen.polygon([point(petal, 0.12), point(petal - 0.33, 0.52), point(petal, 1), point(petal + 0.33, 0.52)])
    }
    pen.fill(color)
  }

  /// Outlines a circle, a quarter or half of one, or a triangle, ready to be filled.
  func motif(in square: Rect) -> Pen {
    let corners = [(square.x, square.y), (square.maxX, square.y), (square.maxX, square.maxY), (square.x, square.maxY)]
    let turn = pick([0, 1, 2, 3])
    let (corner, next, angle) = (corners[turn], corners[(turn + 1) % 4], Double(turn) / 4)
    switch pick([0, 0, 0, 1, 2, 3]) {
    case 0: return pen.sector(corner, radius: square.width, from: angle, to: angle + 0.25)
    case 1: return pen.circle((square.midX, square.midY), radius: square.width * 0.36)
    case 2: return pen.polygon([corner, next, corners[(turn + 2) % 4]])
    default:
      let middle = ((corner.0 + next.0) / 2, (corner.1 + next.1) / 2)
      return pen.sector(middle, radius: square.width / 2, from: angle, to: angle + 0.5)
    }
  }

  func scales(ground: Color, figure: Color) {
    for row in lattice(across: 20, down: 10) {
      for (radius, color) in [(10, figure), (8.4, ground), (5.6, figure), (4, ground)] {
        for point in row { pen.circle(point, radius: radius) }
        pen.fill(color)
      }
    }
  }

  func diamonds(ground: Color, figure: Color) {
    for (x, y) in lattice(across: 12.5, down: 10).joined() {
      pen.polygon([(x, y - 7), (x + 4.4, y), (x, y + 7), (x - 4.4, y)])
    }
    pen.fill(figure)
  }

  func dots(ground: Color, figure: Color) {
    for point in lattice(across: 12.5, down: 8).joined() { pen.circle(point, radius: 2.7) }
    pen.fill(figure)
  }

  func chevrons(ground: Color, figure: Color) {
    for top in stride(from: -6, to: page.height, by: 11) {
      let edge = (0...Int(page.width / 10) + 1).map { (step: Int) -> (x: Double, y: Double) in
        (Double(step * 10), step.isMultiple(of: 2) ? top : top + 7)
      }
      pen.polygon(edge + edge.reversed().map { ($0.x, $0.y + 4.5) })
    }
    pen.fill(figure)
  }

  /// Rows of points that reach past the page, every other row shifted by half a step.
  private func lattice(across: Double, down: Double) -> [[Pen.Point]] {
    stride(from: 0, to: page.height + 2 * down, by: down).enumerated().map { row, y in
      stride(from: row % 2 == 0 ? 0 : -across / 2, to: page.width + across, by: across).map { ($0, y) }
    }
  }
}
