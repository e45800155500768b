import Glibc
import Imaging

/// The places for covers on a wall: columns that are turned a little, with every other one shifted by half a cover.
struct WallGrid {
  /// The place of one cover.
  struct Place {
    /// Before it is turned about its own middle.
    let rect: Rect
    /// The share of it that neither an edge of the canvas nor the band hides.
    let visibleShare: Double
  }

  /// Degrees clockwise.
  static let turn: Double = -8
  /// How much of a cover shows is estimated from a square of points with this many on each side.
  private static let samplesPerSide: Int = 7

  private let coverWidth: Double
  private let bounds: Rect
  /// The strip that holds the heading, and hides the covers behind it.
  private let band: Rect?
  private let sine: Double = sin(WallGrid.turn * .pi / 180)
  private let cosine: Double = cos(WallGrid.turn * .pi / 180)

  init(coverWidth: Double, in bounds: Rect, band: Rect?) {
    self.coverWidth = coverWidth
    self.bounds = bounds
    self.band = band
  }

  /// How many places show at least that share of their cover.
  func count(showingAtLeast share: Double) -> Int {
    places.count { $0.visibleShare >= share }
  }

  /// Every place of which something shows: the most visible first, and among equals those nearest the middle.
  var places: [Place] {
    let gap = max(min(6, coverWidth * 0.1), min(24, coverWidth * 0.055))
    let columnPitch = coverWidth + gap
    let rowPitch = coverWidth * 1.5 + gap

    // Columns and rows count from the middle of the canvas, and reach past its corners.
    let area = bounds.bounds(turnedBy: Self.turn)
    let columnsEachWay = Int(area.width / columnPitch / 2) + 1
    let rowsEachWay = Int(area.height / rowPitch / 2) + 2

    var places: [Place] = []
    for column in -columnsEachWay...columnsEachWay + 1 {
      let x = (Double(column) - 0.4) * columnPitch
      let stagger = column.isMultiple(of: 2) ? 0.1 : 0.6
      for row in -rowsEachWay...rowsEachWay {
        let place = place(x: x, y: (Double(row) + stagger) * rowPitch)
        if place.visibleShare > 0 {
          places.append(place)
        }
      }
    }
    return places.sorted { one, other in
      if one.visibleShare != other.visibleShare { return one.visibleShare > other.visibleShare }
      return distanceFromMiddle(one) < distanceFromMiddle(other)
    }
  }

  /// The place whose middle is at that point of the grid.
  private func place(x: Double, y: Double) -> Place {
    let middle = onCanvas(x: x, y: y)
    let rect = Rect(
      x: middle.x - coverWidth / 2, y: middle.y - coverWidth * 0.75, width: coverWidth, height: coverWidth * 1.5)
    return Place(rect: rect, visibleShare: visibleShare(x: x, y: y))
  }

  private func visibleShare(x: Double, y: Double) -> Double {
    let side = Self.samplesPerSide
    func offset(ofSample index: Int) -> Double { (Double(index) / Double(side - 1) - 0.5) * coverWidth }

    var visible = 0
    for row in 0..<side {
      for column in 0..<side {
        let sample = onCanvas(x: x + offset(ofSample: column), y: y + offset(ofSample: row) * 1.5)
        if isVisible(sample) {
          visible += 1
        }
      }
    }
    return Double(visible) / Double(side * side)
  }

  /// Turns a point of the grid about the middle of the canvas.
  private func onCanvas(x: Double, y: Double) -> Pen.Point {
    (bounds.midX + x * cosine - y * sine, bounds.midY + x * sine + y * cosine)
  }

  private func isVisible(_ point: Pen.Point) -> Bool {
    guard bounds.includes(point) else { return false }
    guard let band else { return true }
    return !band.includes(point)
  }

  private func distanceFromMiddle(_ place: Place) -> Double {
    hypot(place.rect.midX - bounds.midX, place.rect.midY - bounds.midY)
  }
}

extension Rect {
  /// True for a point on an edge too.
  fileprivate func includes(_ point: Pen.Point) -> Bool {
    (x...maxX).contains(point.x) && (y...maxY).contains(point.y)
  }
}
