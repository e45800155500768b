import Imaging

/// Fills one tile, which is a bitmap of a cover's size in the picture, with a book's cover.
struct TilePainter {
  /// The share of a cover's width or height that may be trimmed to fill a cell of another shape.
  private static let mostTrimmed: Double = 0.08
  /// The radius of a book's corners, as a share of its width.
  static let rounding: Double = 0.014
  /// The colours of the disc that shows a series number on a real cover: near black and cream.
  private static let numberPalette: Palette = Palette.all[4]

  let covers: CoverCache

  /// If the real cover is unusable, a generated one takes its place, so that nothing else moves.
  func paint(_ book: CollageBook, on tile: Bitmap) -> [CollageWarning] {
    var warnings: [CollageWarning] = []
    if let path = book.cover {
      do {
        try paint(coverAt: path, on: tile)
        return []
      } catch {
        var reason = "\(error)"
        if !reason.hasPrefix(path) {
          reason = "\(path): \(reason)"
        }
        warnings.append(.unusableCover(title: book.title, reason: reason))
      }
    }
    let missingGlyphs = GeneratedCover(for: book).paint(on: tile)
    return warnings + CollageWarning.about(missing: missingGlyphs)
  }

  /// Only a real cover needs this, since a generated one shows the number anyway.
  func addSeriesNumber(of book: CollageBook, to tile: Bitmap) {
    guard book.isNumbered, book.hasRealCover else { return }
    CoverSheet(on: tile, book: book, palette: Self.numberPalette, seed: 0).drawSeriesNumber()
  }

  /// Makes an image look like a book. It gets the crease of a hinge, and a pale edge that sets a dark cover off from a
  /// dark background.
  func addHingeAndEdges(to tile: Bitmap) {
    let width = tile.width
    let height = tile.height

    let hingeWidth = width * 8 / 100
    for x in 0..<hingeWidth {
      let shade = Self.hingeShade(at: (Double(x) + 0.5) / Double(width))
      let color: Color = shade > 0 ? .black : .white
      tile.tint(PixelRect(x: x, y: 0, width: 1, height: height), color, opacity: abs(shade))
    }

    for y in [0, height - 1] {
      tile.tint(PixelRect(x: 0, y: y, width: width, height: 1), .white, opacity: 0.16)
    }
    for x in [0, width - 1] {
      tile.tint(PixelRect(x: x, y: 1, width: 1, height: height - 2), .white, opacity: 0.16)
    }
  }

  /// A dark groove between two highlights. `position` is a share of the cover's width, and a negative shade is light.
  private static func hingeShade(at position: Double) -> Double {
    func peak(at middle: Double) -> Double { max(0, 1 - abs(position - middle) / 0.016) }
    return 0.2 * peak(at: 0.04) - 0.14 * peak(at: 0.016) - 0.1 * peak(at: 0.062)
  }

  /// Trims the image a little to fill the tile, or else shows it whole between two margins. It is never stretched.
  private func paint(coverAt path: String, on tile: Bitmap) throws {
    let size = try covers.header(of: path).get().size
    let shareKept = min(size.aspect / tile.size.aspect, tile.size.aspect / size.aspect)
    let fillsTile = shareKept >= 1 - Self.mostTrimmed

    var area = Rect(tile.size)
    if !fillsTile {
      area = area.centered(aspect: size.aspect)
    }
    let place = area.snapped
    let scale = max(Double(place.width) / Double(size.width), Double(place.height) / Double(size.height))
    let (bitmap, extent) = try covers.pixels(of: path, scale: scale)
    guard let target = tile.region(place) else { return }

    if fillsTile {
      target.draw(bitmap, from: extent.centered(aspect: tile.size.aspect))
    } else {
      target.draw(bitmap, from: extent)
      fillMargins(of: tile, around: place)
    }
  }

  /// Fills each part of the tile that an untrimmed cover leaves bare, with the median colour of the cover's edge there.
  private func fillMargins(of tile: Bitmap, around cover: PixelRect) {
    func fill(x: Range<Int>, y: Range<Int>, like edge: [Color]) {
      let median = edge.sorted { $0.luma < $1.luma }[edge.count / 2]
      let margin = PixelRect(x: x.lowerBound, y: y.lowerBound, width: x.count, height: y.count)
      tile.region(margin)?.fill(median)
    }

    let columns = cover.x..<cover.maxX
    let rows = cover.y..<cover.maxY
    fill(x: columns, y: 0..<cover.y, like: columns.map { tile[$0, cover.y] })
    fill(x: columns, y: cover.maxY..<tile.height, like: columns.map { tile[$0, cover.maxY - 1] })
    fill(x: 0..<cover.x, y: rows, like: rows.map { tile[cover.x, $0] })
    fill(x: cover.maxX..<tile.width, y: rows, like: rows.map { tile[cover.maxX - 1, $0] })
  }
}
