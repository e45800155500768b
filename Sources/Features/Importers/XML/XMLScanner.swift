import Books
import CXML
import Platform

/// Takes the parts of a document as libxml2 finds them. Names and bytes are valid only during each call.
protocol XMLHandler: AnyObject {
  func begin(_ tag: XMLTag) throws
  func add(text: UnsafeBufferPointer<UInt8>) throws
  func end(_ name: XMLName) throws
}

/// A name without its prefix. It can be matched against a literal with no string made.
struct XMLName: CustomStringConvertible {
  fileprivate let start: UnsafePointer<UInt8>

  var description: String { String(cString: start) }

  @inline(__always)
  static func ~= (literal: StaticString, name: XMLName) -> Bool {
    for index in 0...literal.utf8CodeUnitCount where literal.utf8Start[index] != name.start[index] { return false }
    return true
  }
}

struct XMLTag {
  let name: XMLName
  let prefix: XMLName?
  let namespace: XMLName?
  fileprivate let attributeCount: Int
  /// Five for each: the name, its prefix and namespace, and the start and end of the value.
  fileprivate let attributes: UnsafeMutablePointer<UnsafePointer<UInt8>?>?
  fileprivate let context: xmlParserCtxtPtr?

  var line: Int { Int(xmlSAX2GetLineNumber(context)) }

  @inline(__always)
  func forEachAttribute(_ body: (XMLName, UnsafeBufferPointer<UInt8>) -> Void) {
    guard let attributes else { return }
    for index in 0..<attributeCount {
      guard let name = attributes[5 * index], let start = attributes[5 * index + 3], let end = attributes[5 * index + 4]
      else { continue }
      body(XMLName(start: name), UnsafeBufferPointer(start: start, count: end - start))
    }
  }

  subscript(wanted: StaticString) -> String? {
    var found: String?
    forEachAttribute { if found == nil, wanted ~= $0 { found = String(utf8: $1[...]) } }
    return found
  }
}

/// Runs libxml2 over a stream, within the limits on depth, attributes and entities.
final class XMLScanner {
  /// A handler throws this when it has seen enough.
  struct Enough: Error {}

  private let handler: any XMLHandler
  private let source: (UnsafeMutableRawBufferPointer) throws -> Int
  private var context: xmlParserCtxtPtr?
  private var failure: (any Error)?
  private var depth: Int = 0
  private var hasEnded: Bool = false
  /// The equals signs read since libxml2 last found anything, which are about as many as a huge tag's attributes.
  private var signsInTag: Int = 0

  private static let cutShort: String = "the XML stops before it is complete"
  private static let entityRefusal: Refusal = Refusal("the XML declares entities, which shelfie does not load")

  /// `source` fills a buffer and returns how much of it, or 0 at the end.
  static func scan(
    from source: @escaping (UnsafeMutableRawBufferPointer) throws -> Int, to handler: some XMLHandler
  ) throws {
    do {
      try XMLScanner(source: source, handler: handler).run()
    } catch is Enough {}
  }

  /// `progress` is given the bytes read so far.
  static func scan(
    _ member: ZipArchive.Member, to handler: some XMLHandler, progress: @escaping (Int) -> Void = { _ in }
  ) throws {
    let reader = try ZipArchive.Reader(member)
    do {
      try scan(
        from: { buffer in
          defer { progress(reader.position) }
          return try reader.read(into: buffer)
        }, to: handler)
    } catch let refusal as Refusal where refusal.isAboutXML {
      throw Refusal("\(member.name) in it: \(refusal.cause)")
    }
  }

  private init(source: @escaping (UnsafeMutableRawBufferPointer) throws -> Int, handler: any XMLHandler) {
    self.source = source
    self.handler = handler
  }

  private func run() throws {
    var callbacks = Self.callbacks()
    let scanner = Unmanaged.passUnretained(self).toOpaque()
    let fill: xmlInputReadCallback = { XMLScanner.at($0)?.fill($1, count: Int($2)) ?? -1 }
    context = xmlCreateIOParserCtxt(&callbacks, scanner, fill, nil, scanner, XML_CHAR_ENCODING_NONE)
    guard let context else { throw Refusal("libxml2 could not start") }
    defer {
      xmlFreeDoc(context.pointee.myDoc)
      xmlFreeParserCtxt(context)
    }
    // Only the five built-in entities can be substituted, since declaring any other is refused.
    xmlCtxtUseOptions(context, Int32(XML_PARSE_NONET.rawValue | XML_PARSE_NOENT.rawValue))
    let code = xmlParseDocument(context)
    if let failure { throw failure }
    guard code == 0 else { throw Refusal("not well-formed XML", isAboutXML: true) }
  }

