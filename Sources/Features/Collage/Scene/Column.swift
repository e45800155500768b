import Books
import Imaging

/// Texts and stars one below another, measured before they are given a place.
///
/// This puts a title and its stars in the middle of a box:
///
///     var column = Column()
///     column.add(sheet.title(of: book, .heading, 44...76, surface.ink, width: box.width))
///     column.add(stars: book.rating, size: 32, surface.star, gap: 12)
///     column.put(on: sheet, in: box, anchor: 0.5)
struct Column {
  /// A rating's stars. `top` is measured from the top of the column.
  private struct StarRow {
    let rating: Rating
    let top: Double
    let size: Double
    let color: Color
    let alignment: TextStyle.Alignment
  }

  private static let scales: [Double] = [1, 0.88, 0.76, 0.64, 0.52, 0.4]

  private(set) var height: Double = 0
  private var texts: [Lettering] = []
  private var starRows: [StarRow] = []

  init() {}

  /// Calls `fill` with an empty column and ever smaller scales, from 1 down, until the column is no taller than
  /// `height`. If it never is, the smallest stays.
  init(fitting height: Double, _ fill: (_ column: inout Column, _ scale: Double) -> Void) {
    for scale in Self.scales {
      self = Column()
      fill(&self, scale)
      if self.height <= height { return }
    }
  }

  /// How many lines a title may take in a column that is being fitted: two, or one once the column has shrunk a lot.
  static func titleLines(atScale scale: Double) -> Int { scale > 0.6 ? 2 : 1 }

  /// `gap` lies between the text and what is above it. An empty text adds nothing.
  mutating func add(_ text: Lettering, gap: Double = 0) {
    guard !text.text.isEmpty else { return }
    let top = reserve(text.height, gap: gap)
    texts.append(text.at(x: 0, top: top))
  }

  /// Adds nothing if there is no rating.
  mutating func add(
    stars rating: Rating?, size: Double, _ color: Color, _ alignment: TextStyle.Alignment = .center, gap: Double = 0
  ) {
    guard let rating else { return }
    let top = reserve(size, gap: gap)
    starRows.append(StarRow(rating: rating, top: top, size: size, color: color, alignment: alignment))
  }

  /// `anchor` runs from 0 for the top of the room to 1 for its bottom. Returns where the column ends.
  @discardableResult
  func put(on sheet: Sheet, in room: Rect, anchor: Double = 0) -> Double {
    let top = room.y + (room.height - height) * anchor
    for text in texts {
      sheet.put(text.moved(x: room.x, y: top))
    }
    for row in starRows {
      let x = row.alignment == .center ? room.midX : room.x
      let middle = top + row.top + row.size / 2
      sheet.stars(row.rating, x: x, middle: middle, size: row.size, row.color, row.alignment)
    }
    return top + height
  }

  /// Makes room for one more item, and returns its top. The first item gets no gap.
  private mutating func reserve(_ itemHeight: Double, gap: Double) -> Double {
    if height > 0 {
      height += gap + itemHeight
    } else {
      height += itemHeight
    }
    return height - itemHeight
  }
}
