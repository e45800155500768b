import Imaging

/// A grid of cells of an exact size in pixels, with a canvas made to hold them.
///
/// For example, 100 cells of 200x300 in 10 columns, with no gap and no title, make a canvas of 2000x3000.
struct CellGrid {
  private static let mostCells: Double = 100_000
  /// The width of the grid in units: that of a usual picture, less a margin on each side.
  private static let gridWidthInUnits: Double = 968
  private static let marginInUnits: Double = 56
  private static let headerHeightInUnits: Double = 150

  private let cell: PixelSize
  private let options: CollageOptions
  private let gap: Double
  /// Room under each cell for stars.
  private let spaceBelow: Double

  init(cell: PixelSize, options: CollageOptions) {
    self.cell = cell
    self.options = options
    if let asked = options.gap {
      gap = Double(asked)
    } else {
      gap = (Double(cell.width) * 0.08).rounded()
    }
    if options.showsStars {
      spaceBelow = (Double(cell.width) * 0.16).rounded()
    } else {
      spaceBelow = 0
    }
  }

  /// The most cells that keep the canvas within its limits. A title's margins and header get a share of those.
  var capacity: Int {
    let columnPitch = Double(cell.width) + gap
    let rowPitch = Double(cell.height) + gap + spaceBelow
    let shareForCells = options.showsTitle ? 0.6 : 0.95
    let cellsByArea = Double(Bitmap.mostPixels) * shareForCells / (columnPitch * rowPitch)
    guard let askedColumns = options.columns else { return Int(min(Self.mostCells, cellsByArea)) }

    let columns = Double(askedColumns)
    var tallest = Double(Bitmap.longestSide) - gap
    if options.showsTitle {
      tallest -= columns * columnPitch * 0.3
    }
    let rows = min(tallest / rowPitch, cellsByArea / columns).rounded(.down)
    return Int(max(0, min(Self.mostCells, rows * columns)))
  }

  /// The canvas for `count` cells. Throws if it would be too large to paint.
  func format(count: Int) throws -> Format {
    let lattice = lattice(count: count)
    let header = header(above: lattice)
    let width = lattice.width + 2 * header.x
    let height = lattice.height + header.maxY + header.y
    let size = PixelSize(width: Int(width), height: Int(height))
    try Bitmap.check(size, mostPixels: Bitmap.mostPixels)
    return Format(size, unit: unit(of: lattice))
  }

  /// The header's height is fixed, so all but the title shares one line.
  func put(_ heading: Heading, count: Int, on sheet: Sheet, _ surface: Surface) {
    let box = header(above: lattice(count: count)).scaled(by: 1 / sheet.format.unit)
    let details: [String?] = [heading.subtitle] + heading.facts + [heading.handle]
    let line = details.compactMap { $0 }.joined(separator: " · ")

    var column = Column()
    column.add(sheet.text(heading.title, .heading, 44...76, surface.ink, width: box.width))
    column.add(sheet.label(line, surface.accent, width: box.width), gap: 16)
    column.put(on: sheet, in: box.rows(from: box.y, to: box.maxY - 32), anchor: 1)
  }

  func compose(count: Int) -> Composition {
    let lattice = lattice(count: count)
    let header = header(above: lattice)
    let covers = (0..<count).map { index in
      let (row, column) = index.quotientAndRemainder(dividingBy: lattice.columns)
      return lattice.rect(column: column, row: row).offset(x: header.x, y: header.maxY).snapped
    }
    return Composition(spacingUnit: unit(of: lattice), covers: covers, shelves: [], spaceBelow: spaceBelow)
  }

  private func lattice(count: Int) -> Lattice {
    let columns = options.columns ?? columnsForSquare(count: count)
    let rows = count.dividedRoundingUp(by: columns)
    return Lattice(columns: columns, rows: rows, cell: Rect(cell), gap: gap, spaceBelow: spaceBelow)
  }

  /// The number of columns that makes the grid about as wide as it is high.
  private func columnsForSquare(count: Int) -> Int {
    let columns = (Double(count) / cell.aspect).squareRoot().rounded(.up)
    return max(1, min(count, Int(columns)))
  }

  private func unit(of lattice: Lattice) -> Double { lattice.width / Self.gridWidthInUnits }

  /// The room for the heading, inside the margins. Without a title it has no height.
  private func header(above lattice: Lattice) -> Rect {
    guard options.showsTitle else { return Rect(x: gap, y: gap, width: lattice.width, height: 0) }
    let unit = unit(of: lattice)
    let margin = max(gap, (Self.marginInUnits * unit).rounded())
    return Rect(x: margin, y: margin, width: lattice.width, height: (Self.headerHeightInUnits * unit).rounded())
  }
}
