import CPango
import Glibc

/// An opaque sRGB colour, with channels from 0 to 1.
package struct Color: Encodable, Hashable, Sendable {
  package var red: Double
  package var green: Double
  package var blue: Double

  package static let black: Color = Color(0x000000)
  package static let white: Color = Color(0xFFFFFF)

  package init(red: Double, green: Double, blue: Double) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  /// From `0xRRGGBB`; the top byte is ignored.
  package init(_ pixel: UInt32) {
    red = Double(Pixel.red(of: pixel)) / 255
    green = Double(Pixel.green(of: pixel)) / 255
    blue = Double(Pixel.blue(of: pixel)) / 255
  }

  /// From `#RRGGBB` or `#RGB`, with or without the `#`.
  package init?(hex: String) {
    var digits = hex
    if digits.hasPrefix("#") {
      digits.removeFirst()
    }
    if digits.count == 3 {
      digits = String(digits.flatMap { [$0, $0] })
    }
    guard digits.count == 6, digits.allSatisfy(\.isHexDigit), let pixel = UInt32(digits, radix: 16) else { return nil }
    self.init(pixel)
  }

  /// From a name that CSS knows, such as "navy".
  package init?(name: String) {
    var parsed = PangoColor()
    guard name.allSatisfy(\.isLetter), pango_color_parse(&parsed, name) != 0 else { return nil }

    let full = Double(UInt16.max)
    self.init(red: Double(parsed.red) / full, green: Double(parsed.green) / full, blue: Double(parsed.blue) / full)
  }

  /// `#RRGGBB`.
  package var hex: String { "#" + String(pixel, radix: 16, uppercase: true).dropFirst(2) }

  /// The colour as `0xFFRRGGBB`, with each channel clamped and rounded to a byte.
  package var pixel: UInt32 {
    func byte(_ channel: Double) -> UInt32 { UInt32(max(0, min(1, channel)) * 255 + 0.5) }
    return Pixel.opaque(red: byte(red), green: byte(green), blue: byte(blue))
  }

  /// How light it looks, from 0 to 1.
  package var luma: Double { 0.299 * red + 0.587 * green + 0.114 * blue }
  /// How far it is from grey, from 0 to 1.
  package var chroma: Double { max(red, green, blue) - min(red, green, blue) }

  /// The ratio of the Web Content Accessibility Guidelines, from 1 to 21. Text needs 4.5.
  package func contrast(with other: Color) -> Double {
    let flare = 0.05
    let ownLight = relativeLuminance + flare
    let otherLight = other.relativeLuminance + flare
    return max(ownLight / otherLight, otherLight / ownLight)
  }

  /// The amount of light as those guidelines weigh it, from 0 to 1.
  private var relativeLuminance: Double { (linear * [0.2126, 0.7152, 0.0722]).sum() }

  /// The amounts of light that the channels stand for, once they are rounded to bytes.
  var linear: SIMD3<Double> {
    let pixel = pixel
    let lights = Self.lightOfByte
    return SIMD3(
      lights[Int(Pixel.red(of: pixel))],
      lights[Int(Pixel.green(of: pixel))],
      lights[Int(Pixel.blue(of: pixel))])
  }

  /// sRGB's transfer curve, for each value of a channel's byte.
  private static let lightOfByte: [Double] = (0...255).map { (byte: Int) -> Double in
    let channel = Double(byte) / 255
    if channel <= 0.04045 { return channel / 12.92 }
    return pow((channel + 0.055) / 1.055, 2.4)
  }

  /// The channel that stands for an amount of light, which is the inverse of that curve.
  static func channel(forLight light: Double) -> Double {
    if light <= 0.0031308 { return 12.92 * light }
    return 1.055 * pow(light, 1 / 2.4) - 0.055
  }

  /// A colour between this one, at a `share` of 0, and `other`, at 1.
  package func mixed(with other: Color, _ share: Double) -> Color {
    Color(
      red: red + (other.red - red) * share,
      green: green + (other.green - green) * share,
      blue: blue + (other.blue - blue) * share)
  }
}
