import Books
import CXML
import Platform

/// Runs libxml2's streaming parser, within the limits on depth, attributes and entities.
///
/// The scanner pulls bytes from a source and passes what it finds to an `XMLHandler`. For `<a b="c">d</a>` it calls
/// `begin` with the tag `a`, `add(text:)` with `d`, and `end` with `a`.
///
/// libxml2 calls back through C functions, which cannot throw. So the first error, whether it comes from the source,
/// the handler or libxml2, is kept in `failure`, ends the parse, and is thrown when libxml2 returns.
final class XMLScanner {
  /// A handler throws this to end the scan early, without an error.
  struct Stop: Error {}

  /// Fills a buffer and returns the number of bytes that it wrote, or 0 at the end.
  typealias Source = (UnsafeMutableRawBufferPointer) throws -> Int

  private static let truncatedMessage: String = "the XML stops before it is complete"
  private static let entityRefusal: Refusal = Refusal("the XML declares entities, which shelfie does not load")
  /// An error with fewer bytes than this after it is taken to mean that the file was cut off.
  private static let truncationMargin: Int = 12

  private let handler: any XMLHandler
  private let source: Source
  private var context: xmlParserCtxtPtr?
  private var failure: (any Error)?
  private var depth: Int = 0
  private var hasSourceEnded: Bool = false
  /// The equals signs read since libxml2 last reported anything. In a huge tag, this estimates the attributes.
  private var equalsSignsInTag: Int = 0

  static func scan(from source: @escaping Source, to handler: some XMLHandler) throws {
    do {
      try XMLScanner(source: source, handler: handler).run()
    } catch is Stop {
      // The handler has all that it needs.
    }
  }

  /// Scans a file in an archive. `progress` is given the number of bytes read so far.
  static func scan(
    _ member: ZipArchive.Member, to handler: some XMLHandler, progress: @escaping (Int) -> Void = { _ in }
  ) throws {
    let reader = try ZipArchive.Reader(member)
    let source: Source = { buffer in
      defer { progress(reader.position) }
      return try reader.read(into: buffer)
    }

    do {
      try scan(from: source, to: handler)
    } catch let refusal as Refusal where refusal.isAboutXML {
      throw Refusal("\(member.name) in it: \(refusal.cause)")
    }
  }

  private init(source: @escaping Source, handler: any XMLHandler) {
    self.source = source
    self.handler = handler
  }

  private func run() throws {
    var callbacks = Self.callbacks()
    let userData = Unmanaged.passUnretained(self).toOpaque()
    let read: xmlInputReadCallback = { userData, target, count in
      guard let scanner = XMLScanner.scanner(at: userData) else { return -1 }
      return scanner.fill(target, count: Int(count))
    }

    context = xmlCreateIOParserCtxt(&callbacks, userData, read, nil, userData, XML_CHAR_ENCODING_NONE)
    guard let context else { throw Refusal("libxml2 could not start") }
    defer {
      xmlFreeDoc(context.pointee.myDoc)
      xmlFreeParserCtxt(context)
    }

    // Only the five built-in entities can be substituted, since declaring any other is refused.
    xmlCtxtUseOptions(context, Int32(XML_PARSE_NONET.rawValue | XML_PARSE_NOENT.rawValue))
    let status = xmlParseDocument(context)

    if let failure { throw failure }
    guard status == 0 else { throw Refusal("not well-formed XML", isAboutXML: true) }
  }

  // MARK: Calls from libxml2

