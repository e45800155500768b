import CPango

/// Text shaped by Pango, then wrapped, shrunk and at last shortened to fit a box. Use it on the thread that made it.
package final class TextBlock {
  /// The size of the type, in the box's units.
  package private(set) var size: Double
  /// As it is set: on one line, and in capitals or cut at a word if it came to that.
  package private(set) var text: String
  private let layout: OpaquePointer?
  private let style: TextStyle
  private let leading: Double
  /// Whether words were dropped or broken.
  package private(set) var isShortened: Bool = false

  /// Uses the largest of `sizes` at which the text fits in `lines` lines without a word being broken.
  package init(_ text: String, style: TextStyle, width: Double, height: Double, sizes: ClosedRange<Double>, lines: Int)
  {
    self.text = style.isCapitals ? Self.oneLine(text).uppercased() : Self.oneLine(text)
    self.style = style
    // Scripts beyond Latin, Greek and Cyrillic fill more of the line.
    let isAlphabetic = self.text.unicodeScalars.allSatisfy { $0.value < 0x530 || (0x1E00..<0x2200).contains($0.value) }
    leading = isAlphabetic ? style.leading : max(1.3, style.leading)
    size = sizes.upperBound
    layout = style.makeLayout(self.text, isAlphabetic: isAlphabetic)
    var room: Int { max(1, min(lines, Int(min(1000, height / (size * leading))))) }
    func fits() -> Bool {
      wrap(at: width)
      return lineCount <= room && self.width <= width
    }
    while !fits(), size > sizes.lowerBound { size = max(sizes.lowerBound, size * 0.95) }
    guard fits() || cutAtWord(until: fits) else {
      isShortened = true
      pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
      pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
      pango_layout_set_height(layout, isAlphabetic && !self.text.contains(" ") ? -1 : Int32(-room))
      return
    }
    balance(within: width)
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

  package var lineCount: Int { Int(pango_layout_get_line_count(layout)) }
  package var height: Double { text.isEmpty ? 0 : Double(lineCount) * size * leading }
  package var width: Double { (0..<lineCount).map(width(ofLine:)).max() ?? 0 }

  /// From the top of the box. This centres lower-case and capital letters, taken together, in the line.
  package func baseline(ofLine index: Int) -> Double { size * ((Double(index) + 0.5) * leading + 0.32) }

  /// The box around all that is drawn, from the top left of a box of this width.
  package func ink(within boxWidth: Double) -> Rect {
    let lines = (0..<lineCount).map { index -> Rect in
      var ink = PangoRectangle()
      pango_layout_line_get_extents(pango_layout_get_line_readonly(layout, Int32(index)), &ink, nil)
      return Rect(x: Double(ink.x), y: Double(ink.y), width: Double(ink.width), height: Double(ink.height))
        .scaled(by: size / TextStyle.unitsPerEm).offset(
          x: indent(ofLine: index, within: boxWidth), y: baseline(ofLine: index))
    }
    return lines.reduce(lines.first ?? Rect(width: 0, height: 0)) { $0.union($1) }
  }

  /// The characters that no installed font can draw.
  package var missingGlyphs: Set<Unicode.Scalar> {
    guard pango_layout_get_unknown_glyphs_count(layout) > 0 else { return [] }
    var missing: Set<Unicode.Scalar> = []
    let unknownFlag: UInt32 = 0x1000_0000
    for line in 0..<lineCount {
      var runs = pango_layout_get_line_readonly(layout, Int32(line))?.pointee.runs
      while let run = runs?.pointee {
        let string = run.data.assumingMemoryBound(to: PangoGlyphItem.self).pointee.glyphs.pointee
        let glyphs = UnsafeBufferPointer(start: string.glyphs, count: Int(string.num_glyphs)).map(\.glyph)
        missing.formUnion(glyphs.filter { $0 & unknownFlag != 0 }.compactMap { Unicode.Scalar($0 & ~unknownFlag) })
        runs = run.next
      }
    }
    return missing
  }

  /// Draws from the top of `box`, aligned within its width.
  package func draw(with pen: Pen, in box: Rect, color: Color) {
    let hasEmoji = text.unicodeScalars.contains { $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" }
    pen.use(color)
    for index in 0..<lineCount {
      guard let line = pango_layout_get_line_readonly(layout, Int32(index)) else { continue }
      cairo_save(pen.cairo)
      cairo_translate(pen.cairo, box.x + indent(ofLine: index, within: box.width), box.y + baseline(ofLine: index))
      cairo_scale(pen.cairo, size / TextStyle.shapingSize, size / TextStyle.shapingSize)
      cairo_move_to(pen.cairo, 0, 0)
      // Outlines keep small type evenly spaced, where glyph images snap to pixels. Colour emoji have no outlines.
      if hasEmoji {
        pango_cairo_show_layout_line(pen.cairo, line)
      } else {
        pango_cairo_layout_line_path(pen.cairo, line)
      }
      cairo_fill(pen.cairo)
      cairo_restore(pen.cairo)
    }
  }

  private func indent(ofLine index: Int, within boxWidth: Double) -> Double {
    (boxWidth - width(ofLine: index)) * (style.alignment == .center ? 0.5 : style.alignment == .trailing ? 1 : 0)
  }

  /// Keeps as many words as fit before an ellipsis. It gives up where that would lose most of what could be shown.
  private func cutAtWord(until fits: () -> Bool) -> Bool {
    let words = text.split(separator: " ")
    func set(_ count: Int) -> String {
      var kept = words.prefix(count).joined(separator: " ")
      while let last = kept.last, ",;:.-–—&(·".contains(last) || last == " " { kept.removeLast() }
      pango_layout_set_text(layout, kept + "…", -1)
      return kept + "…"
    }
    var (low, high) = (0, words.count - 1)
    while low < high {
      let middle = (low + high + 1) / 2
      _ = set(middle)
      if fits() { low = middle } else { high = middle - 1 }
    }
    let kept = set(low)
    let boxWidth = Double(pango_layout_get_width(layout)) / TextStyle.unitsPerEm * size
    guard low > 0, fits(), width > boxWidth * 0.4 else {
      pango_layout_set_text(layout, text, -1)
      _ = fits()
      return false
    }
    (text, isShortened) = (kept, true)
    return true
  }

  private func wrap(at width: Double) {
    pango_layout_set_width(layout, Int32(max(1, min(1e9, width / size * TextStyle.unitsPerEm))))
  }

  private func width(ofLine index: Int) -> Double {
    var extents = PangoRectangle()
    pango_layout_line_get_extents(pango_layout_get_line_readonly(layout, Int32(index)), nil, &extents)
    return Double(extents.width) / TextStyle.unitsPerEm * size
  }

  /// Narrows the lines while their number holds, so that the last is not left with one short word.
  private func balance(within limit: Double) {
    let count = lineCount
    guard count > 1 else { return }
    var best = limit
    for _ in 0..<4 {
      let narrower = width - size / 8
      wrap(at: narrower)
      guard lineCount == count, width <= narrower else { break }
      best = narrower
    }
    wrap(at: best)
  }

  /// Without line breaks or control characters, and no longer than could ever be shown.
  private static func oneLine(_ text: String) -> String {
    let words = text.unicodeScalars.prefix(600).split {
      $0.properties.isWhitespace || $0.properties.generalCategory == .control
    }
    return words.map(String.init).joined(separator: " ")
  }
}
