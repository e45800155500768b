import CPango

package struct TextStyle: Sendable {
  package enum Alignment: Sendable { case leading, center }

  /// A Pango font description without a size, such as "Inter, sans-serif Bold".
  package var font: String
  /// From one baseline to the next, in ems.
  package var leading: Double
  /// Extra space between letters, in ems.
  package var tracking: Double
  package var alignment: Alignment

  package init(font: String, leading: Double = 1.15, tracking: Double = 0, alignment: Alignment = .center) {
    (self.font, self.leading, self.tracking, self.alignment) = (font, leading, tracking, alignment)
  }
}

/// Text shaped by Pango, then wrapped, shrunk and at last shortened to fit a box. Use it on the thread that made it.
///
/// All text is shaped at one size and scaled when drawn, since Pango searches the fonts anew for every size.
package final class TextBlock {
  /// The size of the type, in the box's units.
  package private(set) var size: Double
  private let layout: OpaquePointer?
  private let style: TextStyle
  private let text: String
  private let leading: Double

  /// Uses the largest of `sizes` at which the text fits in `lines` lines without a word being broken.
  package init(_ text: String, style: TextStyle, width: Double, height: Double, sizes: ClosedRange<Double>, lines: Int)
  {
    self.text = Self.oneLine(text)
    self.style = style
    // Scripts beyond Latin, Greek and Cyrillic fill more of the line, and are neither spaced out nor slanted.
    let isAlphabetic = self.text.unicodeScalars.allSatisfy { $0.value < 0x530 || (0x2000..<0x2200).contains($0.value) }
    leading = isAlphabetic ? style.leading : max(1.3, style.leading)
    size = sizes.upperBound
    layout = Self.makeLayout(self.text, style: style, isAlphabetic: isAlphabetic)
    func room() -> Int { max(1, min(lines, Int(min(1000, height / (size * leading))))) }
    while true {
      wrap(at: width)
      if lineCount <= room(), self.width <= width {
        balance(within: width)
        return
      }
      guard size > sizes.lowerBound else { break }
      size = max(sizes.lowerBound, size * 0.92)
    }
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
    pango_layout_set_height(layout, Int32(-room()))
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

  package var lineCount: Int { Int(pango_layout_get_line_count(layout)) }
  package var height: Double { text.isEmpty ? 0 : Double(lineCount) * size * leading }
  package var width: Double { (0..<lineCount).map(width(ofLine:)).max() ?? 0 }
  package var isShortened: Bool { pango_layout_is_ellipsized(layout) != 0 }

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
      let isRightToLeft = pango_layout_get_direction(layout, 0) == PANGO_DIRECTION_RTL
      let share = style.alignment == .center ? 0.5 : isRightToLeft ? 1 : 0
      // This centres lower-case and capital letters, taken together, in the line.
      let baseline = box.y + size * ((Double(index) + 0.5) * leading + 0.32)
      cairo_save(pen.cairo)
      cairo_translate(pen.cairo, box.x + (box.width - width(ofLine: index)) * share, baseline)
      cairo_scale(pen.cairo, size / Self.shapingSize, size / Self.shapingSize)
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

  private static let shapingSize: Double = 64
  private static let unitsPerEm: Double = shapingSize * Double(PANGO_SCALE)

  private func wrap(at width: Double) {
    pango_layout_set_width(layout, Int32(max(1, min(1e9, width / size * Self.unitsPerEm))))
  }

  private func width(ofLine index: Int) -> Double {
    var extents = PangoRectangle()
    pango_layout_line_get_extents(pango_layout_get_line_readonly(layout, Int32(index)), nil, &extents)
    return Double(extents.width) / Self.unitsPerEm * size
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

  private static func makeLayout(_ text: String, style: TextStyle, isAlphabetic: Bool) -> OpaquePointer? {
    // Each thread has a default font map of its own. No setting of the machine's may change the picture.
    let context = pango_font_map_create_context(pango_cairo_font_map_get_default())
    let options = cairo_font_options_create()
    let font = pango_font_description_from_string(style.font)
    let attributes = pango_attr_list_new()
    defer {
      pango_attr_list_unref(attributes)
      pango_font_description_free(font)
      cairo_font_options_destroy(options)
      g_object_unref(UnsafeMutableRawPointer(context))
    }
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
    pango_cairo_context_set_font_options(context, options)
    pango_context_set_round_glyph_positions(context, 0)
    pango_context_set_language(context, pango_language_from_string("en"))
    pango_font_description_set_absolute_size(font, unitsPerEm)
    if !isAlphabetic { pango_font_description_set_style(font, PANGO_STYLE_NORMAL) }
    pango_context_set_font_description(context, font)
    if isAlphabetic, style.tracking != 0 {
      pango_attr_list_insert(attributes, pango_attr_letter_spacing_new(Int32(style.tracking * unitsPerEm)))
    }
    let layout = pango_layout_new(context)
    pango_layout_set_attributes(layout, attributes)
    pango_layout_set_text(layout, text, -1)
    return layout
  }
}
