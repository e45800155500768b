import Glibc
import Imaging

/// A pile of books lying flat, seen from their spines. The thickest is at the bottom, and the others are shifted a
/// little to the left or the right.
enum BookStack {
  /// The pile stands on the bottom of `room`. Returns its top.
  @discardableResult
  static func draw(_ books: [CollageBook], in room: Rect, on sheet: Sheet) -> Double {
    let pile = books.sorted { $0.relativeThickness > $1.relativeThickness }
    let thinnest = min(24, room.height / Double(pile.count))
    let thickest = max(110, room.width / 5)
    let thicknesses = thicknesses(of: pile, filling: room.height, within: thinnest...thickest)

    var top = room.maxY
    for (index, book) in pile.enumerated() {
      var length = room.width
      if index > 0 {
        length *= book.relativeHeight * 0.96
      }
      // The sine gives shifts that look random.
      let shift = (room.width - length) * (0.5 + 0.42 * sin(Double(index) * 2.4))
      let thickness = thicknesses[index]
      top -= thickness
      sheet.spine(book, at: Rect(x: room.x + shift, y: top, width: length, height: thickness), .lying)
    }
    return top
  }

  /// Divides a length among spines in proportion to their relative thickness, as far as the limits allow.
  static func thicknesses(of books: [CollageBook], filling length: Double, within limits: ClosedRange<Double>)
    -> [Double]
  {
    let weights = books.map(\.relativeThickness)
    func thicknesses(atScale scale: Double) -> [Double] {
      weights.map { max(limits.lowerBound, min(limits.upperBound, $0 * scale)) }
    }

    // A binary search for the largest scale that fits.
    let smallestWeight = weights.min() ?? 1
    var low = 0.0
    var high = limits.upperBound / smallestWeight
    for _ in 0..<32 {
      let middle = (low + high) / 2
      if thicknesses(atScale: middle).sum > length {
        high = middle
      } else {
        low = middle
      }
    }
    return thicknesses(atScale: low)
  }
}

extension CollageBook {
  /// The least `relativeHeight`, and how far the greatest lies above it.
  static let leastRelativeHeight: Double = 0.84
  static let relativeHeightSpread: Double = 0.16

  /// How thick its spine is, where that of 300 pages is 1.
  var relativeThickness: Double {
    let limitedPages = max(200, min(800, pages ?? 300))
    return pow(Double(limitedPages) / 300, 0.7)
  }

  /// Its height, from 0.84 to 1 for the tallest. It is made up, and is the same for all the books of a series.
  var relativeHeight: Double {
    let seed: UInt64 =
      if series == nil {
        title.utf8.reduce(familySeed) { hash, byte in hash &* 31 &+ UInt64(byte) }
      } else {
        familySeed >> 8
      }
    return Self.leastRelativeHeight + Self.relativeHeightSpread * Double(seed % 17) / 16
  }
}
