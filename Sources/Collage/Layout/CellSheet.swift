import Imaging

/// A grid of cells of an exact size, with a canvas made to hold them.
struct CellSheet {
  private let cell: PixelSize
  private let options: CollageOptions
  private let gap: Double
  private let spaceBelow: Double

  init(cell: PixelSize, options: CollageOptions) {
    self.cell = cell
    self.options = options
    gap = options.gap.map(Double.init) ?? (Double(cell.width) * 0.08).rounded()
    spaceBelow = options.showsStars ? (Double(cell.width) * 0.16).rounded() : 0
  }

  /// The most cells that keep the canvas within its limits. A title's margins and header get a share of them.
  var capacity: Int {
    let (across, down) = (Double(cell.width) + gap, Double(cell.height) + gap + spaceBelow)
    let cells = Double(Bitmap.mostPixels) * (options.showsTitle ? 0.6 : 0.95) / (across * down)
    guard let columns = options.columns.map(Double.init) else { return Int(min(100_000, cells)) }
    let height = Double(Bitmap.longestSide) - gap - (options.showsTitle ? columns * across * 0.3 : 0)
    return Int(max(0, min(100_000, min(height / down, cells / columns).rounded(.down) * columns)))
  }

  func compose(count: Int) throws -> Composition {
    let columns = options.columns ?? max(1, min(count, Int((Double(count) / cell.aspect).squareRoot().rounded(.up))))
    let lattice = Lattice(
      columns: columns, rows: (count + columns - 1) / columns, cell: Rect(cell), gap: gap, spaceBelow: spaceBelow)
    let unit = lattice.width / 968
    let margin = options.showsTitle ? max(gap, (56 * unit).rounded()) : gap
    let headerHeight = options.showsTitle ? (Frame.headerHeight * unit).rounded() : 0
    let size = PixelSize(
      width: Int(lattice.width + 2 * margin), height: Int(lattice.height + headerHeight + 2 * margin))
    try Bitmap.check(size, mostPixels: Bitmap.mostPixels)
    let header = Rect(x: margin, y: margin, width: lattice.width, height: headerHeight)
    return Composition(
      size: size, unit: unit, header: options.showsTitle ? .init(box: header, isBeside: false) : nil,
      covers: (0..<count).map {
        lattice.rect(column: $0 % columns, row: $0 / columns).offset(x: margin, y: header.maxY).snapped
      }, shelves: [], gap: gap, spaceBelow: spaceBelow)
  }
}
