import Books

/// A folded word, reduced to numbers so that a synopsis can be searched without making a string of each word.
///
/// "Dragons" and "dragons" have one `hash`, and their `singular` is the `hash` of "dragon".
struct ScannedWord {
  let hash: UInt64
  /// The hash of the word without a plural s. It equals `hash` if there is none.
  let singular: UInt64

  /// Replaces `words` with those of `text`, divided as `String.folded` divides them. The array's storage is reused.
  static func scan(_ text: String, into words: inout [ScannedWord]) {
    words.removeAll(keepingCapacity: true)
    text.withBytes { scan($0, into: &words) }
  }

  private static var firstNonASCII: UInt8 { 0x80 }
  /// The UTF-8 of U+2000 to U+203F, which are spaces, dashes, curly quotes and the like, starts with these two bytes.
  private static var punctuationFirstByte: UInt8 { 0xE2 }
  private static var punctuationSecondByte: UInt8 { 0x80 }
  /// The third byte of the curly apostrophe, U+2019.
  private static var apostropheThirdByte: UInt8 { 0x99 }

  private static func scan(_ bytes: UnsafeBufferPointer<UInt8>, into words: inout [ScannedWord]) {
    var word = Builder()
    var index = 0
    while index < bytes.count {
      if bytes[index] < firstNonASCII {
        word.add(bytes[index], to: &words)
        index += 1
      } else if isPunctuation(at: index, in: bytes) {
        // Dashes and curly quotes are in nearly every synopsis, and folding is slow.
        let isApostrophe = bytes[index + 2] == apostropheThirdByte
        let replacement = isApostrophe ? UInt8(ascii: "'") : UInt8(ascii: " ")
        word.add(replacement, to: &words)
        index += 3
      } else {
        let start = index
        while index < bytes.count, bytes[index] >= firstNonASCII {
          index += 1
        }
        // Folding turns punctuation into spaces, and trims them. A letter on each side keeps those spaces.
        let nonASCII = String(decoding: bytes[start..<index], as: UTF8.self)
        let folded = "x\(nonASCII)x".folded
        for byte in folded.utf8.dropFirst().dropLast() {
          word.add(byte, to: &words)
        }
      }
    }
    // A space ends the last word.
    word.add(UInt8(ascii: " "), to: &words)
  }

  @inline(__always)
  private static func isPunctuation(at index: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    bytes[index] == punctuationFirstByte && index + 2 < bytes.count && bytes[index + 1] == punctuationSecondByte
  }

  /// Hashes the word that is being read, byte by byte.
  private struct Builder {
    private var hash: UInt64 = FastHash.seed
    private var singular: UInt64 = FastHash.seed
    private var length: Int = 0

    /// An s after fewer bytes than these, as in "gas", is no plural.
    private static var shortestSingular: Int { 3 }

    /// Adds a byte to the word, or ends the word and appends it to `words`. An apostrophe does neither.
    @inline(__always)
    mutating func add(_ byte: UInt8, to words: inout [ScannedWord]) {
      if byte.isLetter || byte.isDigit || byte >= ScannedWord.firstNonASCII {
        let lowercase = byte.isLetter ? byte.withLowercaseBit : byte
        let extended = FastHash.adding(lowercase, to: hash)
        let mayBePlural = lowercase == UInt8(ascii: "s") && length >= Self.shortestSingular
        singular = mayBePlural ? hash : extended
        hash = extended
        length += 1
      } else if length > 0, byte != UInt8(ascii: "'") {
        words.append(ScannedWord(hash: hash, singular: singular))
        self = Builder()
      }
    }
  }
}
