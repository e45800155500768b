import Imaging
import Platform

/// Paints covers that follow one another in a scene.
///
/// Each cover is drawn as a tile of its own, on all cores. Covers that lie apart are put on the canvas by the thread
/// that drew them. Those that may overlap or are turned follow afterwards, in their order.
struct CoverRunPainter {
  /// What drawing one cover leaves for the calling thread.
  private struct DrawnCover {
    /// The tile, unless it is on the canvas already.
    var pendingTile: Bitmap?
    var warnings: [CollageWarning] = []
  }

  let canvas: Bitmap
  let covers: CoverCache

  /// Returns the warnings of each cover.
  func paint(_ run: [Scene.Cover]) throws -> [[CollageWarning]] {
    castShadowsOnBackground(of: run)

    var warnings: [[CollageWarning]] = []
    for (cover, result) in zip(run, drawOnAllCores(run)) {
      let drawn = try result.get()
      if let tile = drawn.pendingTile {
        paste(tile, of: cover)
      }
      warnings.append(drawn.warnings)
    }
    return warnings
  }

  private func castShadowsOnBackground(of run: [Scene.Cover]) {
    // Covers that fill the whole canvas would hide all shadows.
    let coveredArea = run.reduce(0) { $0 + $1.rect.width * $1.rect.height }
    guard coveredArea < canvas.width * canvas.height else { return }

    for cover in run {
      switch cover.finish {
      case .object: castShadows(of: cover)
      case .plain(let opacity, let blur, let drop, _):
        canvas.castShadow(of: cover.rect, blur: blur, drop: drop, opacity: opacity)
      case .loose, .flat: break
      }
    }
  }

  /// The results are in the order of the run.
  private func drawOnAllCores(_ run: [Scene.Cover]) -> [Result<DrawnCover, any Error>] {
    // The largest files go first, so that no core is left waiting for another at the end.
    let byteCounts = run.map { covers.byteCount(of: $0.book) }
    let largestFirst = run.indices.sorted { one, other in (byteCounts[one], one) > (byteCounts[other], other) }
    let finished = largestFirst.concurrentMap { index in
      (index: index, result: Result { try draw(run[index]) })
    }
    return finished.sorted { $0.index < $1.index }.map(\.result)
  }

  private func draw(_ cover: Scene.Cover) throws -> DrawnCover {
    guard cover.rect.width > 0, cover.rect.height > 0 else { return DrawnCover() }

    switch cover.finish {
    case .plain(_, _, _, let hairline):
      return DrawnCover(warnings: paintPlain(cover, hairline: hairline))
    case .object:
      let (tile, warnings) = try bookTile(for: cover)
      let cornerRadius = Double(tile.width) * TilePainter.rounding
      canvas.region(cover.rect)?.paste(tile, cornerRadius: cornerRadius)
      return DrawnCover(warnings: warnings)
    case .loose, .flat:
      let (tile, warnings) = try bookTile(for: cover)
      return DrawnCover(pendingTile: tile, warnings: warnings)
    }
  }

  /// Paints the image straight onto the canvas.
  private func paintPlain(_ cover: Scene.Cover, hairline: Color?) -> [CollageWarning] {
    guard let tile = canvas.region(cover.rect) else { return [] }
    let warnings = TilePainter(covers: covers).paint(cover.book, on: tile)
    if let hairline {
      let outline = Rect(tile.size).inset(x: 0.5, y: 0.5)
      Pen(on: tile).rectangle(outline).stroke(hairline, width: 1, opacity: 0.1)
    }
    return warnings
  }

  /// A new tile with the cover on it, made to look like a book.
  private func bookTile(for cover: Scene.Cover) throws -> (tile: Bitmap, warnings: [CollageWarning]) {
    let painter = TilePainter(covers: covers)
    let tile = try Bitmap(size: cover.rect.size)
    let warnings = painter.paint(cover.book, on: tile)
    if warnings.isEmpty {
      painter.addSeriesNumber(of: cover.book, to: tile)
    }
    painter.addHingeAndEdges(to: tile)
    return (tile, warnings)
  }

  private func paste(_ tile: Bitmap, of cover: Scene.Cover) {
    if case .loose = cover.finish {
      castShadows(of: cover)
    }
    let pen = Pen(on: canvas)
    let rect = Rect(cover.rect)
    pen.turned(by: cover.turn, about: rect.center) {
      pen.rectangle(rect, radius: rect.width * TilePainter.rounding).fill(with: tile, at: (rect.x, rect.y))
    }
  }

  /// A wide, soft shadow gives the book depth, and a tight one shows where it touches the background.
  private func castShadows(of cover: Scene.Cover) {
    let width = Double(cover.rect.width)
    castShadow(of: cover, blur: 0.035 * width, drop: 0.04 * width)
    castShadow(of: cover, blur: max(0.6, 0.005 * width), drop: 0.005 * width)
  }

  private func castShadow(of cover: Scene.Cover, blur: Double, drop: Double) {
    if cover.turn == 0 {
      canvas.castShadow(of: cover.rect, blur: blur, drop: drop, opacity: 0.35)
    } else {
      canvas.castShadow(of: Rect(cover.rect), turnedBy: cover.turn, blur: blur, drop: drop, opacity: 0.35)
    }
  }
}
