import Books
import Glibc
import JSON

/// One line of a dump, searched as bytes: type, key, revision, date and JSON, with tabs between.
///
/// It may report more than the record holds, such as a chapter's title. Lines that pass are then parsed properly.
struct DumpLine {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  /// Followed in memory by a zero byte.
  let bytes: Bytes
  /// Nil for what is not an edition, a work or an author.
  let id: OpenLibraryID?
  let isRedirect: Bool

  init(_ bytes: Bytes) {
    self.bytes = bytes
    let keyStart = (bytes.firstIndex(of: 9) ?? bytes.count - 1) + 1
    let key = bytes[keyStart...].prefix { $0 != 9 }
    id = OpenLibraryID(bytes: key[(key.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? keyStart)...])
    isRedirect = keyStart == "/type/redirect\t".utf8.count && bytes.starts(with: "/type/redirect".utf8)
  }

  /// Whether it has one of these ISBNs or Goodreads ids.
  func hasID(_ kind: Question.Kind, among ids: Set<String>) -> Bool {
    guard kind == .isbn else { return hasText(after: "goodreads") { ids.contains(Self.unescaped($0)) } }
    return hasText(after: "isbn_1") { ISBN(Self.unescaped($0)).map { ids.contains($0.description) } ?? false }
  }

  func hasTitle(where test: (String) -> Bool) -> Bool { hasText(after: "title\"") { test(Self.unescaped($0)) } }
  func hasName(where test: (String) -> Bool) -> Bool { hasText(after: "name\"") { test(Self.unescaped($0)) } }

  func hasAuthor(where test: (OpenLibraryID) -> Bool) -> Bool {
    occurs("/OL") { start in
      let id = OpenLibraryID(bytes: bytes[(start + 1)...].prefix { $0 != Self.quote })
      return id?.kind == .author && id.map(test) == true
    }
  }

  private static let quote: UInt8 = UInt8(ascii: "\"")
  private static let backslash: UInt8 = UInt8(ascii: "\\")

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
      func take(_ mark: Unicode.Scalar) -> Bool {
        while index < bytes.count, bytes[index] == 32 { index += 1 }
        guard index < bytes.count, bytes[index] == mark.value else { return false }
        index += 1
        return true
      }
      guard take(":") else { return false }
      let isArray = take("[")
      while take("\"") {
        let end = endOfString(from: index)
        if test(Bytes(rebasing: bytes[index..<end])) { return true }
        index = end + 1
        guard isArray, take(",") else { break }
      }
      return false
    }
  }

  private func endOfString(from start: Int) -> Int {
    var index = start
    while index < bytes.count, bytes[index] != Self.quote { index += bytes[index] == Self.backslash ? 2 : 1 }
    return min(index, bytes.count)
  }

  private static func unescaped(_ text: Bytes) -> String {
    guard text.contains(backslash) else { return String(decoding: text, as: UTF8.self) }
    let limits = JSONParser.Limits(depth: 1, tokenBytes: 1 << 16, heldBytes: 1 << 16)
    return ([quote] + text + [quote]).withUnsafeBufferPointer { try? JSONParser.value(of: $0, limits: limits).text }
      ?? ""
  }
}
