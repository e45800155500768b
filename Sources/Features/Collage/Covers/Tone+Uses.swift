import Imaging

extension Tone {
  /// The hue that chooses a theme; nil for a cover of greys.
  var leadHue: Double? { vividness >= 0.12 ? accent.hue : ground.chroma >= 0.025 ? ground.hue : nil }

  private var main: OKLab { vividness > 0.2 ? accent : ground }

  /// The colour of the book's spine: a little stronger, and never of the middle lightness on which no ink reads.
  var cloth: OKLab {
    let lightness =
      (0.54..<0.61).contains(main.lightness) ? 0.54 : (0.61..<0.68).contains(main.lightness) ? 0.68 : main.lightness
    return OKLab(lightness: max(0.24, min(0.95, lightness)), chroma: min(0.2, main.chroma * 1.2), hue: main.hue)
  }

  var isColorful: Bool { main.chroma > 0.035 }

  /// Pale covers come first, then red through violet, then dark ones.
  var placeInSpectrum: Double {
    guard isColorful else { return main.lightness > 0.6 ? -main.lightness : 2 - main.lightness }
    // Crimson belongs with red, at the start.
    return (main.hue + 5).truncatingRemainder(dividingBy: 360) / 360
  }
}
