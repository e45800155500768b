extension Unicode.Scalar {
  /// Whether a terminal would obey it rather than show it.
  package var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F: true  // The C0 controls, delete, and the C1 controls.
    case 0x2028, 0x2029: true  // The line and paragraph separators.
    default: false
    }
  }

  /// Whether it sets the direction of text, and so can make a terminal show the rest of a line in another order.
  package var isBidiControl: Bool {
    switch value {
    case 0x61C, 0x200E, 0x200F, 0x202A...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}

extension [UInt8] {
  /// UTF-8 that is safe on a terminal: of the control characters, only line feeds and tabs are left.
  package var withoutControlCodes: [UInt8] {
    var text = String(decoding: self, as: UTF8.self).unicodeScalars
    text.removeAll { scalar in
      if scalar == "\n" || scalar == "\t" { return false }
      return scalar.isControl || scalar.isBidiControl
    }
    return Array(String(text).utf8)
  }
}
