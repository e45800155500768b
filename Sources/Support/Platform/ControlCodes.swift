extension Unicode.Scalar {
  /// Whether a terminal would obey it rather than show it.
  package var isControl: Bool { value < 0x20 || (0x7F...0x9F).contains(value) || value == 0x2028 || value == 0x2029 }

  /// These can make a terminal show the rest of a line in another order.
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
    text.removeAll { ($0.isControl || $0.isBidiControl) && $0 != "\n" && $0 != "\t" }
    return Array(String(text).utf8)
  }
}
