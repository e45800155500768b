import Imaging

/// Where a block of covers lies on the canvas, in pixels.
struct Composition {
  /// The pixels in the length that spacing and shadows are measured in, which is 1 at 1080x1080. Unlike `Format.unit`,
  /// it grows with the area of a tall canvas too: at 1080x1920 it is 1.33. In a `CellGrid` the two are the same.
  let spacingUnit: Double
  let covers: [PixelRect]
  let shelves: [PixelRect]
  /// The height of the strip under each cover that holds its stars.
  let spaceBelow: Double
}

/// The room for a block of covers on a canvas of a given size.
///
/// It answers two questions. Before there is a page, `capacity` estimates how many covers fit. Once the page's books
/// are known, `compose` chooses the gaps, has the layout arrange the covers, and moves the block to its place.
struct Frame {
  private static let mostCovers: Double = 100_000
  /// The width over the height that `capacity` expects of a cover.
  private static let expectedAspect: Double = 0.655

  private let options: CollageOptions
  private let format: Format
  /// See `Composition.spacingUnit`.
  private let spacingUnit: Double
  /// In pixels.
  private let room: Rect

  /// With no `room`, it takes what a usual heading leaves, or the whole canvas less a margin if there is no title.
  init(options: CollageOptions, room: Rect? = nil) {
    self.options = options
    format = options.format
    let canvas = Rect(format.size)
    spacingUnit = min(canvas.area.squareRoot(), 1.8 * min(canvas.width, canvas.height)) / 1080

    if let room {
      self.room = room
    } else if options.showsTitle {
      self.room = Self.roomLeftByUsualHeading(in: format).scaled(by: format.unit)
    } else {
      self.room = canvas.inset(x: 44 * spacingUnit, y: 44 * spacingUnit)
    }
  }

  private static func roomLeftByUsualHeading(in format: Format) -> Rect {
    let safe = format.safe
    if format.isWide { return safe.columns(from: safe.x + Heading.columnWidth, to: safe.maxX) }
    return safe.rows(from: safe.y + Heading.usualHeight(in: format), to: safe.maxY)
  }

  /// How many covers fill the room in whole rows, if each is about `coverWidth` wide on a 1080x1080 canvas.
  func capacity(coverWidth: Double) -> Int {
    // A larger canvas gets both more covers and larger ones. A small one gets fewer rather than specks.
    let width = coverWidth * max(0.6, min(spacingUnit, spacingUnit.squareRoot()))
    let gap = gap(coverWidth: width)

    var rowGap = spaceBelow(coverWidth: width)
    var headroomFactor = 1.0
    if options.layout == .shelf {
      headroomFactor += ShelfLayout.headroom
    } else {
      rowGap += gap
    }

    let rowPitch = width * 1.5 * headroomFactor + rowGap
    let rows = max(1, ((room.height + gap) / rowPitch).rounded())
    let coverHeight = max(1, ((room.height + gap) / rows - rowGap) / headroomFactor)

    var covers = rows * columns(coverHeight: coverHeight, gap: gap)
    if options.layout == .mosaic {
      // The large covers of a mosaic take several cells each.
      covers *= 0.62
    }
    return Int(max(1, min(Self.mostCovers, covers)))
  }

  /// `aspects` has the width over the height of each book's cover.
  func compose(aspects: [Double], books: [CollageBook]) throws -> Composition {
    let coverWidth = estimatedCoverWidth(count: aspects.count)
    let spaceBelow = spaceBelow(coverWidth: coverWidth)
    let request = LayoutRequest(
      aspects: aspects, merits: books.map(\.merit), hasCover: books.map(\.hasRealCover), room: room,
      gap: gap(coverWidth: coverWidth), spaceBelow: spaceBelow, columns: options.columns)
    guard let block = options.layout.arrange(request) else {
      throw CollageError.noRoom(books: aspects.count, canvas: format.size)
    }

    // Unused height goes mostly below the block, so that the covers stay with a heading above them.
    let hasHeadingAbove = options.showsTitle && !format.isWide
    let shareAbove = hasHeadingAbove ? 0.3 : 0.5
    let left = (room.midX - block.width / 2).rounded()
    let top = (room.y + (room.height - block.height) * shareAbove).rounded()
    let covers = block.covers.map { $0.offset(x: left, y: top).snapped }

    // Shelves run from edge to edge, unless a heading stands beside them.
    let hasHeadingBeside = options.showsTitle && format.isWide
    let span = hasHeadingBeside ? room : Rect(format.size)
    let shelves = block.shelves.map { $0.offset(x: 0, y: top).columns(from: span.x, to: span.maxX).snapped }

    return Composition(spacingUnit: spacingUnit, covers: covers, shelves: shelves, spaceBelow: spaceBelow)
  }

  private func columns(coverHeight: Double, gap: Double) -> Double {
    if let asked = options.columns { return Double(asked) }
    let fitting = (room.width + gap) / (coverHeight * Self.expectedAspect + gap)
    // Only `rows` can shrink a row to take one more cover.
    if options.layout == .rows { return max(1, fitting.rounded(.toNearestOrEven)) }
    return max(1, fitting.rounded(.down))
  }

  /// A rough width from the area that each cover has, by which the gaps are chosen before the covers are arranged.
  private func estimatedCoverWidth(count: Int) -> Double {
    var cells = Double(max(1, count))
    if options.layout == .mosaic {
      cells *= 1.6
    }
    return (abs(room.area) / cells * 0.55).squareRoot()
  }

  /// The pixels between two covers: about 6% of their width, and half of that on a shelf.
  private func gap(coverWidth: Double) -> Double {
    if let asked = options.gap { return Double(asked) }
    let narrowest = min(6 * format.unit, coverWidth * 0.1)
    let widest = 24 * format.unit
    let limited = min(widest, max(narrowest, coverWidth * 0.06))
    let gap = max(1, limited).rounded()
    if options.layout == .shelf { return (gap / 2).rounded(.up) }
    return gap
  }

  /// The pixels under each row, for stars or a shelf. Stars lie on the shelf if there are both.
  private func spaceBelow(coverWidth: Double) -> Double {
    var starsHeight = 0.0
    if options.showsStars, coverWidth > 36 * min(1, format.unit) {
      starsHeight = min(44 * spacingUnit, max(28 * format.unit, 5 * spacingUnit + coverWidth * 0.12))
    }
    var shelfHeight = 0.0
    if options.layout == .shelf {
      shelfHeight = max(2, min(26 * spacingUnit, 3 * spacingUnit + coverWidth * 0.08))
    }
    return max(starsHeight, shelfHeight).rounded()
  }
}
