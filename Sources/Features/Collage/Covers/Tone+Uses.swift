import Imaging

/// What pictures take from the colours of a cover.
extension Tone {
  /// The hue that chooses a theme; nil for a cover of greys.
  var themeHue: Double? {
    if vividness >= 0.12 { return accent.hue }
    if ground.chroma >= 0.025 { return ground.hue }
    return nil
  }

  /// The colour that stands for the whole cover: its accent if there is enough of that, and otherwise its ground.
  private var main: OKLab { vividness > 0.2 ? accent : ground }

  /// The main colour, a little stronger, and never of the middle lightness on which no text is legible.
  var spineColor: Color {
    let lightness: Double =
      switch main.lightness {
      case 0.54..<0.61: 0.54
      case 0.61..<0.68: 0.68
      default: max(0.24, min(0.95, main.lightness))
      }
    return OKLab(lightness: lightness, chroma: min(0.2, main.chroma * 1.2), hue: main.hue).color
  }

  /// The main colour, light enough to stand out as a small patch on a dark background.
  var patchColor: OKLab {
    let color = vividness > 0.08 ? accent : main
    return OKLab(lightness: max(0.62, min(0.9, color.lightness)), chroma: min(0.17, color.chroma * 1.4), hue: color.hue)
  }

  var isColorful: Bool { main.chroma > 0.035 }

  /// A key to sort by: below 0 for pale covers, 0 to 1 for red through violet, and above 1 for dark covers.
  var placeInSpectrum: Double {
    if isColorful {
      // The 5 degrees move crimson to the start, where it belongs with red.
      return (main.hue + 5).truncatingRemainder(dividingBy: 360) / 360
    }
    let isPale = main.lightness > 0.6
    if isPale { return -main.lightness }
    return 2 - main.lightness
  }
}
