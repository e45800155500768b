import Platform

/// The colours that a cover is known by.
package struct Tone: Sendable {
  /// The mean of the strongest band of hues.
  package let accent: OKLab
  /// The share of the cover that has those hues.
  package let vividness: Double
  /// The commonest colour.
  package let ground: OKLab

  package init(of colors: [Color]) {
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
}
