import Imaging

/// The type used in every picture. Each style names its fallbacks; Pango finds others for scripts that these lack.
extension TextStyle {
  private static let garamonds: [String] = [
    "EB Garamond 12", "EB Garamond", "Noto Serif", "DejaVu Serif", "Noto Serif CJK JP", "serif",
  ]
  private static let serifs: [String] = ["Vollkorn"] + garamonds
  private static let sansSerifs: [String] = ["Inter", "DejaVu Sans", "Noto Sans CJK JP", "sans-serif"]

  static let heading: TextStyle = TextStyle(faces: serifs, variant: "Heavy", leading: 0.98)
  static let year: TextStyle = TextStyle(faces: serifs, variant: "Heavy", leading: 0.98, tracking: -0.02)
  static let subheading: TextStyle = TextStyle(faces: serifs, variant: "Bold Italic", leading: 1.05)
  static let bookTitle: TextStyle = TextStyle(faces: serifs, variant: "Bold", leading: 1.05)
  static let quotation: TextStyle = TextStyle(faces: serifs, variant: "Medium Italic", leading: 1.18)
  static let label: TextStyle = TextStyle(
    faces: sansSerifs, variant: "Bold", leading: 1.45, tracking: 0.1, isCapitals: true)
  static let small: TextStyle = TextStyle(faces: sansSerifs, variant: "Medium", leading: 1.25)

  // These are for covers and spines.
  static let condensed: TextStyle = TextStyle(
    faces: ["Bebas Neue"] + sansSerifs, variant: "Bold", leading: 0.92, isCapitals: true)
  static let serif: TextStyle = TextStyle(faces: garamonds, leading: 1.04)
  static let italic: TextStyle = TextStyle(faces: garamonds, variant: "Italic", leading: 1.08)
  static let bold: TextStyle = TextStyle(faces: sansSerifs, variant: "Bold", leading: 1.1, tracking: -0.02)

  func aligned(_ alignment: Alignment) -> TextStyle {
    var style = self
    style.alignment = alignment
    return style
  }

  var left: TextStyle { aligned(.leading) }
  var right: TextStyle { aligned(.trailing) }
}

extension String {
  /// With typewriter quotes as a printer would set them.
  var withCurlyQuotes: String {
    guard utf8.contains(where: { $0 == 0x22 || $0 == 0x27 }) else { return self }
    var (result, characters) = ("", Array(prefix(600)))
    characters.append(" ")
    for (index, character) in characters.dropLast().enumerated() {
      let opens = result.last.map { $0.isWhitespace || "([“‘—–".contains($0) } ?? true
      // The mark in '90s stands for what is left out.
      let single: Character = opens && !characters[index + 1].isNumber ? "‘" : "’"
      result.append(character == "\"" ? (opens ? "“" : "”") : character == "'" ? single : character)
    }
    return result
  }
}
