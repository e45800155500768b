import Imaging

/// The dominant colour of a cover, or of several.
struct Tone: Sendable {
  /// The mean of the pixels in the strongest band of hues.
  let color: Color
  /// How much of the cover has that colour, and how vividly: 0 for a grey cover, 1 for a pure and plain one.
  let strength: Double
  let luma: Double

  init(of pixels: [Color]) {
    let bands = 24
    var members = [[Color]](repeating: [], count: bands)
    for pixel in pixels where pixel.chroma > 0.06 { members[Int(pixel.hue * Double(bands)) % bands].append(pixel) }
    let neighbourhoods = (0..<bands).map { members[($0 + bands - 1) % bands] + members[$0] + members[($0 + 1) % bands] }
    // Dark colours have little chroma, yet navy is still blue.
    func weight(_ colors: [Color]) -> Double { colors.reduce(0) { $0 + $1.chroma * (1.5 - $1.luma) } }
    let strongest = neighbourhoods.best(by: weight) ?? []
    color = Color(averaging: strongest)
    strength = weight(strongest) / Double(max(1, pixels.count))
    luma = Color(averaging: pixels).luma
  }

  var isColorful: Bool { strength > (luma > 0.65 ? 0.11 : 0.085) }

  /// Pale covers come first, then red through violet, then dark ones.
  var placeInSpectrum: Double {
    guard isColorful else { return luma > 0.5 ? -luma : 2 - luma }
    // Crimson belongs with red, at the start.
    return (color.hue + 0.05).truncatingRemainder(dividingBy: 1)
  }
}
