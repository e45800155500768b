import CPango

/// Text that Pango has shaped to fit a box. Use it on the thread that made it.
///
/// The text is wrapped, and shrunk until it fits. If it is too long even at the smallest size, it is cut after a word,
/// so that "Quiet days, and long nights abroad" may become "Quiet days…". As a last resort, words are broken.
package final class TextBlock {
  /// The room that the text has to fit.
  private struct Box {
    let width: Double
    let height: Double
    let mostLines: Int
  }

  /// Each size that is tried is this much of the one before.
  private static let shrinkFactor: Double = 0.95
  private static let leastLeadingOfOtherScripts: Double = 1.3
  /// Text that is cut at a word has to fill more than this share of the box's width.
  private static let leastFillAfterCut: Double = 0.4
  /// No box could show more Unicode scalars than this.
  private static let mostScalars: Int = 600

  /// The size of the type, in the box's units.
  package private(set) var size: Double
  /// The text as it is set: without line breaks, in capitals if the style has them, and perhaps cut at a word.
  package private(set) var text: String
  private let layout: OpaquePointer?
  private let style: TextStyle
  private let leading: Double
  /// Whether words were dropped or broken.
  package private(set) var isShortened: Bool = false

  /// Uses the largest of `sizes` at which the text fits in `lines` lines without a word being broken.
  package init(_ text: String, style: TextStyle, width: Double, height: Double, sizes: ClosedRange<Double>, lines: Int)
  {
    let cleaned = Self.oneLine(text)
    self.text = style.isCapitals ? cleaned.uppercased() : cleaned
    self.style = style
    size = sizes.upperBound

    // Scripts beyond Latin, Greek and Cyrillic fill more of the line.
    let isAlphabetic = Self.isAlphabetic(self.text)
    leading = isAlphabetic ? style.leading : max(Self.leastLeadingOfOtherScripts, style.leading)
    layout = style.makeLayout(self.text, isAlphabetic: isAlphabetic)

    let box = Box(width: width, height: height, mostLines: lines)
    while !wrapToFit(box), size > sizes.lowerBound {
      size = max(sizes.lowerBound, size * Self.shrinkFactor)
    }
    if wrapToFit(box) || cutAtWord(toFit: box) {
      balance(within: width)
    } else {
      breakWords(toFit: box, isAlphabetic: isAlphabetic)
    }
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

  package var lineCount: Int { FontLock.holding { Int(pango_layout_get_line_count(layout)) } }

  package var height: Double {
    guard !text.isEmpty else { return 0 }
    return Double(lineCount) * size * leading
  }

  /// The width of the widest line.
  package var width: Double { (0..<lineCount).map(width(ofLine:)).max() ?? 0 }

  /// From the top of the box. This centres lower-case and capital letters, taken together, in the line.
  package func baseline(ofLine index: Int) -> Double { size * ((Double(index) + 0.5) * leading + 0.32) }

  /// The box around all that is drawn, from the top left of a box of this width.
  package func ink(within boxWidth: Double) -> Rect {
    let boxes = (0..<lineCount).map { ink(ofLine: $0, within: boxWidth) }
    guard let first = boxes.first else { return Rect(width: 0, height: 0) }
    return boxes.reduce(first) { $0.union($1) }
  }

  /// The characters that no installed font can draw.
  package var missingGlyphs: Set<Unicode.Scalar> {
    let missingCount = FontLock.holding { pango_layout_get_unknown_glyphs_count(layout) }
    guard missingCount > 0 else { return [] }

    // In place of a missing glyph, Pango stores the character with this flag.
    let unknownFlag: UInt32 = 0x1000_0000
    var missing: Set<Unicode.Scalar> = []
    for index in 0..<lineCount {
      for glyph in glyphs(ofLine: index) where glyph & unknownFlag != 0 {
        guard let scalar = Unicode.Scalar(glyph & ~unknownFlag) else { continue }
        missing.insert(scalar)
      }
    }
    return missing
  }

  /// Draws from the top of `box`, aligned within its width.
  package func draw(with pen: Pen, in box: Rect, color: Color) {
    let emojiSelector: Unicode.Scalar = "\u{FE0F}"
    let hasEmoji = text.unicodeScalars.contains { $0.properties.isEmojiPresentation || $0 == emojiSelector }
    let scale = size / TextStyle.shapingSize

    pen.use(color)
    for index in 0..<lineCount {
      cairo_save(pen.cairo)
      cairo_translate(pen.cairo, box.x + indent(ofLine: index, within: box.width), box.y + baseline(ofLine: index))
      cairo_scale(pen.cairo, scale, scale)
      cairo_move_to(pen.cairo, 0, 0)
      withLine(index) { line in
        // Outlines keep small type evenly spaced, where glyph images snap to pixels. Colour emoji have no outlines.
        if hasEmoji {
          pango_cairo_show_layout_line(pen.cairo, line)
        } else {
          pango_cairo_layout_line_path(pen.cairo, line)
        }
      }
      cairo_fill(pen.cairo)
      cairo_restore(pen.cairo)
    }
  }

  // MARK: Lines

  /// Does nothing if there is no such line.
  private func withLine(_ index: Int, _ body: (UnsafeMutablePointer<PangoLayoutLine>) -> Void) {
    FontLock.holding {
      guard let line = pango_layout_get_line_readonly(layout, Int32(index)) else { return }
      body(line)
    }
  }

  private func width(ofLine index: Int) -> Double {
    var extents = PangoRectangle()
    withLine(index) { line in pango_layout_line_get_extents(line, nil, &extents) }
    return Double(extents.width) / TextStyle.unitsPerEm * size
  }

  private func indent(ofLine index: Int, within boxWidth: Double) -> Double {
    let shareBefore: Double =
      switch style.alignment {
      case .leading: 0
      case .center: 0.5
      case .trailing: 1
      }
    return (boxWidth - width(ofLine: index)) * shareBefore
  }

  private func ink(ofLine index: Int, within boxWidth: Double) -> Rect {
    var ink = PangoRectangle()
    withLine(index) { line in pango_layout_line_get_extents(line, &ink, nil) }
    let inPangoUnits = Rect(x: Double(ink.x), y: Double(ink.y), width: Double(ink.width), height: Double(ink.height))
    let fromBaseline = inPangoUnits.scaled(by: size / TextStyle.unitsPerEm)
    return fromBaseline.offset(x: indent(ofLine: index, within: boxWidth), y: baseline(ofLine: index))
  }

  private func glyphs(ofLine index: Int) -> [PangoGlyph] {
    var glyphs: [PangoGlyph] = []
    var nextRun: UnsafeMutablePointer<GSList>?
    withLine(index) { line in nextRun = line.pointee.runs }
    while let run = nextRun?.pointee {
      let item = run.data.assumingMemoryBound(to: PangoGlyphItem.self).pointee
      let string = item.glyphs.pointee
      glyphs += UnsafeBufferPointer(start: string.glyphs, count: Int(string.num_glyphs)).map(\.glyph)
      nextRun = run.next
    }
    return glyphs
  }

  // MARK: Fitting

  /// How many lines the box holds at the present size, from 1 to 1,000.
  private func linesAllowed(in box: Box) -> Int {
    let linesInHeight = Int(min(1000, box.height / (size * leading)))
    return max(1, min(box.mostLines, linesInHeight))
  }

  private func wrap(at width: Double) {
    let inPangoUnits = width / size * TextStyle.unitsPerEm
    pango_layout_set_width(layout, Int32(max(1, min(1e9, inPangoUnits))))
  }

  /// Wraps the text at the box's width, and returns whether it then fits.
  @discardableResult
  private func wrapToFit(_ box: Box) -> Bool {
    wrap(at: box.width)
    return lineCount <= linesAllowed(in: box) && width <= box.width
  }

  /// Keeps as many words as fit before an ellipsis. Where that would lose most of what could be shown, it leaves the
  /// text whole and returns false.
  private func cutAtWord(toFit box: Box) -> Bool {
    // A binary search for the most words that fit.
    let words = text.split(separator: " ")
    var wordCount = 0
    var mostWords = words.count - 1
    while wordCount < mostWords {
      let middle = (wordCount + mostWords + 1) / 2
      layOut(Self.withEllipsis(words.prefix(middle)))
      if wrapToFit(box) {
        wordCount = middle
      } else {
        mostWords = middle - 1
      }
    }

    let shortened = Self.withEllipsis(words.prefix(wordCount))
    layOut(shortened)
    let wrappingWidth = Double(pango_layout_get_width(layout)) / TextStyle.unitsPerEm * size
    guard wordCount > 0, wrapToFit(box), width > wrappingWidth * Self.leastFillAfterCut else {
      layOut(text)
      wrapToFit(box)
      return false
    }

    text = shortened
    isShortened = true
    return true
  }

  /// Lets Pango break lines within words and end the last with an ellipsis. A lone alphabetic word stays on one line.
  private func breakWords(toFit box: Box, isAlphabetic: Bool) {
    isShortened = true
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)

    // Pango takes a negative height for a number of lines.
    let isOneWord = isAlphabetic && !text.contains(" ")
    let mostLines = isOneWord ? 1 : linesAllowed(in: box)
    pango_layout_set_height(layout, Int32(-mostLines))
  }

  /// Narrows the lines while their number holds, so that the last is not left with one short word.
  private func balance(within limit: Double) {
    let count = lineCount
    guard count > 1 else { return }

    let mostRounds = 4
    var narrowest = limit
    for _ in 0..<mostRounds {
      let narrower = width - size / 8
      wrap(at: narrower)
      guard lineCount == count, width <= narrower else { break }
      narrowest = narrower
    }
    wrap(at: narrowest)
  }

  // MARK: Text

  private func layOut(_ text: String) {
    pango_layout_set_text(layout, text, -1)
  }

  /// The words, less any punctuation that would dangle at their end, and an ellipsis.
  private static func withEllipsis(_ words: ArraySlice<Substring>) -> String {
    let danglingMarks = ",;:.-–—&(· "
    var text = words.joined(separator: " ")
    while let last = text.last, danglingMarks.contains(last) {
      text.removeLast()
    }
    return text + "…"
  }

  /// Whether the text has only Latin, Greek and Cyrillic letters, punctuation and common symbols.
  private static func isAlphabetic(_ text: String) -> Bool {
    let latinToCyrillic: Range<UInt32> = 0..<0x530
    let extendedLatinToArrows: Range<UInt32> = 0x1E00..<0x2200
    return text.unicodeScalars.allSatisfy { scalar in
      latinToCyrillic.contains(scalar.value) || extendedLatinToArrows.contains(scalar.value)
    }
  }

  /// The text without line breaks or control characters, and no longer than could ever be shown.
  private static func oneLine(_ text: String) -> String {
    let words = text.unicodeScalars.prefix(mostScalars).split { scalar in
      scalar.properties.isWhitespace || scalar.properties.generalCategory == .control
    }
    return words.map(String.init).joined(separator: " ")
  }
}
