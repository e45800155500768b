import Books
import Imaging

/// Texts and stars one below another, measured before they are given a place.
struct Column {
  private(set) var height: Double = 0
  private var texts: [Lettering] = []
  private var ratings: [(rating: Rating, top: Double, size: Double, color: Color, alignment: TextStyle.Alignment)] = []

  init() {}

  /// `fill` is tried with ever smaller scales, from 1 down, until the column is no taller than `height`.
  init(fitting height: Double, _ fill: (inout Column, Double) -> Void) {
    for scale in [1, 0.88, 0.76, 0.64, 0.52, 0.4] {
      self = Column()
      fill(&self, scale)
      if self.height <= height { return }
    }
  }

  /// `gap` lies between it and what is above. Nothing is added for no text.
  mutating func add(_ text: Lettering?, gap: Double = 0) {
    guard let text, !text.text.isEmpty else { return }
    texts.append(text.at(x: 0, top: advance(gap, text.height)))
  }

  mutating func add(
    stars rating: Rating?, size: Double, _ color: Color, _ alignment: TextStyle.Alignment = .center, gap: Double = 0
  ) {
    guard let rating else { return }
    ratings.append((rating, advance(gap, size), size, color, alignment))
  }

  /// `anchor` runs from 0 for the top of the room to 1 for its foot. Returns where the column ends.
  @discardableResult
  func put(on sheet: Sheet, in room: Rect, anchor: Double = 0) -> Double {
    let top = room.y + (room.height - height) * anchor
    for text in texts { sheet.put(text.moved(x: room.x, y: top)) }
    for row in ratings {
      sheet.stars(
        row.rating, x: row.alignment == .center ? room.midX : room.x, middle: top + row.top + row.size / 2,
        size: row.size,
        row.color, row.alignment)
    }
    return top + height
  }

  private mutating func advance(_ gap: Double, _ length: Double) -> Double {
    height += (height > 0 ? gap : 0) + length
    return height - length
  }
}
