import Books

/// Hashes that are quick enough to take for every line of a dump. They only choose what is worth a proper comparison.
enum RoughKey {
  /// Of the first letter and the last word.
  static func ofName(_ name: String) -> Int {
    var folded = name.folded
    return folded.withUTF8 { bytes in
      let start = bytes.lastIndex(of: 32).map { $0 + 1 } ?? 0
      return bytes[start...].reduce(Int(bytes.first ?? 0), mix)
    }
  }

  /// Of the main title's words, without "the", "a", "an" and "and".
  static func ofTitle(_ title: String) -> Int {
    var title = title
    var folded = title.withUTF8 { bytes in
      let end = bytes.indices.dropFirst().first { index in
        switch Unicode.Scalar(bytes[index]) {
        case ":", ";", "(", "[": true
        default: bytes[index...].starts(with: " - ".utf8)
        }
      }
      return String(decoding: bytes[..<(end ?? bytes.count)], as: UTF8.self).folded
    }
    return folded.withUTF8 { bytes in
      var key = 0
      for word in bytes.split(separator: 32) where !isMinor(word) { key = word.reduce(key, mix) }
      return key
    }
  }

  private static func isMinor(_ word: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    word.count <= 3 && (word.elementsEqual("the".utf8) || "and".utf8.starts(with: word))
  }

  private static func mix(_ key: Int, _ byte: UInt8) -> Int { (key ^ Int(byte)) &* 0x100_0000_01B3 }
}
