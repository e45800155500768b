import Books

/// A folded word, reduced to numbers so that a synopsis can be searched without making a string of each word.
struct ScannedWord {
  let hash: UInt64
  /// The hash without a final "s"; equal to `hash` where there is none.
  let singular: UInt64

  /// Replaces `words` with those of `text`, divided as `String.folded` divides them. The array's storage is reused.
  static func scan(_ text: String, into words: inout [ScannedWord]) {
    words.removeAll(keepingCapacity: true)
    text.withBytes { scan($0, into: &words) }
  }

  private static func scan(_ bytes: UnsafeBufferPointer<UInt8>, into words: inout [ScannedWord]) {
    var word = Builder()
    var index = 0
    while index < bytes.count {
      let start = index
      index += 1
      if bytes[start] < 0x80 {
        word.add(bytes[start], to: &words)
      } else if bytes[start] == 0xE2, start + 2 < bytes.count, bytes[start + 1] == 0x80 {
        // Dashes and curly quotes are in nearly every synopsis, and folding is slow.
        word.add(UInt8(ascii: bytes[start + 2] == 0x99 ? "'" : " "), to: &words)
        index += 2
      } else {
        while index < bytes.count, bytes[index] >= 0x80 { index += 1 }
        // The letters around the run keep the spaces that its punctuation turns into.
        let folded = "x\(String(decoding: bytes[start..<index], as: UTF8.self))x".folded
        for byte in folded.utf8.dropFirst().dropLast() { word.add(byte, to: &words) }
      }
    }
    word.add(UInt8(ascii: " "), to: &words)
  }

  private struct Builder {
    private var hash = FastHash.seed
    private var singular = FastHash.seed
    private var length = 0

    @inline(__always)
    mutating func add(_ byte: UInt8, to words: inout [ScannedWord]) {
      if byte.isLetter || byte.isDigit || byte >= 0x80 {
        let lower = byte.isLetter ? byte | 0x20 : byte
        let next = FastHash.adding(lower, to: hash)
        singular = lower == UInt8(ascii: "s") && length > 2 ? hash : next
        hash = next
        length += 1
      } else if length > 0, byte != UInt8(ascii: "'") {
        words.append(ScannedWord(hash: hash, singular: singular))
        self = Builder()
      }
    }
  }
}
