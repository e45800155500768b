import Glibc
import Imaging

/// Books lying on one another, the thickest at the bottom.
enum BookStack {
  /// The pile stands on the foot of `room`. Returns its top.
  @discardableResult
  static func draw(_ books: [CollageBook], in room: Rect, on sheet: Sheet) -> Double {
    let pile = books.enumerated().sorted { ($0.element.bulk, $1.offset) > ($1.element.bulk, $0.offset) }.map(\.element)
    let thicknesses = share(
      room.height, among: pile.map(\.bulk), within: min(24, room.height / Double(pile.count))...max(110, room.width / 5)
    )
    var top = room.maxY
    for (index, (book, thickness)) in zip(pile, thicknesses).enumerated() {
      let length = room.width * (index == 0 ? 1 : book.stature * 0.96)
      let slide = (room.width - length) * (0.5 + 0.42 * sin(Double(index) * 2.4))
      sheet.spine(book, at: Rect(x: room.x + slide, y: top - thickness, width: length, height: thickness), .lying)
      top -= thickness
    }
    return top
  }

  /// Parts of a length in proportion to the weights, as far as the limits allow.
  static func share(_ length: Double, among weights: [Double], within limits: ClosedRange<Double>) -> [Double] {
    func parts(_ scale: Double) -> [Double] {
      weights.map { max(limits.lowerBound, min(limits.upperBound, $0 * scale)) }
    }
    var (low, high) = (0.0, limits.upperBound / (weights.min() ?? 1))
    for _ in 0..<32 {
      let middle = (low + high) / 2
      if parts(middle).reduce(0, +) > length { high = middle } else { low = middle }
    }
    return parts(low)
  }
}

extension CollageBook {
  /// How thick its spine is, against that of 300 pages.
  var bulk: Double { pow(Double(max(200, min(800, pages ?? 300))) / 300, 0.7) }

  /// Its height against the tallest book's, equal within a series.
  var stature: Double {
    let seed = series == nil ? title.utf8.reduce(familySeed) { $0 &* 31 &+ UInt64($1) } : familySeed >> 8
    return 0.84 + 0.16 * Double(seed % 17) / 16
  }
}
