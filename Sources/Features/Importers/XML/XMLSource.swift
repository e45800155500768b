import Books

/// Feeds a `TextStream` to `XMLScanner`, with spaces in place of what libxml2 would refuse or misread.
///
/// That is the declaration, whose encoding may be wrong, and the control characters that XML forbids but that blurbs
/// pasted from word processors hold. Line breaks are kept, so line numbers stay true.
final class XMLSource {
  /// The longest character reference that is looked for, from its "&" to its ";".
  private static let maxReferenceLength: Int = 12

  private let text: TextStream
  private var buffer: [UInt8] = []
  /// The first byte of `buffer` that the scanner has not had.
  private var offset: Int = 0
  /// The end of the last chunk, which may be the first half of a reference.
  private var carriedOver: [UInt8] = []
  private var hasEnded: Bool = false

  init(_ text: TextStream) {
    self.text = text

    // A text stream is UTF-8, whatever the declaration says.
    let markupStart = text.head.withUnsafeBufferPointer(XMLElement.markupStart) ?? 0
    for index in 0..<markupStart where text.head[index] != UInt8(ascii: "\n") {
      text.head[index] = UInt8(ascii: " ")
    }
  }

  /// Writes the next bytes to `target` and returns their number, or 0 at the end.
  func fill(_ target: UnsafeMutableRawBufferPointer) throws -> Int {
    while offset == buffer.count, !hasEnded {
      try readChunk()
    }

    let piece = buffer[offset...].prefix(target.count)
    for (index, byte) in piece.enumerated() {
      let isControl = byte < UInt8(ascii: " ") && byte != UInt8(ascii: "\n")
      target[index] = isControl ? UInt8(ascii: " ") : byte
    }
    offset += piece.count
    return piece.count
  }

  private func readChunk() throws {
    buffer = carriedOver
    offset = 0
    hasEnded = try !text.read(into: &buffer)

    // A reference that the chunk cuts in two waits for its other half.
    carriedOver = []
    if !hasEnded, let ampersand = buffer.suffix(Self.maxReferenceLength).lastIndex(of: UInt8(ascii: "&")) {
      carriedOver = Array(buffer[ampersand...])
      buffer.removeLast(carriedOver.count)
    }
    Self.blankForbiddenReferences(in: &buffer)
  }

  /// XML forbids a control character even as a reference such as "&#11;", so these become spaces too.
  private static func blankForbiddenReferences(in bytes: inout [UInt8]) {
    var index = 0
    while let start = bytes[index...].firstIndex(of: UInt8(ascii: "&")) {
      index = start + 1
      guard bytes[index...].first == UInt8(ascii: "#") else { continue }
      guard let end = bytes[start...].prefix(maxReferenceLength).firstIndex(of: UInt8(ascii: ";")) else { continue }
      guard let code = code(of: bytes[(index + 1)..<end]), isForbidden(code) else { continue }

      bytes.replaceSubrange(start...end, with: repeatElement(UInt8(ascii: " "), count: end - start + 1))
    }
  }

  /// The number between "&#" and ";", such as "11" or "xB".
  private static func code(of number: ArraySlice<UInt8>) -> UInt32? {
    if number.first == UInt8(ascii: "x") || number.first == UInt8(ascii: "X") {
      return UInt32(String(decoding: number.dropFirst(), as: UTF8.self), radix: 16)
    }
    return UInt32(String(decoding: number, as: UTF8.self))
  }

  private static func isForbidden(_ code: UInt32) -> Bool {
    guard let scalar = Unicode.Scalar(code) else { return true }

    switch scalar {
    case "\t", "\n", "\r": return false
    case "\u{FFFE}", "\u{FFFF}": return true
    default: return scalar < " "
    }
  }
}
