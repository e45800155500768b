import Glibc
import Imaging

/// The ornaments and all-over patterns of generated covers.
extension CoverSheet {
  /// The shape in one square of a `tiled` cover.
  private enum Motif {
    case quarterCircle, circle, triangle, halfCircle
  }

  /// A flower of pointed petals.
  func rosette(at center: Pen.Point, radius: Double, color: Color) {
    let petals = randomChoice([4, 6, 8, 12])
    /// `petal` counts clockwise from the top, and `reach` is a share of the radius.
    func point(_ petal: Double, reach: Double) -> Pen.Point {
      let angle = 2 * Double.pi * petal / Double(petals)
      return (center.x + radius * reach * sin(angle), center.y - radius * reach * cos(angle))
    }

    for petal in (0..<petals).map(Double.init) {
      let base = point(petal, reach: 0.12)
      let tip = point(petal, reach: 1)
      pen.polygon([base, point(petal - 0.33, reach: 0.52), tip, point(petal + 0.33, reach: 0.52)])
    }
    pen.fill(color)
  }

  /// Outlines a shape in the square, turned to one of its four sides and ready to be filled.
  func outlineRandomMotif(in square: Rect) {
    let corners: [Pen.Point] = [
      (square.x, square.y), (square.maxX, square.y), (square.maxX, square.maxY), (square.x, square.maxY),
    ]
    let quarterTurns = randomChoice([0, 1, 2, 3])
    let corner = corners[quarterTurns]
    let next = corners[(quarterTurns + 1) % 4]
    let opposite = corners[(quarterTurns + 2) % 4]
    let angle = Double(quarterTurns) / 4

    let motif: Motif = randomChoice([.quarterCircle, .quarterCircle, .quarterCircle, .circle, .triangle, .halfCircle])
    switch motif {
    case .quarterCircle:
      pen.sector(corner, radius: square.width, from: angle, to: angle + 0.25)
    case .circle:
      pen.circle(square.center, radius: square.width * 0.36)
    case .triangle:
      pen.polygon([corner, next, opposite])
    case .halfCircle:
      let middleOfSide = ((corner.x + next.x) / 2, (corner.y + next.y) / 2)
      pen.sector(middleOfSide, radius: square.width / 2, from: angle, to: angle + 0.5)
    }
  }

  // MARK: Patterns

  /// The pattern on the paper of a `labelled` cover.
  private enum Pattern: CaseIterable {
    case scales, diamonds, dots, chevrons
  }

  func drawRandomPattern(in color: Color, on background: Color) {
    switch randomChoice(Pattern.allCases) {
    case .scales: scales(in: color, on: background)
    case .diamonds: diamonds(in: color)
    case .dots: dots(in: color)
    case .chevrons: chevrons(in: color)
    }
  }

  /// Rows of double rings, each row overlapping the one above.
  private func scales(in foreground: Color, on background: Color) {
    for row in staggeredPoints(across: 20, down: 10) {
      for (radius, color) in [(10, foreground), (8.4, background), (5.6, foreground), (4, background)] {
        for point in row {
          pen.circle(point, radius: radius)
        }
        pen.fill(color)
      }
    }
  }

  private func diamonds(in color: Color) {
    for (x, y) in staggeredPoints(across: 12.5, down: 10).joined() {
      pen.polygon([(x, y - 7), (x + 4.4, y), (x, y + 7), (x - 4.4, y)])
    }
    pen.fill(color)
  }

  private func dots(in color: Color) {
    for point in staggeredPoints(across: 12.5, down: 8).joined() {
      pen.circle(point, radius: 2.7)
    }
    pen.fill(color)
  }

  private func chevrons(in color: Color) {
    for top in stride(from: -6, to: page.height, by: 11) {
      let upperEdge: [Pen.Point] = (0...Int(page.width / 10) + 1).map { step in
        let y = step.isMultiple(of: 2) ? top : top + 7
        return (Double(step * 10), y)
      }
      let lowerEdge: [Pen.Point] = upperEdge.reversed().map { ($0.x, $0.y + 4.5) }
      pen.polygon(upperEdge + lowerEdge)
    }
    pen.fill(color)
  }

  /// Rows of points that reach past the page, every other row shifted by half a step.
  private func staggeredPoints(across: Double, down: Double) -> [[Pen.Point]] {
    stride(from: 0, to: page.height + 2 * down, by: down).enumerated().map { row, y in
      let left = row.isMultiple(of: 2) ? 0 : -across / 2
      return stride(from: left, to: page.width + across, by: across).map { x in (x, y) }
    }
  }
}
