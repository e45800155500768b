import Imaging

/// The colours of a generated cover. Text in `paper` is legible on `deep`, and the other way round.
struct Palette {
  /// The darkest.
  let deep: Color
  /// Of middle lightness.
  let strong: Color
  /// Pale.
  let soft: Color
  /// Nearly white.
  let paper: Color
  /// As saturated as a real cover. Neighbours in `all` differ in it, since a series steps through them.
  let bright: Color

  var night: Color { deep.mixed(with: .black, 0.62) }
  /// `bright`, made dark enough for gold and `paper` to be legible on it.
  var cloth: Color { shade(lightness: 0.38, chroma: 0.13) }

  /// A colour of `bright`'s hue, or of the hue that is `turn` degrees from it.
  func shade(lightness: Double, chroma: Double, turn: Double = 0) -> Color {
    let hue = OKLab(bright).hue
    // Dark yellow looks muddy, so it becomes rust, and every hue turns in the direction away from yellow.
    let yellows = 45.0...115
    let rust = 38.0
    let isMuddy = lightness < 0.6 && yellows.contains(hue)
    var shadeHue = isMuddy ? rust : hue
    if hue < yellows.upperBound {
      shadeHue -= turn
    } else {
      shadeHue += turn
    }
    return OKLab(lightness: lightness, chroma: chroma, hue: shadeHue).color
  }

  static let all: [Palette] = [
    Palette(0x1B2A49, 0xE2583E, 0xF2B880, 0xF7EFE0, 0x1F5FCB),
    Palette(0x17403A, 0xD9962F, 0x9DBFA5, 0xF4EEDC, 0x14B57F),
    Palette(0x5A1A2B, 0xD8604C, 0xEDB5A0, 0xF9EEE2, 0xC92C3A),
    Palette(0x123C52, 0x2A9396, 0xEBCB8B, 0xF3F0E4, 0x12B5CB),
    Palette(0x24232A, 0xD4422F, 0xDDBB7E, 0xF2EBDD, 0xFBC84A),
    Palette(0x38264F, 0xC9587A, 0xF0BD8E, 0xF8EFE8, 0x8F3A9E),
    Palette(0x2F4025, 0x7C9A4A, 0xE3CB7C, 0xF5F1DE, 0x8CC63F),
    Palette(0x1D3672, 0x4C82C3, 0xF3CD6B, 0xF4F2EA, 0x64A0FF),
    Palette(0x7A2E1B, 0xDB7F34, 0xF0CF8F, 0xFAF0DC, 0xF47A2C),
    Palette(0x263840, 0x5E8F9C, 0xE9B7A5, 0xF1EFE8, 0x0B7A85),
    Palette(0x8C1F28, 0xE0A030, 0xEFD3B0, 0xFAF2E3, 0xF582A8),
    Palette(0x0F4C4F, 0xEA7257, 0xA9D3C5, 0xF6F1E6, 0x2BD4B4),
    Palette(0x2B2D5C, 0x7A6FB8, 0xE8C2CA, 0xF5F0EE, 0x5B43BC),
    Palette(0x3D2B23, 0xB8683A, 0xB7C4A6, 0xF3EBDA, 0xF2A93B),
  ]

  private init(_ deep: UInt32, _ strong: UInt32, _ soft: UInt32, _ paper: UInt32, _ bright: UInt32) {
    self.deep = Color(deep)
    self.strong = Color(strong)
    self.soft = Color(soft)
    self.paper = Color(paper)
    self.bright = Color(bright)
  }
}
