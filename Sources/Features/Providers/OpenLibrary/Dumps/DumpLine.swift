import Books
import Glibc
import JSON

/// One line of a dump, searched as bytes: type, key, revision, date and JSON, with tabs between.
///
///     /type/work  /works/OL1W  3  2020-01-01T00:00:00  {"title": "Emma", "authors": [{"key": "/authors/OL2A"}]}
///
/// It may report more than the record holds, such as a chapter's title. Lines that pass are then parsed properly.
struct DumpLine {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  /// Followed in memory by a zero byte.
  let bytes: Bytes
  /// Nil for what is not an edition, a work or an author.
  let id: OpenLibraryID?
  let isRedirect: Bool

  static var tab: UInt8 { UInt8(ascii: "\t") }
  private static var quote: UInt8 { UInt8(ascii: "\"") }
  private static var backslash: UInt8 { UInt8(ascii: "\\") }

  /// A longer string with escapes in it is read as empty.
  private static var longestEscapedText: Int { 1 << 16 }

  init(_ bytes: Bytes) {
    self.bytes = bytes

    let keyStart = if let tab = bytes.firstIndex(of: Self.tab) { tab + 1 } else { bytes.count }
    let key = bytes[keyStart...].prefix { $0 != Self.tab }
    let idStart = if let slash = key.lastIndex(of: UInt8(ascii: "/")) { slash + 1 } else { keyStart }
    id = OpenLibraryID(bytes: key[idStart...])

    isRedirect = keyStart == "/type/redirect\t".utf8.count && bytes.starts(with: "/type/redirect".utf8)
  }

  /// Whether it has one of these ISBNs or Goodreads ids.
  func hasID(_ kind: Question.Kind, among ids: Set<String>) -> Bool {
    guard kind == .isbn else {
      return hasText(after: "goodreads") { ids.contains(Self.unescaped($0)) }
    }

    // The members are `isbn_10` and `isbn_13`.
    return hasText(after: "isbn_1") { text in
      guard let isbn = ISBN(Self.unescaped(text)) else { return false }
      return ids.contains(isbn.description)
    }
  }

  func hasTitle(where test: (String) -> Bool) -> Bool { hasText(after: "title\"") { test(Self.unescaped($0)) } }
  func hasName(where test: (String) -> Bool) -> Bool { hasText(after: "name\"") { test(Self.unescaped($0)) } }

  func hasAuthor(where test: (OpenLibraryID) -> Bool) -> Bool {
    occurs("/OL") { slash in
      let text = bytes[(slash + 1)...].prefix { $0 != Self.quote }
      guard let id = OpenLibraryID(bytes: text), id.kind == .author else { return false }
      return test(id)
    }
  }

  // MARK: Scanning

  /// Whether `needle` occurs at an index that passes the test.
  private func occurs(_ needle: StaticString, where test: (_ start: Int) -> Bool) -> Bool {
    guard let base = UnsafeRawPointer(bytes.baseAddress)?.assumingMemoryBound(to: CChar.self) else { return false }
    let pattern = UnsafeRawPointer(needle.utf8Start).assumingMemoryBound(to: CChar.self)

    var start = 0
    while let found = strstr(base + start, pattern) {
      start = base.distance(to: found)
      if test(start) { return true }
      start += needle.utf8CodeUnitCount
    }
    return false
  }

  /// Tests the string, or each string of the array, that is the value of a member whose name holds `needle`.
  private func hasText(after needle: StaticString, where test: (Bytes) -> Bool) -> Bool {
    occurs(needle) { start in
      var index = endOfString(from: start) + 1
      guard skip(":", at: &index) else { return false }

      let isArray = skip("[", at: &index)
      while skip("\"", at: &index) {
        let end = endOfString(from: index)
        if test(Bytes(rebasing: bytes[index..<end])) { return true }

        index = end + 1
        guard isArray, skip(",", at: &index) else { break }
      }
      return false
    }
  }

  /// Moves past any spaces, and then past `mark` if that comes next. Returns whether it did.
  private func skip(_ mark: Unicode.Scalar, at index: inout Int) -> Bool {
    while index < bytes.count, bytes[index] == UInt8(ascii: " ") {
      index += 1
    }
    guard index < bytes.count, bytes[index] == mark.value else { return false }
    index += 1
    return true
  }

  /// The index of the quote that closes the string, or the line's end.
  private func endOfString(from start: Int) -> Int {
    var index = start
    while index < bytes.count, bytes[index] != Self.quote {
      let isEscape = bytes[index] == Self.backslash
      index += isEscape ? 2 : 1
    }
    return min(index, bytes.count)
  }

  /// The text between the quotes of a JSON string. Empty if its escapes are not valid.
  private static func unescaped(_ text: Bytes) -> String {
    guard text.contains(backslash) else { return String(decoding: text, as: UTF8.self) }

    let limits = JSONParser.Limits(depth: 1, tokenBytes: longestEscapedText, heldBytes: longestEscapedText)
    let quoted: [UInt8] = [quote] + text + [quote]
    let value = quoted.withUnsafeBufferPointer { try? JSONParser.value(of: $0, limits: limits) }
    return value?.text ?? ""
  }
}
