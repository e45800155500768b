import Imaging

/// Fills one tile with a book's cover.
struct TilePainter {
  /// The share of a cover's width or height that may be trimmed to fill a cell of another shape.
  private static let mostTrimmed: Double = 0.08

  let covers: CoverCache

  /// Falls back on a generated cover in the same place, so that nothing else moves.
  func paint(_ book: CollageBook, on tile: Bitmap) -> (isPlaceholder: Bool, warnings: [CollageWarning]) {
    var warnings: [CollageWarning] = []
    if let path = book.cover {
      do {
        try paint(coverAt: path, on: tile)
        return (false, [])
      } catch {
        let reason = "\(error)".hasPrefix(path) ? "\(error)" : "\(path): \(error)"
        warnings.append(.unusableCover(title: book.title, reason: reason))
      }
    }
    return (true, warnings + CollageWarning.about(missing: GeneratedCover(for: book).paint(on: tile)))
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
