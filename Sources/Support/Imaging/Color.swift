import CPango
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

  /// From `#RRGGBB` or `#RGB`, with or without the `#`.
  package init?(hex: String) {
    let digits = hex.hasPrefix("#") ? hex.dropFirst() : hex[...]
    let full = digits.count == 3 ? String(digits.flatMap { [$0, $0] }) : String(digits)
    guard full.count == 6, full.allSatisfy(\.isHexDigit), let pixel = UInt32(full, radix: 16) else { return nil }
    self.init(pixel)
  }

  /// From a name that CSS knows, such as "navy".
  package init?(name: String) {
    var parsed = PangoColor()
    guard name.allSatisfy(\.isLetter), pango_color_parse(&parsed, name) != 0 else { return nil }
    self.init(red: Double(parsed.red) / 65535, green: Double(parsed.green) / 65535, blue: Double(parsed.blue) / 65535)
  }

  /// `#RRGGBB`.
  package var hex: String { "#" + String(pixel, radix: 16, uppercase: true).dropFirst(2) }

  package var pixel: UInt32 {
    func byte(_ channel: Double) -> UInt32 { UInt32(max(0, min(1, channel)) * 255 + 0.5) }
    return 0xFF00_0000 | byte(red) << 16 | byte(green) << 8 | byte(blue)
  }

  /// How light it looks, from 0 to 1.
  package var luma: Double { 0.299 * red + 0.587 * green + 0.114 * blue }
  /// How far it is from grey, from 0 to 1.
  package var chroma: Double { max(red, green, blue) - min(red, green, blue) }

  /// The ratio of the Web Content Accessibility Guidelines, from 1 to 21. Text needs 4.5.
  package func contrast(with other: Color) -> Double {
    let lights = [self, other].map { ($0.linear * [0.2126, 0.7152, 0.0722]).sum() + 0.05 }
    return max(lights[0] / lights[1], lights[1] / lights[0])
  }

  /// The amounts of light that the channels stand for, once they are bytes.
  var linear: SIMD3<Double> {
    let (pixel, lights) = (Int(pixel), Self.lights)
    return SIMD3(lights[pixel >> 16 & 255], lights[pixel >> 8 & 255], lights[pixel & 255])
  }

  private static let lights: [Double] = (0...255).map { (byte: Int) -> Double in
    let channel = Double(byte) / 255
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4)
  }

  package func mixed(with other: Color, _ share: Double) -> Color {
    Color(
      red: red + (other.red - red) * share, green: green + (other.green - green) * share,
      blue: blue + (other.blue - blue) * share)
  }
}
