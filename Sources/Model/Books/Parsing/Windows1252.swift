extension String {
  /// "Misérables" for "MisÃ©rables", which is its UTF-8 read as Windows-1252. Nil for text that is no such thing.
  package var rereadAsUTF8: String? {
    guard !isASCII else { return nil }
    let bytes = unicodeScalars.compactMap(\.windows1252Byte)
    guard bytes.count == unicodeScalars.count else { return nil }
    return String(validating: bytes, as: UTF8.self)
  }
}

extension Unicode.Scalar {
  /// Nil for a character that Windows-1252 lacks.
  package var windows1252Byte: UInt8? {
    // LibreOffice gives a character of private use for each of the five bytes that have none.
    if (0xF180...0xF19F).contains(value) { return UInt8(truncatingIfNeeded: value) }
    return UInt8(exactly: value) ?? Self.windows1252Extras[self]
  }

  /// The characters in which Windows-1252 differs from Latin-1. A question mark stands for a byte that it lacks.
  private static let windows1252Extras: [Unicode.Scalar: UInt8] = Dictionary(
    zip("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ".unicodeScalars, 0x80...0x9F)
  ) { first, _ in first }
}
