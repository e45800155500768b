import Imaging

/// The words at the head of a picture.
struct Heading {
  var title: String
  /// A line above a title that is a year, which is then set very large.
  var kicker: String?
  var subtitle: String?
  var facts: [String] = []
  var handle: String?

  /// The width of the column that a heading takes in a wide picture, with the space beside it.
  static let columnWidth: Double = 440
  /// What a heading of one line takes from a picture that is not wide, with the space under it.
  static func usualHeight(in format: Format) -> Double { format.isStory ? 184 : 152 }

  /// Puts it above the books, or beside them in a wide picture, and returns the room that is left.
  /// Set to the left, it has its facts on the title's line if they fit there.
  func put(on sheet: Sheet, _ surface: Surface, _ alignment: TextStyle.Alignment) -> Rect {
    let safe = sheet.safe
    guard !sheet.format.isWide else {
      let (width, isRight) = (Self.columnWidth - 48, sheet.format.isBanner)
      let box =
        isRight ? safe.columns(from: safe.maxX - width, to: safe.maxX) : safe.columns(from: safe.x, to: safe.x + width)
      column(on: sheet, surface, in: box, .leading).put(on: sheet, in: box, anchor: 0.5)
      return safe.inset(x: Self.columnWidth / 2, y: 0).offset(x: Self.columnWidth / (isRight ? -2 : 2), y: 0)
    }
    var own = self
    var foot = safe.y
    if alignment == .leading {
      let title = titleLettering(on: sheet, surface, width: safe.width, alignment, scale: 1).at(x: safe.x, top: safe.y)
      let lines = facts.map { sheet.label($0, surface.accent, .trailing) }
      if title.lines == 1, lines.count <= 2, lines.allSatisfy({ title.ink.maxX + 48 < safe.x + $0.ink.x }) {
        own.facts = []
        for (index, line) in lines.reversed().enumerated() {
          foot = max(foot, sheet.put(line.at(x: safe.x, baseline: title.baseline - 40 * Double(index))).body.maxY)
        }
      }
    }
    let box = safe.rows(from: safe.y, to: safe.y + safe.height * 0.4)
    foot = max(foot, own.column(on: sheet, surface, in: box, alignment).put(on: sheet, in: box))
    return safe.rows(from: foot + (own.facts.isEmpty ? 24 : 32), to: safe.maxY)
  }

  /// All its lines, made smaller until they fit the box.
  func column(on sheet: Sheet, _ surface: Surface, in box: Rect, _ alignment: TextStyle.Alignment) -> Column {
    Column(fitting: box.height) { column, scale in
      let width = box.width
      column.add(
        kicker.map {
          sheet.text($0, .subheading.aligned(alignment), 36...72 * max(0.5, scale), surface.ink, width: width)
        })
      column.add(titleLettering(on: sheet, surface, width: width, alignment, scale: scale), gap: 24 * scale)
      let lines = scale > 0.7 ? 2 : 1
      column.add(
        subtitle.map {
          sheet.text(
            $0, .subheading.aligned(alignment), 26...max(26, 52 * scale), surface.ink, width: width, lines: lines)
        }, gap: 12)
      let joined = sheet.label(facts.joined(separator: " · "), surface.accent, alignment, width: width)
      let parts =
        joined.isShortened ? facts.map { sheet.label($0, surface.accent, alignment, width: width, lines: 3) } : [joined]
      for (index, part) in parts.enumerated() {
        column.add(part, gap: index == 0 && kicker != nil && subtitle == nil ? 40 * scale : 18)
      }
      column.add(
        handle.map { sheet.text($0, .small.aligned(alignment), 24...28, surface.quiet, width: width) }, gap: 16)
    }
  }

  private func titleLettering(
    on sheet: Sheet, _ surface: Surface, width: Double, _ alignment: TextStyle.Alignment, scale: Double
  ) -> Lettering {
    guard kicker == nil else {
      return sheet.text(title, .year.aligned(alignment), 80...310 * scale, surface.ink, width: width)
    }
    let (style, largest) = (TextStyle.heading.aligned(alignment), (sheet.format.isStory ? 112 : 88) * scale)
    let isNarrow = width < 600
    let line = sheet.text(title, style, min(64, largest)...largest, surface.ink, width: width)
    guard line.isShortened else { return line }
    let sizes = min(isNarrow ? 44 : 64, largest)...min(isNarrow ? 88 : 72, largest)
    return sheet.text(title, style, sizes, surface.ink, width: width, lines: isNarrow && scale > 0.7 ? 3 : 2)
  }
}