  private static func callbacks() -> xmlSAXHandler {
    var callbacks = xmlSAXHandler()
    callbacks.initialized = XML_SAX2_MAGIC
    callbacks.startElementNs = { scanner, name, prefix, namespace, _, _, count, _, attributes in
      guard let scanner = XMLScanner.at(scanner), let name else { return }
      let tag = XMLTag(
        name: XMLName(start: name), prefix: prefix.map(XMLName.init), namespace: namespace.map(XMLName.init),
        attributeCount: Int(count), attributes: attributes, context: scanner.context)
      scanner.deliver { try scanner.begin(tag) }
    }
    callbacks.endElementNs = { scanner, name, _, _ in
      guard let scanner = XMLScanner.at(scanner), let name else { return }
      scanner.depth -= 1
      scanner.deliver { try scanner.handler.end(XMLName(start: name)) }
    }
    callbacks.characters = { scanner, start, count in
      guard let scanner = XMLScanner.at(scanner) else { return }
      scanner.deliver { try scanner.handler.add(text: UnsafeBufferPointer(start: start, count: Int(count))) }
    }
    (callbacks.cdataBlock, callbacks.ignorableWhitespace) = (callbacks.characters, callbacks.characters)
    callbacks.entityDecl = { scanner, _, _, _, _, _ in
      XMLScanner.at(scanner)?.deliver { throw XMLScanner.entityRefusal }
    }
    callbacks.serror = { XMLScanner.at($0)?.note($1?.pointee) }
    return callbacks
  }

  private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLScanner? {
    pointer.map { Unmanaged<XMLScanner>.fromOpaque($0).takeUnretainedValue() }
  }

  @inline(__always)
  private func deliver(_ body: () throws -> Void) {
    guard failure == nil else { return }
    signsInTag = 0
    do {
      try body()
    } catch {
      failure = error
      xmlStopParser(context)
    }
  }

  /// Known only once the source has ended.
  private var bytesLeft: Int { hasEnded ? context?.pointee.input.map { $0.pointee.end - $0.pointee.cur } ?? 0 : .max }

  private func begin(_ tag: XMLTag) throws {
    // libxml2 reports a tag before it looks for its end.
    guard bytesLeft > 0 else { throw Refusal(Self.cutShort, at: .line(tag.line), isAboutXML: true) }
    depth += 1
    guard depth <= Limits.depth else {
      throw Refusal("the XML is nested more than \(Limits.depth) levels deep", at: .line(tag.line), isAboutXML: true)
    }
    try handler.begin(tag)
  }

  private func fill(_ target: UnsafeMutablePointer<CChar>?, count: Int) -> Int32 {
    guard failure == nil else { return 0 }
    do {
      let buffer = UnsafeMutableRawBufferPointer(start: target, count: count)
      let piece = buffer.prefix(try source(buffer))
      hasEnded = piece.isEmpty
      if !piece.contains(UInt8(ascii: "<")) { signsInTag += piece.count { $0 == UInt8(ascii: "=") } }
      guard signsInTag <= Limits.attributes else {
        throw Refusal("a tag has more than \(Limits.attributes) attributes", isAboutXML: true)
      }
      return Int32(piece.count)
    } catch {
      failure = error
      return 0
    }
  }

  private func note(_ error: xmlError?) {
    guard let error, failure == nil else { return }
    if error.code == XML_WAR_UNDECLARED_ENTITY.rawValue { return failure = Self.entityRefusal }
    guard error.level == XML_ERR_FATAL || error.code == XML_ERR_NO_MEMORY.rawValue else { return }
    let message = error.message.map { String(cString: $0).tidied } ?? "no reason given"
    // libxml2 words an early end in many ways.
    let isCut = error.code != XML_ERR_DOCUMENT_END.rawValue && bytesLeft < 12
    failure = Refusal(
      isCut ? Self.cutShort : "not well-formed XML (\(message))", at: .line(Int(error.line)),
      isAboutXML: true)
  }
}
