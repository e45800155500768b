import Imaging

/// The words at the head of a picture. From top to bottom, they are:
///
///     My year in books          kicker
///     2026                      title
///     so far                    subtitle
///     34 BOOKS · 9,786 PAGES    facts
///     @reader                   handle
struct Heading {
  var title: String
  /// A line above a title that is a year. With a kicker, the title is very large.
  var kicker: String?
  var subtitle: String?
  var facts: [String] = []
  var handle: String?

  /// The width of the column that a heading takes in a wide picture, with the space beside it.
  static let columnWidth: Double = 440

  /// The height that a heading of one line takes in a picture that is not wide, with the space under it.
  static func usualHeight(in format: Format) -> Double { format.isStory ? 184 : 152 }

  /// Puts the heading above the books, or beside them in a wide picture, and returns the room that is left for them.
  func put(on sheet: Sheet, _ surface: Surface, _ alignment: TextStyle.Alignment) -> Rect {
    if sheet.format.isWide { return putBeside(on: sheet, surface) }
    return putAbove(on: sheet, surface, alignment)
  }

  /// All its lines, made smaller until they fit the box.
  func column(on sheet: Sheet, _ surface: Surface, in box: Rect, _ alignment: TextStyle.Alignment) -> Column {
    let width = box.width
    let subheading = TextStyle.subheading.aligned(alignment)

    return Column(fitting: box.height) { column, scale in
      if let kicker {
        let largest = 72 * max(0.5, scale)
        column.add(sheet.text(kicker, subheading, 36...largest, surface.ink, width: width))
      }

      column.add(titleLettering(on: sheet, surface, width: width, alignment, scale: scale), gap: 24 * scale)

      if let subtitle {
        let largest = max(26, 52 * scale)
        let lines = scale > 0.7 ? 2 : 1
        column.add(sheet.text(subtitle, subheading, 26...largest, surface.ink, width: width, lines: lines), gap: 12)
      }

      for (index, line) in factLines(on: sheet, surface, width: width, alignment).enumerated() {
        let followsYear = index == 0 && kicker != nil && subtitle == nil
        let gap = followsYear ? 40 * scale : 18
        column.add(line, gap: gap)
      }

      if let handle {
        column.add(sheet.text(handle, .small.aligned(alignment), 24...28, surface.quiet, width: width), gap: 16)
      }
    }
  }

  /// On the left, except in a banner, whose avatar lies there.
  private func putBeside(on sheet: Sheet, _ surface: Surface) -> Rect {
    let safe = sheet.safe
    let textWidth = Self.columnWidth - 48
    let halfColumn = Self.columnWidth / 2
    let centeredRoom = safe.inset(x: halfColumn, y: 0)

    let box: Rect
    let room: Rect
    if sheet.format.isBanner {
      box = safe.columns(from: safe.maxX - textWidth, to: safe.maxX)
      room = centeredRoom.offset(x: -halfColumn, y: 0)
    } else {
      box = safe.columns(from: safe.x, to: safe.x + textWidth)
      room = centeredRoom.offset(x: halfColumn, y: 0)
    }
    column(on: sheet, surface, in: box, .leading).put(on: sheet, in: box, anchor: 0.5)
    return room
  }

  private func putAbove(on sheet: Sheet, _ surface: Surface, _ alignment: TextStyle.Alignment) -> Rect {
    let safe = sheet.safe
    var remaining = self
    var bottom = safe.y
    if alignment == .leading, let factsBottom = putFactsBesideTitle(on: sheet, surface) {
      remaining.facts = []
      bottom = factsBottom
    }

    let box = safe.rows(from: safe.y, to: safe.y + safe.height * 0.4)
    let column = remaining.column(on: sheet, surface, in: box, alignment)
    bottom = max(bottom, column.put(on: sheet, in: box))

    let gap: Double = remaining.facts.isEmpty ? 24 : 32
    return safe.rows(from: bottom + gap, to: safe.maxY)
  }

  /// Puts up to two facts at the right end of the title's line, and returns their bottom. Nil if they do not fit there.
  private func putFactsBesideTitle(on sheet: Sheet, _ surface: Surface) -> Double? {
    let safe = sheet.safe
    let title = titleLettering(on: sheet, surface, width: safe.width, .leading, scale: 1).at(x: safe.x, top: safe.y)
    let labels = facts.map { sheet.label($0, surface.accent, .trailing) }
    let clearsTitle = labels.allSatisfy { title.ink.maxX + 48 < safe.x + $0.ink.x }
    guard title.lines == 1, labels.count <= 2, clearsTitle else { return nil }

    var bottom = safe.y
    for (index, label) in labels.reversed().enumerated() {
      let placed = sheet.put(label.at(x: safe.x, baseline: title.baseline - 40 * Double(index)))
      bottom = max(bottom, placed.body.maxY)
    }
    return bottom
  }

  /// All the facts on one line if they fit, and otherwise each on its own.
  private func factLines(on sheet: Sheet, _ surface: Surface, width: Double, _ alignment: TextStyle.Alignment)
    -> [Lettering]
  {
    let joined = sheet.label(facts.joined(separator: " · "), surface.accent, alignment, width: width)
    guard joined.isShortened else { return [joined] }
    return facts.map { sheet.label($0, surface.accent, alignment, width: width, lines: 3) }
  }

  /// The title on one line if it fits, and otherwise on two, or on three in a narrow column.
  private func titleLettering(
    on sheet: Sheet, _ surface: Surface, width: Double, _ alignment: TextStyle.Alignment, scale: Double
  ) -> Lettering {
    if kicker != nil {
      return sheet.text(title, .year.aligned(alignment), 80...310 * scale, surface.ink, width: width)
    }

    let style = TextStyle.heading.aligned(alignment)
    let largest = sheet.format.titleSize * scale
    let oneLine = sheet.text(title, style, min(64, largest)...largest, surface.ink, width: width)
    guard oneLine.isShortened else { return oneLine }

    let isNarrow = width < 600
    guard isNarrow else {
      return sheet.text(title, style, min(64, largest)...min(72, largest), surface.ink, width: width, lines: 2)
    }
    let lines = scale > 0.7 ? 3 : 2
    return sheet.text(title, style, min(44, largest)...min(88, largest), surface.ink, width: width, lines: lines)
  }
}

extension Sheet {
  /// Puts the heading, if the picture has one, and returns the room that is left for the books.
  func putHeading(_ heading: Heading?, _ surface: Surface, _ alignment: TextStyle.Alignment) -> Rect {
    guard let heading else { return safe }
    return heading.put(on: self, surface, alignment)
  }
}
