import Imaging

/// The type used in every picture. Each style names its fallbacks; Pango finds others for scripts that these lack.
extension TextStyle {
  private static let serifs: String = "EB Garamond 12, EB Garamond, DejaVu Serif, serif,"
  private static let sansSerifs: String = "Inter, DejaVu Sans, sans-serif,"

  static let serif: TextStyle = TextStyle(font: serifs, leading: 1.04)
  static let italic: TextStyle = TextStyle(font: serifs + " Italic", leading: 1.08)
  static let bold: TextStyle = TextStyle(font: sansSerifs + " Bold", leading: 1.1, tracking: -0.02)
  /// For text in capitals.
  static let spaced: TextStyle = TextStyle(font: sansSerifs + " Medium", leading: 1.35, tracking: 0.1)

  func aligned(_ alignment: Alignment) -> TextStyle {
    var style = self
    style.alignment = alignment
    return style
  }
}
