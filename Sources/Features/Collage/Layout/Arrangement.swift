import Imaging

/// The covers to place and the room that they have.
struct LayoutRequest {
  /// Width over height of a usual book.
  static let bookAspect: Double = 2.0 / 3

  /// Width over height of each cover. There is at least one.
  let aspects: [Double]
  /// The median of `aspects`.
  let usualAspect: Double
  /// How much the reader likes each book.
  let merits: [Int]
  /// Whether each has a real cover.
  let hasCover: [Bool]
  let width: Double
  let height: Double
  let gap: Double
  /// Room under each row for stars, or for a shelf.
  let spaceBelow: Double
  let columns: Int?

  init(aspects: [Double], merits: [Int], hasCover: [Bool], room: Rect, gap: Double, spaceBelow: Double, columns: Int?) {
    (self.aspects, self.merits, self.hasCover, self.columns) = (aspects, merits, hasCover, columns)
    (width, height, self.gap, self.spaceBelow) = (room.width, room.height, gap, spaceBelow)
    usualAspect = aspects.isEmpty ? Self.bookAspect : aspects.sorted()[(aspects.count - 1) / 2]
  }

  var count: Int { aspects.count }
  var rowGap: Double { gap + spaceBelow }

  /// The numbers of rows worth trying: those near the one that would fill the room exactly.
  var rowCounts: ClosedRange<Int> {
    if let columns {
      let rows = (count + columns - 1) / columns
      return rows...rows
    }
    let ideal = Int(min(Double(count), (aspects.reduce(0, +) * height / width).squareRoot()))
    return max(1, ideal - 2)...min(count, ideal + 2)
  }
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
  /// Nil when the covers cannot fit.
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
