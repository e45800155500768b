import Books

/// Goodreads' own markup within a review.
///
/// A link such as "[b:Emma|6969|…]" becomes its words, "Emma". The API and the feeds write a spoiler as
/// "(view spoiler)[… (hide spoiler)]", which becomes the spoiler tags that `Review` reads.
enum GoodreadsMarks {
  /// A link to a book or an author that was found in the text.
  private struct Link {
    let words: Slice<UnsafeBufferPointer<UInt8>>
    /// The index just after the closing bracket.
    let end: Int
  }

  private static let linkKinds: Set<String> = wordSet("b book bc bookcover a author ai authorimage")
  private static let maxKindLength: Int = 12
  private static let maxLinkLength: Int = 2000

  static func read(_ text: String) -> String {
    guard text.has("[") else { return text }

    let unlinked = text.withBytes(withoutLinks)
    guard unlinked.includes("(view spoiler)[") else { return unlinked }

    return
      unlinked
      .replacing("(view spoiler)[", with: "<spoiler>")
      .replacing(" (hide spoiler)]", with: "</spoiler>")
      .replacing("(hide spoiler)]", with: "</spoiler>")
  }

  private static func withoutLinks(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    var output: [UInt8] = []
    var index = 0

    while index < bytes.count {
      if bytes[index] == UInt8(ascii: "["), let link = link(in: bytes[(index + 1)...].prefix(maxLinkLength)) {
        output += link.words
        index = link.end
      } else {
        output.append(bytes[index])
        index += 1
      }
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// The link that `bytes` hold just after an opening bracket. Its words are all that comes before the first bar.
  private static func link(in bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Link? {
    let kind = bytes.prefix(maxKindLength).prefix(while: \.isLetter)
    guard bytes[kind.endIndex...].first == UInt8(ascii: ":") else { return nil }
    guard linkKinds.contains(String(utf8: kind)), let bracket = closingBracket(in: bytes) else { return nil }

    let content = bytes[(kind.endIndex + 1)..<bracket]
    let words = content.prefix { $0 != UInt8(ascii: "|") }

    // A short kind with no bar, as in "[a: one, b: two]", is the reader's own text.
    let hasBar = words.count < content.count
    guard hasBar || kind.count > 2 else { return nil }
    return Link(words: words.stripped, end: bracket + 1)
  }

  /// The index of the bracket that closes the link, whose words may have brackets of their own.
  private static func closingBracket(in bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Int? {
    var depth = 1
    for index in bytes.indices {
      if bytes[index] == UInt8(ascii: "[") {
        depth += 1
      } else if bytes[index] == UInt8(ascii: "]") {
        depth -= 1
      }
      if depth == 0 { return index }
    }
    return nil
  }
}
