import JSON

/// Builds JSON values from YAML that arrives in pieces.
///
/// Every scalar is text, so `1984`, `No` and `0141439580` stay as they were typed. Only a plain `~`, `null` or nothing
/// is null. Aliases and merge keys are resolved, tags are ignored, and a key that is repeated is kept each time.
///
///     - &first {title: 1984, read: No}        [{"title": "1984", "read": "No"},
///     - {<<: *first, title: Emma}              {"title": "Emma", "read": "No"}]
///
/// The values near the top of each document are offered to `claim` as they end, just as `JSONParser` offers them.
package final class YAMLParser {
  /// Bounds on the memory and the time that parsing may take.
  package struct Limits: Sendable {
    /// What the values of anchors take counts towards `heldBytes` on its own.
    package var values: JSONParser.Limits
    /// The bytes that aliases may stand for in all, whatever the size of the text.
    package var aliasBytes: Int
    /// How many more they may stand for with each byte of the text.
    package var aliasRatio: Int

    package init(values: JSONParser.Limits, aliasBytes: Int, aliasRatio: Int) {
      self.values = values
      self.aliasBytes = aliasBytes
      self.aliasRatio = aliasRatio
    }
  }

  /// Appends the next piece of UTF-8, which may be empty. Returns false at the end.
  package typealias Read = (inout [UInt8]) throws -> Bool

  /// A finished value.
  private struct Node {
    let value: JSONValue
    var line: Int
    /// An estimate of its memory, as if its aliases were written out.
    let size: Int
    /// How many levels of containers it has.
    var depth: Int = 0
  }

  /// A mapping or a sequence that has begun and not yet ended.
  private struct Container {
    let isMapping: Bool
    let anchor: String?
    let line: Int
    /// What `heldBytes` and the count of `heldMappings` were before it.
    let heldBefore: Int
    let mappingsBefore: Int
    var depth: Int = 1
    /// The key whose value comes next. Nil if a key comes next.
    var key: String?
    var members: [JSONValue.Member] = []
    var elements: [JSONValue] = []
    /// The members that merge keys bring.
    var merged: [JSONValue.Member] = []
  }

  private static let mergeKey: String = "<<"
  private static let bytesPerValue: Int = MemoryLayout<JSONValue.Member>.stride

  /// The line on which the value that is on offer starts.
  package private(set) var lineOnOffer: Int = 1

  private let limits: Limits
  private let events: YAMLEvents
  /// The outermost comes first.
  private var containers: [Container] = []
  /// The mappings inside the containers, for their lines.
  private var heldMappings: [Node] = []
  private var heldBytes: Int = 0
  private var anchors: [String: Node] = [:]
  private var anchoredBytes: Int = 0
  private var aliasBytes: Int = 0

  package init(limits: Limits, read: @escaping Read) {
    self.limits = limits
    events = YAMLEvents(tokenBytes: limits.values.tokenBytes, read: read)
  }

  /// The first document of a text. It is null if there is none.
  package static func value(of text: String, limits: Limits) throws -> JSONValue {
    var isRead = false
    let parser = YAMLParser(limits: limits) { piece in
      guard !isRead else { return false }
      isRead = true
      piece += text.utf8
      return true
    }

    var first: JSONValue?
    try parser.parse { value, place in
      if place == .document, first == nil {
        first = value
      }
      return false
    }
    return first ?? .null
  }

  /// The line on which each mapping inside the value on offer starts. Of equal mappings, the first counts.
  package var linesOfMappings: [JSONValue: Int] {
    var lines: [JSONValue: Int] = [:]
    for mapping in heldMappings.reversed() {
      guard mapping.line >= lineOnOffer else { break }
      lines[mapping.value] = mapping.line
    }
    return lines
  }

  /// Parses the whole text. Errors from `read` and `claim` pass through unchanged.
  package func parse(claim: JSONParser.Claim) throws {
    while true {
      let heldBefore = heldBytes
      switch try events.next() {
      case .scalar(let text, let mayBeNull, let anchor):
        let isNull = mayBeNull && Self.spellsNull(text)
        let size = text.utf8.count + Self.bytesPerValue
        let node = Node(value: isNull ? .null : .string(text), line: events.line, size: size)
        try hold(size)
        try remember(node, as: anchor)
        try deliver(node, heldBefore: heldBefore, mappingsBefore: heldMappings.count, to: claim)
      case .alias(let name):
        try deliver(expand(alias: name), heldBefore: heldBefore, mappingsBefore: heldMappings.count, to: claim)
      case .start(let isMapping, let anchor):
        try beginContainer(isMapping: isMapping, anchor: anchor)
      case .end:
        try endContainer(claim)
      case .endOfDocument:
        anchors = [:]
        anchoredBytes = 0
      case .endOfText:
        return
      }
    }
  }

  private static func spellsNull(_ text: String) -> Bool { text.isEmpty || text == "~" || text == "null" }

  private func hold(_ size: Int) throws {
    heldBytes += size
    guard heldBytes <= limits.values.heldBytes else { throw events.error(.tooLarge) }
  }

  private func check(depth: Int) throws {
    guard depth <= limits.values.depth else { throw events.error(.tooDeep(limit: limits.values.depth)) }
  }

  // MARK: Anchors and aliases

  private func remember(_ node: Node, as anchor: String?) throws {
    guard let anchor else { return }
    if let replaced = anchors.updateValue(node, forKey: anchor) {
      anchoredBytes -= replaced.size
    } else {
      anchoredBytes += anchor.utf8.count
    }
    anchoredBytes += node.size
    guard anchoredBytes <= limits.values.heldBytes else { throw events.error(.tooLarge) }
  }

  /// The value shares its memory with the anchor's, but whoever walks it pays for all of it, so all of it counts.
  private func expand(alias name: String) throws -> Node {
    guard var node = anchors[name] else {
      throw events.error(.syntax("the alias *\(name.prefix(40)) names no anchor that ends before it"))
    }
    aliasBytes += node.size
    guard aliasBytes <= limits.aliasBytes + limits.aliasRatio * events.bytesRead else {
      throw events.error(.expandsTooMuch)
    }
    try check(depth: containers.count + node.depth)
    try hold(node.size)
    node.line = events.line
    return node
  }

  // MARK: Containers

  private func beginContainer(isMapping: Bool, anchor: String?) throws {
    containers.append(
      Container(
        isMapping: isMapping, anchor: anchor, line: events.line, heldBefore: heldBytes,
        mappingsBefore: heldMappings.count))
    try check(depth: containers.count)
    try hold(Self.bytesPerValue)
  }

  private func endContainer(_ claim: JSONParser.Claim) throws {
    guard var container = containers.popLast() else { return }
    if !container.merged.isEmpty {
      // The mapping's own keys win, and after them those that were merged first.
      var keys = Set(container.members.map(\.key))
      container.members += container.merged.filter { keys.insert($0.key).inserted }
    }

    let value: JSONValue = container.isMapping ? .object(container.members) : .array(container.elements)
    let node = Node(value: value, line: container.line, size: heldBytes - container.heldBefore, depth: container.depth)
    try remember(node, as: container.anchor)
    try deliver(node, heldBefore: container.heldBefore, mappingsBefore: container.mappingsBefore, to: claim)
  }

  /// Offers a finished value to `claim`, and adds it to its container unless it is taken.
  private func deliver(_ node: Node, heldBefore: Int, mappingsBefore: Int, to claim: JSONParser.Claim) throws {
    guard let place = currentPlace else { return append(node) }
    lineOnOffer = node.line
    let isClaimed = try claim(node.value, place)
    guard isClaimed || place == .document else { return append(node) }

    heldBytes = heldBefore
    heldMappings.removeLast(heldMappings.count - mappingsBefore)
    if case .member(let key) = place {
      containers[0].key = nil
      heldBytes = max(heldBytes - key.utf8.count - Self.bytesPerValue, 0)
    }
  }

  /// Adds a value to the innermost container: as an element, as a key, or as the value of the last key.
  private func append(_ node: Node) {
    let innermost = containers.count - 1
    containers[innermost].depth = max(containers[innermost].depth, node.depth + 1)
    if node.value.isObject {
      heldMappings.append(node)
    }

    guard containers[innermost].isMapping else {
      containers[innermost].elements.append(node.value)
      return
    }
    guard let key = containers[innermost].key.take() else {
      containers[innermost].key = Self.key(from: node.value)
      return
    }
    if key == Self.mergeKey, node.value.elements.allSatisfy(\.isObject) {
      containers[innermost].merged += node.value.elements.flatMap(\.members)
    } else {
      containers[innermost].members.append(JSONValue.Member(key: key, value: node.value))
    }
  }

  /// A key that is a container is written out, such as `{date: }`. It has no quotation marks, whose escapes would
  /// double at each level of keys within keys.
  private static func key(from value: JSONValue) -> String {
    switch value {
    case .array(let elements): "[" + elements.map(key).joined(separator: ", ") + "]"
    case .object(let members): "{" + members.map { "\($0.key): \(key(from: $0.value))" }.joined(separator: ", ") + "}"
    default: value.text ?? ""
    }
  }

  /// Nil if the value that is being read is not offered: it is too deep, it is a key or part of one, it is to be
  /// merged, or its container has an anchor and so must stay whole.
  private var currentPlace: JSONParser.Place? {
    if containers.isEmpty { return .document }
    guard containers.count <= 2, containers[0].anchor == nil else { return nil }
    guard containers[0].isMapping else { return containers.count == 1 ? .element : nil }

    guard let key = containers[0].key, key != Self.mergeKey else { return nil }
    if containers.count == 1 { return .member(key) }
    guard !containers[1].isMapping, containers[1].anchor == nil else { return nil }
    return .elementOfMember(key)
  }
}
