import Glibc
import Imaging
import Platform

/// Paints a scene, with the covers and spines of each run on all cores.
struct ScenePainter {
  private let scene: Scene
  private let covers: CoverCache
  private let canvas: Bitmap

  /// `unusable` holds the books whose real cover could not be drawn.
  static func paint(_ scene: Scene, covers: CoverCache) throws -> (
    canvas: Bitmap, unusable: Set<Int>, warnings: [CollageWarning]
  ) {
    let painter = ScenePainter(scene: scene, covers: covers, canvas: try Bitmap(size: scene.size))
    var (unusable, warnings) = (Set<Int>(), [CollageWarning]())
    var rest = scene.elements[...]
    func takeRun<Part>(_ part: (Scene.Element) -> Part?) -> [Part] {
      let run = rest.prefix { part($0) != nil }.compactMap(part)
      rest = rest.dropFirst(run.count)
      return run
    }
    while let element = rest.first {
      switch element {
      case .cover:
        let run = takeRun { if case .cover(let cover) = $0 { cover } else { nil } }
        for (cover, flaws) in zip(run, try painter.paint(run)) {
          if flaws.contains(where: \.isAboutCover) { unusable.insert(cover.book.id) }
          warnings += flaws
        }
        continue
      case .spine:
        warnings += try painter.paint(takeRun { if case .spine(let spine) = $0 { spine } else { nil } })
        continue
      case .panel(let panel): painter.paint(panel)
      case .stars(let stars): painter.paint(stars)
      case .text(let text):
        let block = text.block
        block.draw(with: painter.pen, in: text.box, color: text.color)
        warnings += CollageWarning.about(missing: block.missingGlyphs)
      }
      rest = rest.dropFirst()
    }
    return (painter.canvas, unusable, warnings)
  }

  private var pen: Pen { Pen(on: canvas, scale: scene.unit) }

  private func paint(_ panel: Scene.Panel) {
    let (rect, unit) = (panel.rect.scaled(by: scene.unit).snapped, scene.unit)
    guard let region = canvas.region(rect) else { return }
    switch panel.fill {
    case .flat(radius: 0): region.fill(panel.color)
    case .flat(let radius): pen.rectangle(panel.rect, radius: radius).fill(panel.color)
    case .fade(let bottom): region.fill(from: panel.color, to: bottom)
    case .glow(let light, let x, let y, let radius):
      region.fill(
        glow: light, at: (x * unit - Double(rect.x), y * unit - Double(rect.y)), radius: radius * unit,
        into: panel.color)
    case .raised:
      canvas.castShadow(of: rect, blur: 12 * unit, drop: 0, opacity: 0.6)
      region.fill(panel.color)
    case .board:
      let thickness = Double(rect.height)
      canvas.castShadow(of: rect, blur: thickness * 0.6, drop: thickness * 0.8, opacity: 0.4)
      region.fill(from: panel.color, to: panel.color.mixed(with: .black, 0.1))
      canvas.tint(
        Rect(rect).rows(from: Double(rect.y), to: Double(rect.y) + thickness * 0.18).snapped, .white, opacity: 0.28)
    }
  }

  private func paint(_ stars: Scene.Stars) {
    let (pen, row, size) = (pen, stars.rect, stars.rect.height)
    pen.clipped(to: row.columns(from: row.x, to: row.x + size * stars.rating.stars)) {
      for star in 0..<5 {
        pen.polygon(
          (0..<10).map { corner in
            let (angle, radius) = (Double(corner) * .pi / 5, size * (corner % 2 == 0 ? 0.5 : 0.23))
            return (
              row.x + (Double(star) + 0.5) * size + radius * sin(angle), row.midY + size * 0.04 - radius * cos(angle)
            )
          })
      }
      pen.fill(stars.color)
    }
  }

