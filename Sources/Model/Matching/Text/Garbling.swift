import Books

extension String {
  /// "Misérables" for "MisÃ©rables", which is its UTF-8 read as Windows-1252, once or twice, and "&" for "&amp;".
  var withoutGarbling: String {
    if has("&"), includes("&amp;") { return replacing("&amp;", with: "&") }
    guard !isASCII, includes("Ã") || includes("â€") || includes("Å") else { return self }

    // In text that was misread twice, a byte that Windows-1252 lacks is often lost.
    let scalars = replacing("Ã?Â", with: "Ã").replacing("ã?â", with: "Ã").unicodeScalars
    let bytes = scalars.compactMap(Self.windows1252Byte)
    guard bytes.count == scalars.count, let repaired = String(validating: bytes, as: UTF8.self) else { return self }
    return repaired.withoutGarbling
  }

  private static func windows1252Byte(of scalar: Unicode.Scalar) -> UInt8? {
    UInt8(exactly: scalar.value) ?? windows1252Extras[scalar]
  }

  /// The characters in which Windows-1252 differs from Latin-1. A question mark stands for a byte that it lacks.
  private static let windows1252Extras: [Unicode.Scalar: UInt8] = Dictionary(
    zip("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ".unicodeScalars, 0x80...0x9F)
  ) { first, _ in first }
}
