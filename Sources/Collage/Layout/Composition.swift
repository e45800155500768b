import Imaging

/// Where everything in a picture goes.
struct Composition: Sendable {
  struct Header: Sendable {
    let box: Rect
    /// Whether it stands beside the covers rather than above them.
    let isBeside: Bool
  }

  let size: PixelSize
  /// The length that type and shadows are measured in: one pixel of a 1080x1080 picture.
  let unit: Double
  let header: Header?
  let covers: [PixelRect]
  let shelves: [PixelRect]
  let gap: Double
  /// The height of the strip under each cover that holds its stars.
  let spaceBelow: Double
}

extension Composition {
  /// Throws when the canvas would be absurd or the covers cannot fit.
  init(aspects: [Double], merits: [Int], options: CollageOptions) throws {
    if let cell = options.cell {
      self = try CellSheet(cell: cell, options: options).compose(count: aspects.count)
    } else {
      self = try Frame(options: options).compose(aspects: aspects, merits: merits)
    }
  }
}

/// A canvas of a given size, divided into margins, a header and the room for covers.
struct Frame {
  /// In units: the header with the space under it.
  static let headerHeight: Double = 150

  private let options: CollageOptions
  private let size: PixelSize
  private let unit: Double
  /// Inside the margins.
  private let content: Rect
  /// What the header takes from the width or the height.
  private let reserved: (x: Double, y: Double)

  init(options: CollageOptions) {
    self.options = options
    size = options.size ?? CollageOptions.square
    let canvas = Rect(size)
    unit = min(canvas.area.squareRoot(), 1.8 * min(canvas.width, canvas.height)) / 1080
    let margin = (options.showsTitle ? 56 : 44) * unit
    // Phone apps put their buttons over the top and bottom of a 9:16 "story" picture.
    let isStory = options.showsTitle && (0.5...0.6).contains(size.aspect)
    content = canvas.inset(x: isStory ? margin * 0.8 : margin, y: isStory ? canvas.height * 0.07 : margin)
    let isWide = size.aspect >= 1.7
    let column = min(0.27 * content.width, 420 * unit)
    reserved = !options.showsTitle ? (0, 0) : isWide ? (column, 0) : (0, Self.headerHeight * unit)
  }

  private var room: Rect { Rect(width: content.width - reserved.x, height: content.height - reserved.y) }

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

  func compose(aspects: [Double], merits: [Int]) throws -> Composition {
    try Bitmap.check(size, mostPixels: Bitmap.mostPixels)
    let cells = Double(max(1, aspects.count)) * (options.layout == .mosaic ? 1.6 : 1)
    let (gap, spaceBelow) = spacing(coverWidth: (abs(room.area) / cells * 0.55).squareRoot())
    var room = room
    // A single cover gets wider margins, since few images have the pixels to fill a tall canvas.
    if aspects.count == 1, options.showsTitle { room.height = min(room.height, 780 * unit) }
    let request = LayoutRequest(
      aspects: aspects, merits: merits, room: room, gap: gap, spaceBelow: spaceBelow, columns: options.columns)
    guard let block = options.layout.arrange(request) else {
      throw CollageError.noRoom(books: aspects.count, canvas: size)
    }
    // The header and the covers are centred as one.
    let x = (content.midX - (block.width - reserved.x) / 2).rounded()
    let y = (content.midY - (block.height - reserved.y) / 2).rounded()
    let header =
      reserved.x > 0
      ? Rect(x: x - reserved.x, y: content.y, width: reserved.x - 48 * unit, height: content.height)
      : Rect(x: content.x, y: y - reserved.y, width: content.width, height: reserved.y)
    return Composition(
      size: size, unit: unit, header: options.showsTitle ? .init(box: header, isBeside: reserved.x > 0) : nil,
      covers: block.covers.map { $0.offset(x: x, y: y).snapped },
      shelves: block.shelves.map { $0.offset(x: x, y: y).snapped }, gap: gap, spaceBelow: spaceBelow)
  }

  private func spacing(coverWidth: Double) -> (gap: Double, spaceBelow: Double) {
    let gap = options.gap.map(Double.init) ?? max(1, min(26 * unit, 2.5 * unit + coverWidth * 0.065)).rounded()
    let stars = options.showsStars ? min(44 * unit, 5 * unit + coverWidth * 0.12) : 0
    let shelf = options.layout == .shelf ? max(2, min(26 * unit, 3 * unit + coverWidth * 0.08)) : 0
    return (gap, max(stars, shelf).rounded())
  }
}
