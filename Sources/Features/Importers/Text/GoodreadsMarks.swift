import Books

/// Goodreads' own markup within a review.
enum GoodreadsMarks {
  private static let linkKinds: Set<String> = wordSet("b book bc bookcover a author ai authorimage")

  /// "[b:Emma|6969|…]" becomes its words. The API and the feeds spell a spoiler "(view spoiler)[… (hide spoiler)]".
  static func read(_ text: String) -> String {
    guard text.has("[") else { return text }
    let linked = text.withBytes(withoutLinks)
    guard linked.includes("(view spoiler)[") else { return linked }
    return linked.replacing("(view spoiler)[", with: "<spoiler>").replacing(" (hide spoiler)]", with: "</spoiler>")
      .replacing("(hide spoiler)]", with: "</spoiler>")
  }

  private static func withoutLinks(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    var (output, index) = ([UInt8](), 0)
    while index < bytes.count {
      let link = bytes[index] == UInt8(ascii: "[") ? link(in: bytes[(index + 1)...].prefix(2000)) : nil
      output += link?.words ?? bytes[index...index]
      index = link?.end ?? index + 1
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// The words are all that comes before the first bar. They may have brackets of their own.
  private static func link(in bytes: Slice<UnsafeBufferPointer<UInt8>>) -> (
    words: Slice<UnsafeBufferPointer<UInt8>>, end: Int
  )? {
    let kind = bytes.prefix(12).prefix(while: \.isLetter)
    guard bytes[kind.endIndex...].first == UInt8(ascii: ":"), linkKinds.contains(String(utf8: kind)) else {
      return nil
    }
    var depth = 1
    let end = bytes.firstIndex { byte in
      depth += byte == UInt8(ascii: "[") ? 1 : byte == UInt8(ascii: "]") ? -1 : 0
      return depth == 0
    }
    guard let end else { return nil }
    let inner = bytes[(kind.endIndex + 1)..<end]
    let words = inner.prefix { $0 != UInt8(ascii: "|") }
    // "[a: one, b: two]" is the reader's own.
    return words.count < inner.count || kind.count > 2 ? (words.stripped, end + 1) : nil
  }
}
