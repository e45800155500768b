import Glibc

/// An opaque sRGB colour, with channels from 0 to 1.
package struct Color: Hashable, Sendable {
  package var red: Double
  package var green: Double
  package var blue: Double

  package static let black: Color = Color(0x000000)
  package static let white: Color = Color(0xFFFFFF)

  package init(red: Double, green: Double, blue: Double) { (self.red, self.green, self.blue) = (red, green, blue) }

  /// From `0xRRGGBB`; the top byte is ignored.
  package init(_ pixel: UInt32) {
    self.init(
      red: Double(pixel >> 16 & 255) / 255, green: Double(pixel >> 8 & 255) / 255, blue: Double(pixel & 255) / 255)
  }

  /// `hue` is in turns, from red at 0 through green at 1/3.
  package init(hue: Double, saturation: Double, brightness: Double) {
    func channel(_ offset: Double) -> Double {
      let sector = (offset + (hue - floor(hue)) * 6).truncatingRemainder(dividingBy: 6)
      return brightness * (1 - saturation * max(0, min(sector, 4 - sector, 1)))
    }
    self.init(red: channel(5), green: channel(3), blue: channel(1))
  }

  /// The mean of some colours; black for none.
  package init(averaging colors: [Color]) {
    let sum = colors.reduce(SIMD3<Double>.zero) { $0 + SIMD3($1.red, $1.green, $1.blue) } / Double(max(1, colors.count))
    self.init(red: sum.x, green: sum.y, blue: sum.z)
  }

  package var pixel: UInt32 {
    func byte(_ channel: Double) -> UInt32 { UInt32(max(0, min(1, channel)) * 255 + 0.5) }
    return 0xFF00_0000 | byte(red) << 16 | byte(green) << 8 | byte(blue)
  }

  /// How light it looks, from 0 to 1.
  package var luma: Double { 0.299 * red + 0.587 * green + 0.114 * blue }
  /// How far it is from grey, from 0 to 1.
  package var chroma: Double { max(red, green, blue) - min(red, green, blue) }

  package var hue: Double {
    let turns = atan2(3.0.squareRoot() * (green - blue), 2 * red - green - blue) / (2 * .pi)
    return turns < 0 ? turns + 1 : turns
  }

  package func mixed(with other: Color, _ share: Double) -> Color {
    Color(
      red: red + (other.red - red) * share, green: green + (other.green - green) * share,
      blue: blue + (other.blue - blue) * share)
  }
}
