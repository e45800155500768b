import Imaging

/// Where a block of covers lies, in pixels.
struct Composition {
  /// The length that gaps and shadows are measured in: one pixel of a 1080x1080 picture.
  let unit: Double
  let covers: [PixelRect]
  let shelves: [PixelRect]
  /// The height of the strip under each cover that holds its stars.
  let spaceBelow: Double
}

/// The room for a block of covers on a canvas of a given size.
struct Frame {
  private let options: CollageOptions
  private let format: Format
  private let unit: Double
  /// In pixels.
  private let room: Rect

  /// With no `room`, it is what a usual heading leaves.
  init(options: CollageOptions, room: Rect? = nil) {
    (self.options, format) = (options, options.format)
    let (canvas, safe) = (Rect(format.size), format.safe)
    unit = min(canvas.area.squareRoot(), 1.8 * min(canvas.width, canvas.height)) / 1080
    let usual =
      format.isWide
      ? safe.columns(from: safe.x + Heading.columnWidth, to: safe.maxX)
      : safe.rows(from: safe.y + Heading.usualHeight(in: format), to: safe.maxY)
    self.room = room ?? (options.showsTitle ? usual.scaled(by: format.unit) : canvas.inset(x: 44 * unit, y: 44 * unit))
  }

  /// How many covers fill the room in whole rows, if each is about `coverWidth` wide on a 1080x1080 canvas.
  func capacity(coverWidth: Double) -> Int {
    // A larger canvas gets both more covers and larger ones. A small one gets fewer rather than specks.
    let width = coverWidth * max(0.6, min(unit, unit.squareRoot()))
    let (gap, spaceBelow) = spacing(coverWidth: width)
    let stretch = options.layout == .shelf ? 1 + ShelfLayout.headroom : 1
    let rowGap = options.layout == .shelf ? spaceBelow : gap + spaceBelow
    let rows = max(1, ((room.height + gap) / (width * 1.5 * stretch + rowGap)).rounded())
    let height = max(1, ((room.height + gap) / rows - rowGap) / stretch)
    let fitting = max(
      1, ((room.width + gap) / (height * 0.655 + gap)).rounded(options.layout == .rows ? .toNearestOrEven : .down))
    let cells = rows * (options.columns.map(Double.init) ?? fitting)
    return Int(max(1, min(100_000, options.layout == .mosaic ? cells * 0.62 : cells)))
  }

  func compose(aspects: [Double], books: [CollageBook]) throws -> Composition {
    let cells = Double(max(1, aspects.count)) * (options.layout == .mosaic ? 1.6 : 1)
    let (gap, spaceBelow) = spacing(coverWidth: (abs(room.area) / cells * 0.55).squareRoot())
    let request = LayoutRequest(
      aspects: aspects, merits: books.map(\.merit), hasCover: books.map { $0.cover != nil }, room: room, gap: gap,
      spaceBelow: spaceBelow, columns: options.columns)
    guard let block = options.layout.arrange(request) else {
      throw CollageError.noRoom(books: aspects.count, canvas: format.size)
    }
    // Spare height goes mostly below, so that the covers stay with their heading.
    let share = options.showsTitle && !format.isWide ? 0.3 : 0.5
    let (x, y) = ((room.midX - block.width / 2).rounded(), (room.y + (room.height - block.height) * share).rounded())
    let span = format.isWide && options.showsTitle ? room : Rect(format.size)
    return Composition(
      unit: unit, covers: block.covers.map { $0.offset(x: x, y: y).snapped },
      shelves: block.shelves.map { $0.offset(x: 0, y: y).columns(from: span.x, to: span.maxX).snapped },
      spaceBelow: spaceBelow)
  }

  private func spacing(coverWidth: Double) -> (gap: Double, spaceBelow: Double) {
    let usual = max(1, min(24 * format.unit, max(min(6 * format.unit, coverWidth * 0.1), coverWidth * 0.06))).rounded()
    let gap = options.gap.map(Double.init) ?? (options.layout == .shelf ? (usual / 2).rounded(.up) : usual)
    let hasStars = options.showsStars && coverWidth > 36 * min(1, format.unit)
    let stars = hasStars ? min(44 * unit, max(28 * format.unit, 5 * unit + coverWidth * 0.12)) : 0
    let shelf = options.layout == .shelf ? max(2, min(26 * unit, 3 * unit + coverWidth * 0.08)) : 0
    return (gap, max(stars, shelf).rounded())
  }
}
