import Imaging

/// The colours of everything but the books.
///
/// A theme has six backgrounds. A layout asks for one and gets a `Surface`, whose colours are legible on it:
/// `theme[.deep].ink` is the colour of text on the `deep` background.
package struct Theme: Hashable, Sendable {
  /// In a coloured theme, `night`, `deep` and `mid` are ever lighter shades of one dark hue, and `soft` is a pale one.
  /// `pop` is a bright colour that contrasts with them.
  enum Background: CaseIterable {
    case night, deep, mid, pop, soft, paper
  }

  static let paper: Color = Color(0xF8F3E8)
  static let gold: Color = Color(0xF7C747)

  package static let light: Theme = Theme("light", [0xE9E4DA, 0xF1EEE8, 0xE2D8C5, 0xF2C879, 0xEAE3D6, 0xFBF9F4])
  package static let dark: Theme = Theme("dark", [0x121316, 0x1D1E23, 0x363841, 0xEDBB55, 0x1D1E23, 0x24252B])
  private static let midnight: Theme = Theme(
    "midnight", [0x0A1328, 0x132246, 0x2B4C9F, 0xFED16B, 0xC6D8FE], hues: [80, 265])

  package static let all: [Theme] = [
    light, dark,
    Theme("oxblood", [0x250A0B, 0x401315, 0x902731, 0xFEB674, 0xFDC8C7], hues: [22]),
    Theme("plum", [0x1E0C1F, 0x341636, 0x77307C, 0xFFB486, 0xECCBEE], hues: [52, 325]),
    midnight,
    Theme("ocean", [0x001625, 0x00273D, 0x045981, 0xE9DB6F, 0xB3DEFB], hues: [105, 238]),
    Theme("forest", [0x001A0C, 0x002D18, 0x005936, 0xFFAACB, 0xB7E4C9], hues: [150]),
    Theme("lagoon", [0x001919, 0x002B2B, 0x065656, 0xFFB0A9, 0xA9E4E4], hues: [195]),
    Theme("violet", [0x140F26, 0x251C43, 0x563E98, 0x6EF3CE, 0xD8D1FD], hues: [292]),
    Theme("berry", [0x230A14, 0x3D1324, 0x8B2752, 0xF6D56B, 0xFAC8D7], hues: [358]),
  ]

  /// The ratio of contrast that WCAG asks of text.
  private static let leastContrast: Double = 4.5
  /// How many covers are looked at in search of one with a colour.
  private static let mostCoversTried: Int = 40

  package let name: String
  private var backgrounds: [Background: Color]
  /// The hues of the covers that choose this theme; none for `light` and `dark`. Orange and yellow turn muddy when
  /// darkened, so those covers choose the theme whose `pop` is nearest.
  private let hues: [Double]
  /// Colours for text: one for dark backgrounds, one for light ones, and one for `pop`.
  private let inks: [Color]
  /// Colours for highlighted text: one for dark backgrounds, and one for light ones.
  private let accents: [Color]

  /// `pixels` come in the order of `Background`, and may leave out `paper`.
  private init(_ name: String, _ pixels: [UInt32], hues: [Double] = []) {
    self.name = name
    self.hues = hues
    let colors = pixels.map(Color.init)
    backgrounds = Dictionary(uniqueKeysWithValues: zip(Background.allCases, colors))

    if hues.isEmpty {
      inks = [Color(0xF3EEE4), Color(0x26221E), Color(0x26221E)]
      accents = [Color(0xEDBB55), Color(0x7A4A12)]
    } else {
      let night = colors[0]
      let deep = colors[1]
      let mid = colors[2]
      let pop = colors[3]
      inks = [Self.paper, deep, night]
      accents = [pop, mid]
    }
  }

  /// The theme that suits the first cover that is not grey. `books` come best first. One cover decides, since the mean
  /// of many is nearly always the same rusty brown.
  init(matching books: [CollageBook], covers: CoverCache) {
    for book in books.prefix(Self.mostCoversTried) {
      if let hue = covers.tone(of: book).themeHue {
        self = Self.all.best { $0.closeness(to: hue) } ?? Self.midnight
        return
      }
    }
    self = Self.midnight
  }

  /// From 0 for the opposite hue to 180 for the same one, and -1 for a theme that no cover chooses.
  private func closeness(to hue: Double) -> Double {
    hues.map { abs(abs($0 - hue) - 180) }.max() ?? -1
  }

  /// Whether its backgrounds are colours, and so get a glow. Those of `light`, `dark` and `--background` stay flat.
  var glows: Bool { !hues.isEmpty && backgrounds[.night] != backgrounds[.deep] }

  /// The background for a picture of a few books, of which much shows.
  var boldBackground: Background { glows ? .pop : .mid }

  /// A copy with one colour for every background but `pop`.
  func withBackground(_ color: Color) -> Theme {
    var theme = self
    for background in Background.allCases where background != .pop {
      theme.backgrounds[background] = color
    }
    return theme
  }

  subscript(background: Background) -> Surface {
    surface(backgrounds[background, default: Self.paper], isPop: background == .pop)
  }

  /// The theme's colours that are legible on a background of any colour, or else white or black.
  func surface(_ background: Color, isPop: Bool = false) -> Surface {
    func firstLegible(of choices: [Color]) -> Color? {
      choices.first { $0.contrast(with: background) >= Self.leastContrast }
    }

    let inkChoices: [Color] = isPop ? inks.reversed() : inks
    let ink = firstLegible(of: inkChoices + [.white]) ?? .black
    var accent = ink
    if !isPop, let legibleAccent = firstLegible(of: accents) {
      accent = legibleAccent
    }
    let quiet = firstLegible(of: [ink.mixed(with: background, 0.22)]) ?? ink
    let star = firstLegible(of: [Self.gold]) ?? accent
    return Surface(background: background, ink: ink, accent: accent, quiet: quiet, star: star)
  }
}

/// A background, and the colours to write on it.
struct Surface {
  let background: Color
  /// For ordinary text.
  let ink: Color
  /// For labels and numbers that should stand out.
  let accent: Color
  /// For less important text, such as an author's name.
  let quiet: Color
  let star: Color

  var isDark: Bool { ink.luma > background.luma }
}
