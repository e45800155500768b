import Imaging

/// The colours of everything but the books.
package struct Theme: Hashable, Sendable {
  enum Ground: CaseIterable { case night, deep, mid, pop, soft, paper }

  package let name: String
  /// In the order of `Ground`.
  private var colors: [Color]
  /// The hues of the covers that choose it. Orange and yellow turn to mud when darkened, so they choose by `pop`.
  private let leadHues: [Double]

  static let paper: Color = Color(0xF8F3E8)
  static let gold: Color = Color(0xF7C747)

  package static let light: Theme = Theme("light", [0xE9E4DA, 0xF1EEE8, 0xE2D8C5, 0xF2C879, 0xEAE3D6, 0xFBF9F4])
  package static let dark: Theme = Theme("dark", [0x121316, 0x1D1E23, 0x363841, 0xEDBB55, 0x1D1E23, 0x24252B])
  private static let midnight: Theme = Theme(
    "midnight", [0x0A1328, 0x132246, 0x2B4C9F, 0xFED16B, 0xC6D8FE], [80, 265])

  package static let all: [Theme] = [
    light, dark,
    Theme("oxblood", [0x250A0B, 0x401315, 0x902731, 0xFEB674, 0xFDC8C7], [22]),
    Theme("plum", [0x1E0C1F, 0x341636, 0x77307C, 0xFFB486, 0xECCBEE], [52, 325]),
    midnight,
    Theme("ocean", [0x001625, 0x00273D, 0x045981, 0xE9DB6F, 0xB3DEFB], [105, 238]),
    Theme("forest", [0x001A0C, 0x002D18, 0x005936, 0xFFAACB, 0xB7E4C9], [150]),
    Theme("lagoon", [0x001919, 0x002B2B, 0x065656, 0xFFB0A9, 0xA9E4E4], [195]),
    Theme("violet", [0x140F26, 0x251C43, 0x563E98, 0x6EF3CE, 0xD8D1FD], [292]),
    Theme("berry", [0x230A14, 0x3D1324, 0x8B2752, 0xF6D56B, 0xFAC8D7], [358]),
  ]

  private init(_ name: String, _ pixels: [UInt32], _ leadHues: [Double] = []) {
    (self.name, self.leadHues) = (name, leadHues)
    colors = (pixels.map(Color.init) + [Self.paper]).prefix(Ground.allCases.count).map { $0 }
    inks = leadHues.isEmpty ? [Color(0xF3EEE4), Color(0x26221E), Color(0x26221E)] : [Self.paper, colors[1], colors[0]]
    accents = leadHues.isEmpty ? [Color(0xEDBB55), Color(0x7A4A12)] : [colors[3], colors[2]]
  }

  /// One cover decides, since the mean of many is nearly always the same rust. `tones` come best book first.
  init(ledBy tones: some Sequence<Tone>) {
    guard let hue = tones.lazy.compactMap(\.leadHue).first(where: { _ in true }) else {
      self = Self.midnight
      return
    }
    func nearness(_ theme: Theme) -> Double { theme.leadHues.map { abs(abs($0 - hue) - 180) }.max() ?? -1 }
    self = Self.all.best(by: nearness) ?? Self.midnight
  }

  /// For dark grounds, for light ones, and for `pop`.
  private let inks: [Color]
  private let accents: [Color]

  /// Whether its grounds are colours, and so get a glow. Those of `light`, `dark` and `--background` stay flat.
  var glows: Bool { !leadHues.isEmpty && colors[0] != colors[1] }

  /// With one colour for every ground but `pop`.
  func on(_ background: Color) -> Theme {
    var theme = self
    theme.colors = Ground.allCases.map { $0 == .pop ? self[.pop].ground : background }
    return theme
  }

  subscript(ground: Ground) -> Surface {
    surface(colors[Ground.allCases.firstIndex(of: ground) ?? 0], isPop: ground == .pop)
  }

  /// The inks that read on any colour.
  func surface(_ ground: Color, isPop: Bool = false) -> Surface {
    func first(_ choices: [Color]) -> Color? { choices.first { $0.contrast(with: ground) >= 4.5 } }
    let ink = first(isPop ? inks.reversed() : inks) ?? first([.white]) ?? .black
    let accent = isPop ? ink : first(accents) ?? ink
    let quiet = first([ink.mixed(with: ground, 0.22)]) ?? ink
    return Surface(ground: ground, ink: ink, accent: accent, quiet: quiet, star: first([Self.gold]) ?? accent)
  }
}

/// A ground, and the colours to write on it.
struct Surface {
  let ground: Color
  let ink: Color
  let accent: Color
  let quiet: Color
  let star: Color

  var isDark: Bool { ink.luma > ground.luma }
}
