import CYAJL

/// Builds values from JSON that arrives in pieces. Comments, and several documents in a row, are allowed.
///
/// A document of any size can be read in bounded memory, since `claim` may take the values near its top as they end.
/// For `{"books": [1, 2]}` it is called four times:
///
///     1                   .elementOfMember("books")
///     2                   .elementOfMember("books")
///     [1, 2]              .member("books")
///     {"books": [1, 2]}   .document
///
/// If it takes both numbers, the array that follows is empty.
package final class JSONParser {
  /// Bounds on the memory that parsing may take.
  package struct Limits: Sendable {
    package var depth: Int
    /// For one string or number.
    package var tokenBytes: Int
    /// For the values that are held at one time.
    package var heldBytes: Int

    package init(depth: Int, tokenBytes: Int, heldBytes: Int) {
      self.depth = depth
      self.tokenBytes = tokenBytes
      self.heldBytes = heldBytes
    }
  }

  /// Where a value that is offered to `claim` is. Deeper values are not offered.
  package enum Place: Equatable, Sendable {
    case document
    /// In a document that is an array.
    case element
    /// In a document that is an object.
    case member(String)
    /// In an array that is such a member.
    case elementOfMember(String)
  }

  /// Returns true to take the value, which is then left out of its container.
  package typealias Claim = (JSONValue, Place) throws -> Bool

  /// An object or an array that has begun and not yet ended.
  private struct Container {
    let isObject: Bool
    /// What `heldBytes` returns to if the container is claimed.
    let heldBefore: Int
    /// The key of the member that is being read.
    var key: String = ""
    var members: [JSONValue.Member] = []
    var elements: [JSONValue] = []
  }

  private let limits: Limits
  private let claim: Claim
  private var handle: yajl_handle?
  /// The outermost comes first.
  private var containers: [Container] = []
  /// An estimate of the memory that the containers take.
  private var heldBytes: Int = 0
  /// The size of the pieces since the last one in which a token ended. yajl keeps them all in memory.
  private var bytesSinceToken: Int = 0
  /// An error cannot pass through yajl, so these two keep the reason for which a callback stopped it.
  private var claimFailure: (any Error)?
  private var exceededLimit: JSONError.Cause?
  private var line: Int = 1
  private var column: Int = 1

  package init(limits: Limits, claim: @escaping Claim) {
    self.limits = limits
    self.claim = claim
    handle = yajl_alloc(Self.callbacks, nil, Unmanaged.passUnretained(self).toOpaque())
    configure_yajl(handle)
  }

  deinit { yajl_free(handle) }

  /// The one document in `bytes`.
  package static func value(of bytes: UnsafeBufferPointer<UInt8>, limits: Limits) throws -> JSONValue {
    var documents: [JSONValue] = []
    let parser = JSONParser(limits: limits) { value, place in
      // Two are enough to know that there are too many.
      if place == .document, documents.count < 2 {
        documents.append(value)
      }
      return false
    }
    try parser.feed(bytes, countsLines: false)
    try parser.finish()

    guard let document = documents.first else { throw parser.error(.truncated) }
    guard documents.count == 1 else { throw parser.error(.syntax("several values")) }
    return document
  }

  /// Parses the next piece of the input. Without `countsLines`, later errors leave this piece out of their position.
  package func feed(_ bytes: UnsafeBufferPointer<UInt8>, countsLines: Bool = true) throws {
    guard !bytes.isEmpty else { return }
    bytesSinceToken += bytes.count

    guard yajl_parse(handle, bytes.baseAddress, bytes.count) == yajl_status_ok else {
      // The last byte that yajl consumed is the one at fault.
      let validCount = max(yajl_get_bytes_consumed(handle), 1) - 1
      advancePosition(over: bytes.prefix(validCount))
      if let claimFailure { throw claimFailure }
      throw error(exceededLimit ?? .syntax(syntaxMessage))
    }

    if bytesSinceToken > limits.tokenBytes { throw error(.tooLarge) }
    if countsLines {
      advancePosition(over: bytes[...])
    }
  }

  /// Ends the input, which must not stop inside a value.
  package func finish() throws {
    guard yajl_complete_parse(handle) == yajl_status_ok, containers.isEmpty else {
      throw claimFailure ?? error(.truncated)
    }
  }

  // MARK: Errors

  private func advancePosition(over bytes: Slice<UnsafeBufferPointer<UInt8>>) {
    let lineFeed = UInt8(ascii: "\n")
    // A sum without a branch or an overflow check can be vectorized.
    line += bytes.reduce(0) { count, byte in
      count &+ (byte == lineFeed ? 1 : 0)
    }

    if let lastLineFeed = bytes.lastIndex(of: lineFeed) {
      column = bytes.endIndex - lastLineFeed
    } else {
      column += bytes.count
    }
  }

  private func error(_ cause: JSONError.Cause) -> JSONError { JSONError(line: line, column: column, cause: cause) }

  /// Such as "invalid char in json text", without yajl's "lexical error: " before it.
  private var syntaxMessage: String {
    guard let text = yajl_get_error(handle, 0, nil, 0) else { return "syntax error" }
    defer { yajl_free_error(handle, text) }

    let afterKind = String(cString: text).drop { $0 != ":" }.dropFirst(": ".count)
    var message = afterKind.prefix { $0 != "\n" }
    if message.last == "." {
      message.removeLast()
    }
    return String(message)
  }

  // MARK: Building values
  //
  // Each of these functions returns false to stop the parse.

  private func beginContainer(isObject: Bool) -> Bool {
    containers.append(Container(isObject: isObject, heldBefore: heldBytes))
    if containers.count > limits.depth {
      exceededLimit = .tooDeep(limit: limits.depth)
    }
    return countToken(size: 0)
  }

  private func endContainer() -> Bool {
    guard let container = containers.popLast() else { return false }
    let value: JSONValue = container.isObject ? .object(container.members) : .array(container.elements)
    return deliver(value, heldBefore: container.heldBefore)
  }

  private func setKey(_ key: String) -> Bool {
    if !containers.isEmpty {
      containers[containers.count - 1].key = key
    }
    // A key of the top object is held only if `claim` does not take its value, so `append` counts it.
    return countToken(size: key.utf8.count, isHeld: containers.count > 1)
  }

  private func addScalar(_ value: JSONValue, size: Int = 0) -> Bool {
    let heldBefore = heldBytes
    return countToken(size: size) && deliver(value, heldBefore: heldBefore)
  }

  /// Counts a token towards the limits.
  private func countToken(size: Int, isHeld: Bool = true) -> Bool {
    bytesSinceToken = 0
    if isHeld {
      heldBytes += size + MemoryLayout<JSONValue.Member>.stride
    }
    if size > limits.tokenBytes || heldBytes > limits.heldBytes {
      exceededLimit = .tooLarge
    }
    return exceededLimit == nil
  }

  /// Offers a finished value to `claim`, and adds it to its container unless it is taken.
  private func deliver(_ value: JSONValue, heldBefore: Int) -> Bool {
    guard let place = currentPlace else { return append(value) }
    do {
      let isClaimed = try claim(value, place)
      guard isClaimed || place == .document else { return append(value) }
      heldBytes = heldBefore
      return true
    } catch {
      claimFailure = error
      return false
    }
  }

  /// Adds a value to the innermost container.
  private func append(_ value: JSONValue) -> Bool {
    let innermost = containers.count - 1
    guard containers[innermost].isObject else {
      containers[innermost].elements.append(value)
      return true
    }

    let key = containers[innermost].key
    containers[innermost].members.append(JSONValue.Member(key: key, value: value))
    let isTopObject = innermost == 0
    if isTopObject { return countToken(size: key.utf8.count) }
    return true
  }

  /// Nil if the value that is being read is too deep to be offered to `claim`.
  private var currentPlace: Place? {
    switch containers.count {
    case 0: .document
    case 1 where containers[0].isObject: .member(containers[0].key)
    case 1: .element
    case 2 where containers[0].isObject && !containers[1].isObject: .elementOfMember(containers[0].key)
    default: nil
    }
  }

  /// Sharing this pointer between threads is sound: it is written once, here, and yajl only reads through it.
  private nonisolated(unsafe) static let callbacks: UnsafePointer<yajl_callbacks> = {
    var table = yajl_callbacks()
    table.yajl_null = { context in
      withParser(context) { parser in parser.addScalar(.null) }
    }
    table.yajl_boolean = { context, flag in
      withParser(context) { parser in parser.addScalar(.bool(flag != 0)) }
    }
    table.yajl_number = { context, start, count in
      withParser(context) { parser in parser.addScalar(.number(text(start, count)), size: count) }
    }
    table.yajl_string = { context, start, count in
      withParser(context) { parser in parser.addScalar(.string(text(start, count)), size: count) }
    }
    table.yajl_map_key = { context, start, count in
      withParser(context) { parser in parser.setKey(text(start, count)) }
    }
    table.yajl_start_map = { context in
      withParser(context) { parser in parser.beginContainer(isObject: true) }
    }
    table.yajl_start_array = { context in
      withParser(context) { parser in parser.beginContainer(isObject: false) }
    }
    table.yajl_end_map = { context in
      withParser(context) { parser in parser.endContainer() }
    }
    table.yajl_end_array = table.yajl_end_map

    let pointer = UnsafeMutablePointer<yajl_callbacks>.allocate(capacity: 1)
    pointer.initialize(to: table)
    return UnsafePointer(pointer)
  }()
}

/// Runs `body` on the parser that yajl's context points to, and returns the result as yajl expects it.
private func withParser(_ context: UnsafeMutableRawPointer?, _ body: (JSONParser) -> Bool) -> Int32 {
  guard let context else { return 0 }
  let parser = Unmanaged<JSONParser>.fromOpaque(context).takeUnretainedValue()
  return body(parser) ? 1 : 0
}

private func text(_ start: UnsafeRawPointer?, _ count: Int) -> String {
  String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
}
