import Imaging

/// Fills one tile with a book's cover.
struct TilePainter {
  /// The share of a cover's width or height that may be trimmed to fill a cell of another shape.
  private static let mostTrimmed: Double = 0.08
  /// The radius of a book's corners, as a share of its width.
  static let rounding: Double = 0.014

  let covers: CoverCache

  /// Falls back on a generated cover in the same place, so that nothing else moves.
  func paint(_ book: CollageBook, on tile: Bitmap) -> [CollageWarning] {
    var warnings: [CollageWarning] = []
    if let path = book.cover {
      do {
        try paint(coverAt: path, on: tile)
        return []
      } catch {
        let reason = "\(error)".hasPrefix(path) ? "\(error)" : "\(path): \(error)"
        warnings.append(.unusableCover(title: book.title, reason: reason))
      }
    }
    return warnings + CollageWarning.about(missing: GeneratedCover(for: book).paint(on: tile))
  }

  func number(_ book: CollageBook, on tile: Bitmap) {
    guard book.isNumbered, book.cover != nil else { return }
    CoverSheet(on: tile, book: book, palette: Palette.all[4], seed: 0).setNumber()
  }

  /// Makes a picture into a book: the crease of its hinge, and a pale edge that keeps a dark one off a dark ground.
  func bind(_ tile: Bitmap) {
    let (width, height) = (tile.width, tile.height)
    for x in 0..<width * 8 / 100 {
      func ridge(at middle: Double) -> Double { max(0, 1 - abs((Double(x) + 0.5) / Double(width) - middle) / 0.016) }
      let column = PixelRect(x: x, y: 0, width: 1, height: height)
      let shade = 0.2 * ridge(at: 0.04) - 0.14 * ridge(at: 0.016) - 0.1 * ridge(at: 0.062)
      tile.tint(column, shade > 0 ? .black : .white, opacity: abs(shade))
    }
    for y in [0, height - 1] { tile.tint(PixelRect(x: 0, y: y, width: width, height: 1), .white, opacity: 0.16) }
    for x in [0, width - 1] { tile.tint(PixelRect(x: x, y: 1, width: 1, height: height - 2), .white, opacity: 0.16) }
  }

  private func paint(coverAt path: String, on tile: Bitmap) throws {
    let size = try covers.header(of: path).get().size
    let fills = min(size.aspect / tile.size.aspect, tile.size.aspect / size.aspect) >= 1 - Self.mostTrimmed
    let place = fills ? Rect(tile.size).snapped : Rect(tile.size).centered(aspect: size.aspect).snapped
    let scale = max(Double(place.width) / Double(size.width), Double(place.height) / Double(size.height))
    let (bitmap, extent) = try covers.pixels(of: path, scale: scale)
    guard let target = tile.region(place) else { return }
    target.draw(bitmap, from: fills ? extent.centered(aspect: tile.size.aspect) : extent)
    if !fills { mat(tile, around: place) }
  }

  /// Fills the part of the tile that an untrimmed cover leaves bare, with the colours of the cover's edges.
  private func mat(_ tile: Bitmap, around cover: PixelRect) {
    func fill(x: Range<Int>, y: Range<Int>, like edge: [Color]) {
      let median = edge.sorted { $0.luma < $1.luma }[edge.count / 2]
      tile.region(PixelRect(x: x.lowerBound, y: y.lowerBound, width: x.count, height: y.count))?.fill(median)
    }
    let (columns, rows) = (cover.x..<cover.maxX, cover.y..<cover.maxY)
    fill(x: columns, y: 0..<cover.y, like: columns.map { tile[$0, cover.y] })
    fill(x: columns, y: cover.maxY..<tile.height, like: columns.map { tile[$0, cover.maxY - 1] })
    fill(x: 0..<cover.x, y: rows, like: rows.map { tile[cover.x, $0] })
    fill(x: cover.maxX..<tile.width, y: rows, like: rows.map { tile[cover.maxX - 1, $0] })
  }
}
