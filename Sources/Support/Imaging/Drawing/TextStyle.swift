import CPango

/// How text is set, at whatever size: its fonts, spacing and alignment.
package struct TextStyle: Encodable, Hashable, Sendable {
  /// Where each line lies within the width of its box.
  package enum Alignment: Encodable, Sendable { case leading, center, trailing }

  /// Font families. A text is set in the first that has all its letters.
  package var faces: [String]
  /// As Pango names it, such as "Bold" or "Medium Italic".
  package var variant: String
  /// From one baseline to the next, in ems.
  package var leading: Double
  /// Extra space between letters, in ems.
  package var tracking: Double
  package var alignment: Alignment
  package var isCapitals: Bool

  package init(
    faces: [String], variant: String = "", leading: Double = 1.15, tracking: Double = 0, alignment: Alignment = .center,
    isCapitals: Bool = false
  ) {
    self.faces = faces
    self.variant = variant
    self.leading = leading
    self.tracking = tracking
    self.alignment = alignment
    self.isCapitals = isCapitals
  }

  /// All text is shaped at this size and scaled when drawn, since Pango searches the fonts anew for every size.
  static let shapingSize: Double = 64
  /// How many of Pango's units an em of shaped text has.
  static let unitsPerEm: Double = shapingSize * Double(PANGO_SCALE)

  /// The caller owns the Pango layout. Text that is not alphabetic is neither spaced out nor slanted.
  func makeLayout(_ text: String, isAlphabetic: Bool) -> OpaquePointer? {
    let context = Self.makeContext()
    defer { g_object_unref(UnsafeMutableRawPointer(context)) }
    FontLock.holding { chooseFont(for: text, isAlphabetic: isAlphabetic, in: context) }

    let attributes = pango_attr_list_new()
    defer { pango_attr_list_unref(attributes) }
    let liningNumerals = "lnum"
    pango_attr_list_insert(attributes, pango_attr_font_features_new(liningNumerals))
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(0))
    if isAlphabetic, tracking != 0 {
      pango_attr_list_insert(attributes, pango_attr_letter_spacing_new(Int32(tracking * Self.unitsPerEm)))
    }

    let layout = pango_layout_new(context)
    pango_layout_set_attributes(layout, attributes)
    pango_layout_set_text(layout, text, -1)
    return layout
  }

  /// A Pango context in which no setting of the machine's can change the picture. The caller owns it.
  private static func makeContext() -> OpaquePointer? {
    let options = cairo_font_options_create()
    defer { cairo_font_options_destroy(options) }
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)

    // Each thread has a default font map of its own.
    let context = pango_font_map_create_context(pango_cairo_font_map_get_default())
    pango_cairo_context_set_font_options(context, options)
    pango_context_set_round_glyph_positions(context, 0)
    pango_context_set_language(context, pango_language_from_string("en"))
    return context
  }

  /// Sets the context's font to the first face that has every letter of the text.
  private func chooseFont(for text: String, isAlphabetic: Bool, in context: OpaquePointer?) {
    // When no face has every letter, the last round goes back to the whole list and leaves it to Pango to mix them.
    for first in Array(faces.indices) + [0] {
      let families = faces.dropFirst(first).joined(separator: ",")
      let font = pango_font_description_from_string(families + ", " + variant)
      defer { pango_font_description_free(font) }
      pango_font_description_set_absolute_size(font, Self.unitsPerEm)
      if !isAlphabetic {
        pango_font_description_set_style(font, PANGO_STYLE_NORMAL)
      }

      pango_context_set_font_description(context, font)
      if Self.firstFace(of: font, in: context, covers: text) { return }
    }
  }

  /// Whether the first installed face of the description has every letter of the text.
  private static func firstFace(
    of description: OpaquePointer?, in context: OpaquePointer?, covers text: String
  ) -> Bool {
    let language = pango_context_get_language(context)
    guard let fonts = pango_context_load_fontset(context, description, language) else { return false }
    defer { g_object_unref(fonts) }

    // Every face has a space, so asking for one gives the first face.
    let space: Unicode.Scalar = " "
    guard let font = pango_fontset_get_font(fonts, space.value) else { return false }
    defer { g_object_unref(font) }

    return text.unicodeScalars.allSatisfy { scalar in
      pango_font_has_char(font, scalar.value) != 0 || !scalar.properties.isAlphabetic
    }
  }
}
