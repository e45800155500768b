extension String {
  /// Yes or no, in the usual spellings.
  package var flag: Bool? {
    if ["✓", "✔", "✔️", "✅", "☑", "☑️", "☒", "✓✓", "👍", "○", "◯", "●", "★", "⭐", "♥", "❤", "❤️", "*"].contains(self) {
      return true
    }
    switch folded {
    case "yes", "y", "true", "1", "1 0", "x", "ja", "oui", "si", "sim", "wahr", "vrai", "checked": return true
    case "no", "n", "false", "0", "0 0", "nein", "non", "nao", "nee", "falsch", "faux", "unchecked": return false
    case "" where isJustMarks: return false
    default: return nil
    }
  }

  /// Punctuation or a cross. Other signs, such as a heart, say something.
  package var isJustMarks: Bool {
    folded.isEmpty
      && unicodeScalars.allSatisfy {
        $0.isASCII || $0.properties.isDash || "…·•？✗✘✖❌×☐∅\u{FE0F}".unicodeScalars.contains($0)
      }
  }
}
