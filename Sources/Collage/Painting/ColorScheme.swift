import Imaging

/// The colours of everything but the covers.
struct ColorScheme: Sendable {
  let top: Color
  let bottom: Color
  let ink: Color
  let star: Color
  let wood: Color

  /// `tones` is called only for the theme that needs the covers' colours.
  init(_ theme: CollageOptions.Theme, tones: () -> [Tone]) {
    switch theme {
    case .light:
      (top, bottom, ink) = (Color(0xF1EEE8), Color(0xF1EEE8), Color(0x26221E))
      (star, wood) = (Color(0xC7881B), Color(0xD9BC94))
    case .dark:
      (top, bottom, ink) = (Color(0x1D1E23), Color(0x1D1E23), Color(0xF3EEE4))
      (star, wood) = (Color(0xEDBB55), Color(0x5C4534))
    case .covers:
      let overall = Tone(of: tones().filter(\.isColorful).map(\.color))
      let (hue, saturation) = (overall.color.hue, min(0.68, overall.color.chroma * 2))
      // Darkened orange and yellow look muddy, so those hues are shifted towards red and darkened less.
      let isWarm = (0.02...0.2).contains(hue)
      let shaded = isWarm ? 0.02 + hue / 5 : hue
      top = Color(hue: shaded, saturation: saturation, brightness: isWarm ? 0.58 : 0.46)
      bottom = Color(hue: shaded + (isWarm ? -0.08 : 0.04), saturation: saturation, brightness: 0.24)
      ink = Color(hue: hue, saturation: saturation * 0.12, brightness: 0.98)
      (star, wood) = (Color(0xF2C566), Color(hue: shaded, saturation: saturation * 0.7, brightness: 0.6))
    }
  }

  var isDark: Bool { top.luma < 0.5 }
  var quietInk: Color { ink.mixed(with: top, 0.3) }
  var shadowOpacity: Double { isDark ? 0.6 : 0.3 }
}
