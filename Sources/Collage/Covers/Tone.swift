import Imaging

/// The colours that a cover is known by.
struct Tone: Sendable {
  /// The mean of the strongest band of hues.
  let accent: OKLab
  /// The share of the cover that has those hues.
  let vividness: Double
  /// The commonest colour.
  let ground: OKLab

  init(of colors: [Color]) {
    let pixels = colors.map(OKLab.init)
    // Sums for each ten degrees of hue.
    var bins = [(chroma: Double, count: Int, weight: Double, sum: SIMD3<Double>)](
      repeating: (0, 0, 0, .zero), count: 36)
    for pixel in pixels where pixel.chroma > 0.04 {
      let (index, weight) = (Int(pixel.hue / 10) % 36, pixel.chroma * pixel.chroma)
      let bin = bins[index]
      bins[index] = (
        bin.chroma + pixel.chroma, bin.count + 1, bin.weight + weight, bin.sum + pixel.coordinates * weight
      )
    }
    let windows = (0..<36).map { start in (start..<start + 4).map { bins[$0 % 36] } }
    let window = windows.best { $0.reduce(0) { $0 + $1.chroma } } ?? []
    let weight = window.reduce(0) { $0 + $1.weight }
    accent = OKLab(coordinates: window.reduce(.zero) { $0 + $1.sum } / max(weight, 1e-9))
    vividness = Double(window.reduce(0) { $0 + $1.count }) / Double(max(1, pixels.count))
    ground = OKLab.commonest(of: pixels, radius: 0.07)
  }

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
