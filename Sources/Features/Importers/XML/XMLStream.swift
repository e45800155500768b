import Books

/// Streams an XML document, and builds an `XMLElement` for each element that the caller wants.
///
/// Elements are chosen by their path from the root. A caller that wants "rss/channel/item" gets each item, with all
/// that is in it, as soon as the item ends. So only one item is in memory at a time.
final class XMLStream: XMLHandler {
  /// Elements that lie deeper than this are never offered to the caller.
  private static let maxWantedDepth: Int = 4
  /// The memory that an attribute takes besides its value, in bytes.
  private static let attributeOverhead: Int = 32

  private let prefixes: [String: String]
  private let isWanted: (String) throws -> Bool
  private let handleElement: (XMLElement, String) throws -> Void
  /// The names of all the open elements, from the root.
  private var path: [String] = []
  /// The wanted element that is being built, followed by those that are open inside it.
  private var openElements: [XMLElement] = []
  /// The size so far of the wanted element.
  private var elementBytes: Int = 0

  /// Both closures are given the element's path. `prefixes`, by namespace, replace the document's own.
  static func read(
    _ text: TextStream, prefixes: [String: String] = [:], wanting isWanted: (String) throws -> Bool,
    handleElement: (XMLElement, String) throws -> Void
  ) throws {
    let source = XMLSource(text)
    try withoutActuallyEscaping(isWanted) { isWanted in
      try withoutActuallyEscaping(handleElement) { handleElement in
        let stream = XMLStream(prefixes: prefixes, isWanted: isWanted, handleElement: handleElement)
        try XMLScanner.scan(from: source.fill, to: stream)
      }
    }
  }

  private init(
    prefixes: [String: String], isWanted: @escaping (String) throws -> Bool,
    handleElement: @escaping (XMLElement, String) throws -> Void
  ) {
    self.prefixes = prefixes
    self.isWanted = isWanted
    self.handleElement = handleElement
  }

  func begin(_ tag: XMLTag) throws {
    var element = XMLElement(name: prefix(of: tag) + tag.name.description, line: tag.line)
    path.append(element.name)

    if openElements.isEmpty {
      guard path.count <= Self.maxWantedDepth, try isWanted(path.joined(separator: "/")) else { return }
    }

    var size = MemoryLayout<XMLElement>.stride
    tag.forEachAttribute { name, value in
      element.attributes.append(XMLElement.Attribute(name: name.description, value: String(utf8: value[...])))
      size += Self.attributeOverhead + value.count
    }
    openElements.append(element)
    try countBytes(size)
  }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    guard !openElements.isEmpty else { return }
    openElements[openElements.count - 1].text += String(utf8: text[...])
    try countBytes(text.count)
  }

  func end(_ name: XMLName) throws {
    defer { _ = path.popLast() }
    guard let element = openElements.popLast() else { return }

    if openElements.isEmpty {
      elementBytes = 0
      try handleElement(element, path.joined(separator: "/"))
    } else {
      openElements[openElements.count - 1].children.append(element)
    }
  }

  /// Such as "dc:". It is the caller's prefix for the tag's namespace, or else the one in the document.
  private func prefix(of tag: XMLTag) -> String {
    if !prefixes.isEmpty, let namespace = tag.namespace, let given = prefixes[namespace.description] {
      return given
    }
    guard let written = tag.prefix else { return "" }
    return "\(written):"
  }

  private func countBytes(_ size: Int) throws {
    elementBytes += size
    guard elementBytes > Limits.entryBytes else { return }

    let place = openElements.first.map { Place.line($0.line) }
    throw Refusal("an entry is larger than the limit of \(Limits.spelled(Limits.entryBytes))", at: place)
  }
}