  /// Covers that lie apart are put in place by the thread that drew them. The others follow, in their order.
  private func paint(_ run: [Scene.Cover]) throws -> [[CollageWarning]] {
    // Covers that reach every edge would hide all shadows.
    let isBare = run.reduce(0) { $0 + $1.rect.width * $1.rect.height } < canvas.width * canvas.height
    for cover in run where isBare {
      if case .object = cover.finish { castShadows(of: cover) }
      if case .plain(let opacity, let blur, let drop, _) = cover.finish {
        canvas.castShadow(of: cover.rect, blur: blur, drop: drop, opacity: opacity)
      }
    }
    // The largest files go first, so that no core is left waiting for another at the end.
    let order = zip(run.map { covers.byteCount(of: $0.book) }, run.indices).sorted(by: >).map(\.1)
    let results = zip(order, order.concurrentMap { index in Result { try draw(run[index]) } }).sorted { $0.0 < $1.0 }
      .map(\.1)
    return try zip(run, results).map { cover, result in
      let (tile, warnings) = try result.get()
      guard let tile else { return warnings }
      if case .loose = cover.finish { castShadows(of: cover) }
      let (pen, rect) = (Pen(on: canvas), Rect(cover.rect))
      pen.turned(by: cover.turn, about: (rect.midX, rect.midY)) {
        pen.rectangle(rect, radius: rect.width * TilePainter.rounding).fill(with: tile, at: (rect.x, rect.y))
      }
      return warnings
    }
  }

  /// Returns the tile unless it is in place already.
  private func draw(_ cover: Scene.Cover) throws -> (Bitmap?, [CollageWarning]) {
    guard cover.rect.width > 0, cover.rect.height > 0 else { return (nil, []) }
    let painter = TilePainter(covers: covers)
    if case .plain(_, _, _, let hairline) = cover.finish {
      guard let tile = canvas.region(cover.rect) else { return (nil, []) }
      let warnings = painter.paint(cover.book, on: tile)
      if let hairline {
        Pen(on: tile).rectangle(Rect(tile.size).inset(x: 0.5, y: 0.5)).stroke(hairline, width: 1, opacity: 0.1)
      }
      return (nil, warnings)
    }
    let tile = try Bitmap(size: cover.rect.size)
    let warnings = painter.paint(cover.book, on: tile)
    if warnings.isEmpty { painter.number(cover.book, on: tile) }
    painter.bind(tile)
    guard case .object = cover.finish else { return (tile, warnings) }
    canvas.region(cover.rect)?.paste(tile, cornerRadius: Double(tile.width) * TilePainter.rounding)
    return (nil, warnings)
  }

  /// A wide shadow lifts a book from the ground, and a tight one seats it there.
  private func castShadows(of cover: Scene.Cover) {
    let width = Double(cover.rect.width)
    for (blur, drop) in [(0.035 * width, 0.04 * width), (max(0.6, 0.005 * width), 0.005 * width)] {
      if cover.turn == 0 {
        canvas.castShadow(of: cover.rect, blur: blur, drop: drop, opacity: 0.35)
      } else {
        canvas.castShadow(of: Rect(cover.rect), turnedBy: cover.turn, blur: blur, drop: drop, opacity: 0.35)
      }
    }
  }

  private func paint(_ run: [Scene.Spine]) throws -> [CollageWarning] {
    for spine in run where spine.pose != .blank {
      canvas.castShadow(of: spine.rect, blur: 4 * scene.unit, drop: 2 * scene.unit, opacity: 0.3)
    }
    let results = run.concurrentMap { spine in
      Result { () -> Set<Unicode.Scalar> in
        guard let place = canvas.region(spine.rect) else { return [] }
        let tile = try Bitmap(size: place.size)
        defer { place.paste(tile, cornerRadius: 3.5 * scene.unit) }
        return SpinePainter(spine, on: tile, unit: scene.unit, covers: covers).paint()
      }
    }
    return CollageWarning.about(missing: Set(try results.flatMap { try $0.get() }))
  }
}
