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
  /// More characters than any picture has room for.
  private static let longestCurled: Int = 600

  /// With straight quotes replaced by curly ones: `"It's"` becomes `“It’s”`.
  var withCurlyQuotes: String {
    let hasStraightQuotes = utf8.contains { $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "'") }
    guard hasStraightQuotes else { return self }

    let characters = Array(prefix(Self.longestCurled))
    var result = ""
    for (index, character) in characters.enumerated() {
      switch character {
      case "\"":
        let quote: Character = result.isBeforeOpeningQuote ? "“" : "”"
        result.append(quote)
      case "'":
        // The mark in '90s is an apostrophe, although it starts a word.
        let precedesDigit = index + 1 < characters.count && characters[index + 1].isNumber
        let opens = result.isBeforeOpeningQuote && !precedesDigit
        let quote: Character = opens ? "‘" : "’"
        result.append(quote)
      default:
        result.append(character)
      }
    }
    return result
  }

  /// Whether a quote that follows this text opens a quotation.
  private var isBeforeOpeningQuote: Bool {
    guard let last else { return true }
    return last.isWhitespace || "([“‘—–".contains(last)
  }
}
