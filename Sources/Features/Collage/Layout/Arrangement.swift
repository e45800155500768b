import Imaging

/// The covers to place in a block, and the room that they have, in pixels.
struct LayoutRequest {
  /// Width over height of each cover. There is at least one.
  let aspects: [Double]
  let medianAspect: Double
  /// How much the reader likes each book.
  let merits: [Int]
  /// Whether each has a real cover.
  let hasCover: [Bool]
  let width: Double
  let height: Double
  let gap: Double
  /// Room under each row for stars, or for a shelf.
  let spaceBelow: Double
  /// Nil unless the user gave the number of columns.
  let columns: Int?

  init(aspects: [Double], merits: [Int], hasCover: [Bool], room: Rect, gap: Double, spaceBelow: Double, columns: Int?) {
    self.aspects = aspects
    self.merits = merits
    self.hasCover = hasCover
    width = room.width
    height = room.height
    self.gap = gap
    self.spaceBelow = spaceBelow
    self.columns = columns
    if aspects.isEmpty {
      medianAspect = bookAspect
    } else {
      medianAspect = aspects.sorted()[(aspects.count - 1) / 2]
    }
  }

  var count: Int { aspects.count }
  /// From the bottom of one row's covers to the top of the next row's.
  var rowGap: Double { gap + spaceBelow }

  /// The numbers of rows worth trying: those near the one that would fill the room exactly.
  var rowCounts: ClosedRange<Int> {
    if let columns {
      let rows = count.dividedRoundingUp(by: columns)
      return rows...rows
    }
    let filling = (aspects.sum * height / width).squareRoot()
    let ideal = Int(min(Double(count), filling))
    return max(1, ideal - 2)...min(count, ideal + 2)
  }

  /// The width of all the gaps between the covers of one row.
  func gapsWidth(in row: Range<Int>) -> Double { Double(row.count - 1) * gap }
}

/// Where covers go, measured from the top left of the block that they form.
struct Arrangement {
  /// One a cover, in the order of the request.
  var covers: [Rect]
  var shelves: [Rect] = []
  var width: Double
  /// Includes the space below the last row.
  var height: Double

  /// Whether every cover got at least a few pixels.
  var hasVisibleCovers: Bool { covers.allSatisfy { $0.width >= 2 && $0.height >= 2 } }
  var coveredArea: Double { covers.reduce(0) { $0 + $1.area } }
}

extension CollageOptions.Layout {
  /// Arranges the covers of a `BlockLayout`, whose default is `rows`. Nil when the covers cannot fit.
  func arrange(_ request: LayoutRequest) -> Arrangement? {
    guard request.count > 0, request.width > 0, request.height > 0 else { return nil }
    return switch self {
    case .grid: GridLayout.arrange(request)
    case .mosaic: MosaicLayout.arrange(request)
    case .shelf: ShelfLayout.arrange(request)
    default: RowsLayout.arrange(request)
    }
  }
}
