/// A flaw in a picture that was painted all the same.
package enum CollageWarning: Hashable, Sendable, CustomStringConvertible {
  case unusableCover(title: String, reason: String)
  case missingFont(package: String)

  package var description: String {
    switch self {
    case .unusableCover(let title, let reason): "\"\(title)\" gets a generated cover: \(reason)"
    case .missingFont(let name): "no installed font can draw some characters; install the package \(name)"
    }
  }

  var isAboutCover: Bool {
    switch self {
    case .unusableCover: true
    case .missingFont: false
    }
  }

  /// One warning for each font package that the characters need.
  static func about(missing glyphs: Set<Unicode.Scalar>) -> [CollageWarning] {
    let packages = Set(glyphs.map(fontPackage))
    return packages.sorted().map(missingFont)
  }

  private static func fontPackage(for scalar: Unicode.Scalar) -> String {
    if scalar.isCJK { return "fonts-noto-cjk" }
    // Unicode also counts digits, # and © as emoji, but they lie below the block of symbols.
    let firstSymbol: UInt32 = 0x2600
    if scalar.value >= firstSymbol, scalar.properties.isEmoji { return "fonts-noto-color-emoji" }
    return "fonts-noto-core"
  }
}

extension Unicode.Scalar {
  /// Whether it is Chinese, Japanese or Korean.
  var isCJK: Bool {
    switch value {
    case 0x1100...0x11FF, 0x2E80...0x9FFF, 0xAC00...0xD7FF, 0xF900...0xFAFF, 0xFF00...0xFFEF, 0x20000...0x3FFFF: true
    default: false
    }
  }
}
