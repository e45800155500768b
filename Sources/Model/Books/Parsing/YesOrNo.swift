extension String {
  /// Yes or no, in the usual spellings. Nil for any other text.
  package var flag: Bool? {
    if Self.signsForYes.contains(self) { return true }

    // "1.0" folds to "1 0".
    switch folded {
    case "yes", "y", "true", "1", "1 0", "x", "ja", "oui", "si", "sim", "wahr", "vrai", "checked": return true
    case "no", "n", "false", "0", "0 0", "nein", "non", "nao", "nee", "falsch", "faux", "unchecked": return false
    case "" where isOnlyPunctuation: return false
    default: return nil
    }
  }

  /// Whether the text has nothing but punctuation and crosses. Other signs, such as a heart, have a meaning.
  package var isOnlyPunctuation: Bool {
    guard folded.isEmpty else { return false }

    return unicodeScalars.allSatisfy { scalar in
      scalar.isASCII || scalar.properties.isDash || "…·•？✗✘✖❌×☐∅\u{FE0F}".unicodeScalars.contains(scalar)
    }
  }

  private static let signsForYes: [String] = [
    "✓", "✔", "✔️", "✅", "☑", "☑️", "☒", "✓✓", "👍", "○", "◯", "●", "★", "⭐", "♥", "❤", "❤️", "*",
  ]
}
