/// Arithmetic on pixels that are packed as `0xAARRGGBB`. Each channel runs from 0 to 255.
enum Pixel {
  /// Opaque black. Joining it to any pixel with `|` makes that pixel opaque.
  static var fullAlpha: UInt32 { 0xFF00_0000 }

  @inline(__always)
  static func opaque(red: UInt32, green: UInt32, blue: UInt32) -> UInt32 {
    fullAlpha | red << 16 | green << 8 | blue
  }

  static func alpha(of pixel: UInt32) -> UInt32 { pixel >> 24 }
  static func red(of pixel: UInt32) -> UInt32 { (pixel >> 16) & 255 }
  static func green(of pixel: UInt32) -> UInt32 { (pixel >> 8) & 255 }
  static func blue(of pixel: UInt32) -> UInt32 { pixel & 255 }

  /// An opaque pixel that has `share` 256ths of `other`, and the rest of `one`.
  @inline(__always)
  static func mixed(_ one: UInt32, with other: UInt32, share: UInt32) -> UInt32 {
    /// `half` is 128 in the place of each channel of `mask`, and rounds the result to the nearest.
    func mixChannels(mask: UInt32, half: UInt32) -> UInt32 {
      let sum = (one & mask) &* (256 &- share) &+ (other & mask) &* share
      return ((sum &+ half) >> 8) & mask
    }

    // Red and blue are far enough apart to be multiplied together.
    let redAndBlue = mixChannels(mask: 0xFF00FF, half: 0x800080)
    let green = mixChannels(mask: 0x00FF00, half: 0x008000)
    return fullAlpha | redAndBlue | green
  }

  /// The opaque pixel that results from laying a partly transparent one on white.
  static func onWhite(_ pixel: UInt32) -> UInt32 {
    func blended(_ channel: UInt32) -> UInt32 { 255 &- multiply(255 &- channel, alpha(of: pixel)) }

    return opaque(red: blended(red(of: pixel)), green: blended(green(of: pixel)), blue: blended(blue(of: pixel)))
  }

  /// Converts `0xKKYYMMCC`, in which 255 means no ink, without a colour profile.
  static func fromInvertedCMYK(_ inks: UInt32) -> UInt32 {
    let cyan = inks & 255
    let magenta = (inks >> 8) & 255
    let yellow = (inks >> 16) & 255
    let black = inks >> 24
    return opaque(red: multiply(cyan, black), green: multiply(magenta, black), blue: multiply(yellow, black))
  }

  /// Multiplies two channels as fractions of 255, and rounds to the nearest.
  private static func multiply(_ one: UInt32, _ other: UInt32) -> UInt32 {
    (one &* other &+ 127) / 255
  }
}