  private static func callbacks() -> xmlSAXHandler {
    var callbacks = xmlSAXHandler()
    callbacks.initialized = XML_SAX2_MAGIC

    callbacks.startElementNs = { userData, name, prefix, namespace, _, _, attributeCount, _, attributes in
      guard let scanner = XMLScanner.scanner(at: userData), let name else { return }
      let tag = XMLTag(
        name: XMLName(start: name),
        prefix: prefix.map(XMLName.init),
        namespace: namespace.map(XMLName.init),
        attributeCount: Int(attributeCount),
        attributes: attributes,
        context: scanner.context)
      scanner.deliver { try scanner.begin(tag) }
    }

    callbacks.endElementNs = { userData, name, _, _ in
      guard let scanner = XMLScanner.scanner(at: userData), let name else { return }
      scanner.depth -= 1
      scanner.deliver { try scanner.handler.end(XMLName(start: name)) }
    }

    callbacks.characters = { userData, start, count in
      guard let scanner = XMLScanner.scanner(at: userData) else { return }
      let text = UnsafeBufferPointer(start: start, count: Int(count))
      scanner.deliver { try scanner.handler.add(text: text) }
    }
    callbacks.cdataBlock = callbacks.characters
    callbacks.ignorableWhitespace = callbacks.characters

    callbacks.entityDecl = { userData, _, _, _, _, _ in
      XMLScanner.scanner(at: userData)?.deliver { throw XMLScanner.entityRefusal }
    }

    callbacks.serror = { userData, error in
      XMLScanner.scanner(at: userData)?.record(error?.pointee)
    }
    return callbacks
  }

  /// The scanner that `run` gave libxml2 as its user data.
  private static func scanner(at userData: UnsafeMutableRawPointer?) -> XMLScanner? {
    guard let userData else { return nil }
    return Unmanaged<XMLScanner>.fromOpaque(userData).takeUnretainedValue()
  }

  /// Runs a call to the handler, unless the scan has failed. If the call throws, the parser is stopped.
  @inline(__always)
  private func deliver(_ call: () throws -> Void) {
    guard failure == nil else { return }
    equalsSignsInTag = 0

    do {
      try call()
    } catch {
      failure = error
      xmlStopParser(context)
    }
  }

  /// The bytes that libxml2 has yet to parse. It is `Int.max` until the source has ended.
  private var bytesLeft: Int {
    guard hasSourceEnded else { return .max }
    guard let input = context?.pointee.input else { return 0 }
    return input.pointee.end - input.pointee.cur
  }

  private func begin(_ tag: XMLTag) throws {
    // libxml2 reports a tag before it looks for the tag's end.
    guard bytesLeft > 0 else {
      throw Refusal(Self.truncatedMessage, at: .line(tag.line), isAboutXML: true)
    }

    depth += 1
    guard depth <= Limits.depth else {
      throw Refusal("the XML is nested more than \(Limits.depth) levels deep", at: .line(tag.line), isAboutXML: true)
    }
    try handler.begin(tag)
  }

  /// Gives libxml2 the next bytes and returns their number. After a failure it returns 0, which ends the input.
  private func fill(_ target: UnsafeMutablePointer<CChar>?, count: Int) -> Int32 {
    guard failure == nil else { return 0 }

    do {
      let buffer = UnsafeMutableRawBufferPointer(start: target, count: count)
      let piece = buffer.prefix(try source(buffer))
      hasSourceEnded = piece.isEmpty

      if !piece.contains(UInt8(ascii: "<")) {
        equalsSignsInTag += piece.count { $0 == UInt8(ascii: "=") }
      }
      guard equalsSignsInTag <= Limits.attributes else {
        throw Refusal("a tag has more than \(Limits.attributes) attributes", isAboutXML: true)
      }
      return Int32(piece.count)
    } catch {
      failure = error
      return 0
    }
  }

  /// Keeps the first of libxml2's errors that is fatal, or that is about an undeclared entity.
  private func record(_ error: xmlError?) {
    guard let error, failure == nil else { return }

    if error.code == XML_WAR_UNDECLARED_ENTITY.rawValue {
      failure = Self.entityRefusal
    } else if error.level == XML_ERR_FATAL || error.code == XML_ERR_NO_MEMORY.rawValue {
      failure = Refusal(message(for: error), at: .line(Int(error.line)), isAboutXML: true)
    }
  }

  private func message(for error: xmlError) -> String {
    // libxml2 has many messages for an early end, so that is recognized by its position.
    let isExtraContent = error.code == XML_ERR_DOCUMENT_END.rawValue
    if !isExtraContent, bytesLeft < Self.truncationMargin {
      return Self.truncatedMessage
    }

    let reason = error.message.map { String(cString: $0).tidied } ?? "no reason given"
    return "not well-formed XML (\(reason))"
  }
}
