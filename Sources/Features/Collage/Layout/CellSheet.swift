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

  /// Throws when the canvas would be absurd.
  func format(count: Int) throws -> Format {
    let (lattice, header) = (lattice(count: count), header(count: count))
    let size = PixelSize(width: Int(lattice.width + 2 * header.x), height: Int(lattice.height + header.maxY + header.y))
    try Bitmap.check(size, mostPixels: Bitmap.mostPixels)
    return Format(size, unit: lattice.width / 968)
  }

  /// The header's height is fixed, so all but the title shares one line.
  func put(_ heading: Heading, count: Int, on sheet: Sheet, _ surface: Surface) {
    let box = header(count: count).scaled(by: 1 / sheet.format.unit)
    let line = ([heading.subtitle] + heading.facts + [heading.handle]).compactMap { $0 }.joined(separator: " · ")
    var column = Column()
    column.add(sheet.text(heading.title, .heading, 44...76, surface.ink, width: box.width))
    column.add(sheet.label(line, surface.accent, width: box.width), gap: 16)
    column.put(on: sheet, in: box.rows(from: box.y, to: box.maxY - 32), anchor: 1)
  }

  func compose(count: Int) -> Composition {
    let (lattice, header) = (lattice(count: count), header(count: count))
    let covers = (0..<count).map {
      lattice.rect(column: $0 % lattice.columns, row: $0 / lattice.columns).offset(x: header.x, y: header.maxY).snapped
    }
    return Composition(unit: lattice.width / 968, covers: covers, shelves: [], spaceBelow: spaceBelow)
  }

  private func lattice(count: Int) -> Lattice {
    let columns = options.columns ?? max(1, min(count, Int((Double(count) / cell.aspect).squareRoot().rounded(.up))))
    return Lattice(
      columns: columns, rows: (count + columns - 1) / columns, cell: Rect(cell), gap: gap, spaceBelow: spaceBelow)
  }

  /// Inside the margins; of no height without a title.
  private func header(count: Int) -> Rect {
    let width = lattice(count: count).width
    let margin = options.showsTitle ? max(gap, (56 * (width / 968)).rounded()) : gap
    return Rect(x: margin, y: margin, width: width, height: options.showsTitle ? (150 * (width / 968)).rounded() : 0)
  }
}
