import Books

/// Streams a document, and hands over each element that is wanted, with all that is in it, as soon as it ends.
final class XMLStream: XMLHandler {
  private let text: TextStream
  private let prefixes: [String: String]
  private let isWanted: (String) throws -> Bool
  private let take: (XMLElement, String) throws -> Void
  private var buffer: [UInt8] = []
  private var unfinished: [UInt8] = []
  private var offset: Int = 0
  private var hasEnded: Bool = false
  private var open: [XMLElement] = []
  private var path: [String] = []
  private var heldBytes: Int = 0

  /// Each closure gets the path from the root, such as "rss/channel/item". `prefixes`, by namespace, replace the
  /// document's own.
  static func read(
    _ text: TextStream, prefixes: [String: String] = [:], wanting isWanted: (String) throws -> Bool,
    _ take: (XMLElement, String) throws -> Void
  ) throws {
    // The text is UTF-8 by now, whatever the declaration says. Blanking it keeps the line numbers.
    let start = text.head.withUnsafeBufferPointer(XMLElement.markupStart)
    for index in 0..<(start ?? 0) where text.head[index] != 10 { text.head[index] = 32 }
    try withoutActuallyEscaping(isWanted) { isWanted in
      try withoutActuallyEscaping(take) { take in
        let stream = XMLStream(text, prefixes: prefixes, isWanted: isWanted, take: take)
        try XMLScanner.scan(from: stream.fill, to: stream)
      }
    }
  }

  private init(
    _ text: TextStream, prefixes: [String: String], isWanted: @escaping (String) throws -> Bool,
    take: @escaping (XMLElement, String) throws -> Void
  ) {
    (self.text, self.prefixes, self.isWanted, self.take) = (text, prefixes, isWanted, take)
  }

  func begin(_ tag: XMLTag) throws {
    let known = prefixes.isEmpty ? nil : tag.namespace.flatMap { prefixes[$0.description] }
    var element = XMLElement(name: (known ?? tag.prefix.map { "\($0):" } ?? "") + tag.name.description)
    element.line = tag.line
    path.append(element.name)
    guard try !open.isEmpty || (path.count <= 4 && isWanted(path.joined(separator: "/"))) else { return }
    var size = MemoryLayout<XMLElement>.stride
    tag.forEachAttribute { name, value in
      element.attributes.append((name.description, String(utf8: value[...])))
      size += 32 + value.count
    }
    open.append(element)
    try hold(size)
  }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    guard !open.isEmpty else { return }
    open[open.count - 1].text += String(utf8: text[...])
    try hold(text.count)
  }

  func end(_ name: XMLName) throws {
    defer { _ = path.popLast() }
    guard let element = open.popLast() else { return }
    guard open.isEmpty else { return open[open.count - 1].children.append(element) }
    heldBytes = 0
    try take(element, path.joined(separator: "/"))
  }

  private func hold(_ size: Int) throws {
    heldBytes += size
    guard heldBytes > Limits.entryBytes else { return }
    throw Refusal(
      "an entry is larger than the limit of \(Limits.spelled(Limits.entryBytes))", at: open.first.map { .line($0.line) }
    )
  }

  private func fill(_ target: UnsafeMutableRawBufferPointer) throws -> Int {
    while offset == buffer.count, !hasEnded {
      (buffer, offset) = (unfinished, 0)
      hasEnded = try !text.read(into: &buffer)
      // A reference that the chunk cuts in two waits for its other half.
      let cut = hasEnded ? nil : buffer.suffix(12).lastIndex(of: UInt8(ascii: "&"))
      unfinished = Array(buffer[(cut ?? buffer.count)...])
      buffer.removeLast(unfinished.count)
      Self.blankForbiddenReferences(in: &buffer)
    }
    let piece = buffer[offset...].prefix(target.count)
    // Blurbs pasted from word processors hold control characters, which XML forbids.
    for (index, byte) in piece.enumerated() { target[index] = byte < 32 && byte != 10 ? 32 : byte }
    offset += piece.count
    return piece.count
  }

  /// XML forbids a control character even as "&#11;". It becomes spaces, as one that stands as it is does.
  private static func blankForbiddenReferences(in bytes: inout [UInt8]) {
    var index = 0
    while let start = bytes[index...].firstIndex(of: UInt8(ascii: "&")) {
      index = start + 1
      guard bytes[index...].first == UInt8(ascii: "#"),
        let end = bytes[index...].prefix(11).firstIndex(of: UInt8(ascii: ";"))
      else { continue }
      let isHex = bytes[index + 1] | 0x20 == UInt8(ascii: "x")
      let digits = String(decoding: bytes[(index + (isHex ? 2 : 1))..<end], as: UTF8.self)
      guard let code = UInt32(digits, radix: isHex ? 16 : 10),
        code < 32 ? ![9, 10, 13].contains(code) : Unicode.Scalar(code) == nil || code == 0xFFFE || code == 0xFFFF
      else { continue }
      bytes.replaceSubrange(start...end, with: repeatElement(32, count: end - start + 1))
    }
  }
}
