import Glibc
import Imaging
import Platform

/// Paints a scene from back to front.
///
/// Covers that follow one another in the scene form a run, and so do spines. The members of a run are painted on all
/// cores. So a background, 40 covers and a title take three steps, of which the second is parallel.
struct ScenePainter {
  /// A painted scene, and what went wrong with it.
  struct Painting {
    let canvas: Bitmap
    /// The ids of the books whose real cover could not be drawn.
    var booksWithUnusableCovers: Set<Int> = []
    var warnings: [CollageWarning] = []
  }

  private let scene: Scene
  private let covers: CoverCache
  private let canvas: Bitmap

  static func paint(_ scene: Scene, covers: CoverCache) throws -> Painting {
    let canvas = try Bitmap(size: scene.size)
    return try ScenePainter(scene: scene, covers: covers, canvas: canvas).paintElements()
  }

  /// A pen that measures in units.
  private var pen: Pen { Pen(on: canvas, scale: scene.unit) }

  private func paintElements() throws -> Painting {
    var painting = Painting(canvas: canvas)
    var remaining = scene.elements[...]
    while let element = remaining.first {
      switch element {
      case .cover:
        let run = remaining.removeRun(of: \.cover)
        let coverWarnings = try CoverRunPainter(canvas: canvas, covers: covers).paint(run)
        for (cover, warnings) in zip(run, coverWarnings) {
          if warnings.contains(where: \.isAboutCover) {
            painting.booksWithUnusableCovers.insert(cover.book.id)
          }
          painting.warnings += warnings
        }
      case .spine:
        painting.warnings += try paint(remaining.removeRun(of: \.spine))
      case .panel(let panel):
        paint(panel)
        remaining.removeFirst()
      case .stars(let stars):
        paint(stars)
        remaining.removeFirst()
      case .text(let text):
        painting.warnings += paint(text)
        remaining.removeFirst()
      }
    }
    return painting
  }

  private func paint(_ text: Lettering) -> [CollageWarning] {
    let block = text.block
    block.draw(with: pen, in: text.box, color: text.color)
    return CollageWarning.about(missing: block.missingGlyphs)
  }

  private func paint(_ panel: Scene.Panel) {
    let unit = scene.unit
    let rect = panel.rect.scaled(by: unit).snapped
    guard let region = canvas.region(rect) else { return }

    switch panel.fill {
    case .flat(radius: 0):
      region.fill(panel.color)
    case .flat(let radius):
      pen.rectangle(panel.rect, radius: radius).fill(panel.color)
    case .fade(let bottom):
      region.fill(from: panel.color, to: bottom)
    case .glow(let light, let x, let y, let radius):
      let center = (x: x * unit - Double(rect.x), y: y * unit - Double(rect.y))
      region.fill(glow: light, at: center, radius: radius * unit, into: panel.color)
    case .raised:
      canvas.castShadow(of: rect, blur: 12 * unit, drop: 0, opacity: 0.6)
      region.fill(panel.color)
    case .board:
      let board = Rect(rect)
      canvas.castShadow(of: rect, blur: board.height * 0.6, drop: board.height * 0.8, opacity: 0.4)
      region.fill(from: panel.color, to: panel.color.mixed(with: .black, 0.1))
      let litEdge = board.rows(from: board.y, to: board.y + board.height * 0.18)
      canvas.tint(litEdge.snapped, .white, opacity: 0.28)
    }
  }

  /// Draws five stars, and clips them where the rating ends.
  private func paint(_ stars: Scene.Stars) {
    let pen = pen
    let row = stars.rect
    let size = row.height
    let earned = row.columns(from: row.x, to: row.x + size * stars.rating.stars)
    pen.clipped(to: earned) {
      for index in 0..<5 {
        let center = (x: row.x + (Double(index) + 0.5) * size, y: row.midY + size * 0.04)
        pen.polygon(Self.starOutline(around: center, size: size))
      }
      pen.fill(stars.color)
    }
  }

  /// Five tips and the five notches between them, clockwise from the top.
  private static func starOutline(around center: Pen.Point, size: Double) -> [Pen.Point] {
    (0..<10).map { corner in
      let angle = Double(corner) * .pi / 5
      let radius = corner.isMultiple(of: 2) ? size * 0.5 : size * 0.23
      return (center.x + radius * sin(angle), center.y - radius * cos(angle))
    }
  }

  private func paint(_ run: [Scene.Spine]) throws -> [CollageWarning] {
    for spine in run where spine.pose != .blank {
      canvas.castShadow(of: spine.rect, blur: 4 * scene.unit, drop: 2 * scene.unit, opacity: 0.3)
    }

    let results = run.concurrentMap { spine in Result { try paint(spine) } }
    var missingGlyphs: Set<Unicode.Scalar> = []
    for result in results {
      missingGlyphs.formUnion(try result.get())
    }
    return CollageWarning.about(missing: missingGlyphs)
  }

  /// Returns the characters that no font could draw.
  private func paint(_ spine: Scene.Spine) throws -> Set<Unicode.Scalar> {
    guard let place = canvas.region(spine.rect) else { return [] }
    let tile = try Bitmap(size: place.size)
    let missingGlyphs = SpinePainter(spine, on: tile, unit: scene.unit, covers: covers).paint()
    place.paste(tile, cornerRadius: 3.5 * scene.unit)
    return missingGlyphs
  }
}

extension ArraySlice<Scene.Element> {
  /// Removes the leading elements that are of one kind, and returns their contents.
  fileprivate mutating func removeRun<Content>(of content: (Scene.Element) -> Content?) -> [Content] {
    var run: [Content] = []
    while let element = first, let member = content(element) {
      run.append(member)
      removeFirst()
    }
    return run
  }
}
