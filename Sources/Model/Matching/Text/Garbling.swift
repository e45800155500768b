import Books

extension String {
  /// "Misérables" for "MisÃ©rables", which is its UTF-8 read as Windows-1252, once or twice, and "&" for "&amp;".
  var withoutGarbling: String {
    if has("&"), includes("&amp;") { return replacing("&amp;", with: "&") }
    guard !isASCII, includes("Ã") || includes("â€") || includes("Å") else { return self }
    // The second time round, a byte that Windows-1252 lacks is often lost.
    let scalars = replacing("Ã?Â", with: "Ã").replacing("ã?â", with: "Ã").unicodeScalars
    let bytes = scalars.compactMap { UInt8(exactly: $0.value) ?? Self.upperBytes[$0] }
    guard bytes.count == scalars.count, let mended = String(validating: bytes, as: UTF8.self) else { return self }
    return mended.withoutGarbling
  }

  private static let upperBytes: [Unicode.Scalar: UInt8] = Dictionary(
    zip("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ".unicodeScalars, 0x80...0x9F)
  ) { first, _ in first }
}
