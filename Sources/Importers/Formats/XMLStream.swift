import Books
import CXML

/// Streams a document, and hands over each element that is wanted as soon as it ends.
final class XMLStream {
  private let text: TextStream
  private var buffer: [UInt8] = []
  private var unfinished: [UInt8] = []
  private var offset: Int = 0
  private var hasEnded: Bool = false
  private var failure: (any Error)?
  private var open: [XMLElement] = []
  private var path: [String] = []
  /// The last bytes that libxml2 was given.
  private var tail: [UInt8] = []
  private var heldBytes: Int = 0
  /// The equals signs since the last "<", which are at least as many as the attributes of the tag being read.
  private var signsInTag: Int = 0

  init(_ text: TextStream) throws {
    self.text = text
    let (start, declaresEntities) = text.head.withUnsafeBufferPointer { head in
      (
        XMLElement.markupStart(in: head),
        head.position(of: "<!DOCTYPE").flatMap { head.position(of: "<!ENTITY", from: $0) }
      )
    }
    guard declaresEntities == nil else { throw Self.entityRefusal }
    // The text is UTF-8 by now, whatever the declaration says. Blanking it keeps the line numbers.
    for index in 0..<(start ?? 0) where text.head[index] != 10 { text.head[index] = 32 }
  }

  /// Each closure gets the path from the root, such as "rss/channel/item".
  func read(wanting isWanted: (String) throws -> Bool, _ take: (XMLElement, String) throws -> Void) throws {
    let context = Unmanaged.passUnretained(self).toOpaque()
    let options = XML_PARSE_NONET.rawValue | XML_PARSE_IGNORE_ENC.rawValue | XML_PARSE_BIG_LINES.rawValue
    let fill: xmlInputReadCallback = { XMLStream.of($0)?.fill($1, count: Int($2)) ?? -1 }
    guard let reader = xmlReaderForIO(fill, nil, context, nil, "UTF-8", Int32(options)) else {
      throw failure ?? Refusal("libxml2 could not start")
    }
    defer { xmlFreeTextReader(reader) }
    xmlTextReaderSetStructuredErrorHandler(reader, { XMLStream.of($0)?.note($1?.pointee) }, context)
    while true {
      let code = xmlTextReaderRead(reader)
      if let failure { throw failure }
      guard code >= 0 else { throw Refusal("not well-formed XML") }
      guard code > 0 else { return }
      try visit(reader, isWanted, take)
    }
  }

  private static let entityRefusal: Refusal = Refusal("the XML declares entities, which shelfie does not load")

  private static func of(_ context: UnsafeMutableRawPointer?) -> XMLStream? {
    context.map { Unmanaged<XMLStream>.fromOpaque($0).takeUnretainedValue() }
  }

  private func visit(
    _ reader: xmlTextReaderPtr, _ isWanted: (String) throws -> Bool, _ take: (XMLElement, String) throws -> Void
  ) throws {
    switch xmlReaderTypes(UInt32(clamping: xmlTextReaderNodeType(reader))) {
    case XML_READER_TYPE_ELEMENT:
      try begin(reader, isWanted)
      if xmlTextReaderIsEmptyElement(reader) == 1 { try end(take) }
    case XML_READER_TYPE_END_ELEMENT: try end(take)
    case XML_READER_TYPE_TEXT, XML_READER_TYPE_CDATA:
      guard !open.isEmpty, let value = xmlTextReaderConstValue(reader) else { return }
      let text = String(cString: value)
      open[open.count - 1].text += text
      try hold(text.utf8.count)
    case XML_READER_TYPE_ENTITY_REFERENCE: throw Self.entityRefusal
    default: break
    }
  }

  private func begin(_ reader: xmlTextReaderPtr, _ isWanted: (String) throws -> Bool) throws {
    var element = XMLElement(name: xmlTextReaderConstName(reader).map { String(cString: $0) } ?? "")
    element.line = xmlGetLineNo(xmlTextReaderCurrentNode(reader))
    path.append(element.name)
    guard path.count <= Limits.depth else {
      throw Refusal("the XML is nested more than \(Limits.depth) levels deep", at: .line(element.line))
    }
    guard try !open.isEmpty || (path.count <= 4 && isWanted(path.joined(separator: "/"))) else { return }
    if xmlTextReaderHasAttributes(reader) == 1 {
      element.nameAttribute = Self.attribute("name", of: reader)
      element.isExclusive = Self.attribute("exclusive", of: reader) == "true"
    }
    open.append(element)
    try hold(MemoryLayout<XMLElement>.stride + (element.nameAttribute?.utf8.count ?? 0))
  }

  private func end(_ take: (XMLElement, String) throws -> Void) throws {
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

  private static func attribute(_ name: String, of reader: xmlTextReaderPtr) -> String? {
    guard xmlTextReaderMoveToAttribute(reader, name) == 1 else { return nil }
    defer { xmlTextReaderMoveToElement(reader) }
    return xmlTextReaderConstValue(reader).map { String(cString: $0) }
  }

  private func fill(_ target: UnsafeMutablePointer<CChar>?, count: Int) -> Int32 {
    do {
      while offset == buffer.count, !hasEnded {
        tail = (tail + buffer.suffix(256)).suffix(256)
        (buffer, offset) = (unfinished, 0)
        hasEnded = try !text.read(into: &buffer)
        // A reference that the chunk cuts in two waits for its other half.
        let cut = hasEnded ? nil : buffer.suffix(12).lastIndex(of: UInt8(ascii: "&"))
        unfinished = Array(buffer[(cut ?? buffer.count)...])
        buffer.removeLast(unfinished.count)
        Self.blankForbiddenReferences(in: &buffer)
      }
    } catch {
      failure = failure ?? error
      return -1
    }
    let piece = buffer[offset...].prefix(count)
    for byte in piece {
      signsInTag = byte == UInt8(ascii: "<") ? 0 : byte == UInt8(ascii: "=") ? signsInTag + 1 : signsInTag
    }
    guard signsInTag <= Limits.attributes else {
      failure = failure ?? Refusal("a tag has more than \(Limits.attributes) attributes")
      return -1
    }
    // Blurbs pasted from word processors hold control characters, which XML forbids.
    for (index, byte) in piece.enumerated() {
      target?[index] = CChar(truncatingIfNeeded: byte < 32 && byte != 10 ? 32 : byte)
    }
    offset += piece.count
    return Int32(piece.count)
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

  private func note(_ error: xmlError?) {
    guard let error, error.level == XML_ERR_FATAL || error.code == XML_ERR_NO_MEMORY.rawValue, failure == nil else {
      return
    }
    let message = error.message.map { String(cString: $0).tidied } ?? "no reason given"
    // libxml2 words an early end in many ways, among them "Extra content at the end of the document".
    let ending = String(decoding: tail, as: UTF8.self)
    let isCut = hasEnded && !ending.includes("</GoodreadsResponse>") && !ending.includes("</rss>")
    failure = Refusal(
      isCut ? "the XML stops before it is complete" : "not well-formed XML (\(message))", at: .line(Int(error.line)))
  }
}
