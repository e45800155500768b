import CYAJL

/// Builds values from JSON that arrives in pieces. Comments, and several documents in a row, are allowed.
///
/// A document of any size can be read in bounded memory, since `claim` may take the values near its top as they end.
package final class JSONParser {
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

  package enum Place: Equatable, Sendable {
    case document
    /// In a document that is an array.
    case element
    /// In a document that is an object.
    case member(String)
    /// In an array that is such a member.
    case elementOfMember(String)
  }

  /// Returns true to take the value, which its container then goes without.
  package typealias Claim = (JSONValue, Place) throws -> Bool

  private struct Container {
    let isObject: Bool
    let heldBefore: Int
    var key: String = ""
    var members: [JSONValue.Member] = []
    var elements: [JSONValue] = []
  }

  private let limits: Limits
  private let claim: Claim
  private var handle: yajl_handle?
  private var open: [Container] = []
  private var held: Int = 0
  private var bytesSinceToken: Int = 0
  private var claimFailure: (any Error)?
  private var excess: JSONError.Cause?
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
      if place == .document, documents.count < 2 { documents.append(value) }
      return false
    }
    try parser.feed(bytes, countsLines: false)
    try parser.finish()
    guard documents.count == 1 else { throw parser.error(documents.isEmpty ? .truncated : .syntax("several values")) }
    return documents[0]
  }

  package func finish() throws {
    guard yajl_complete_parse(handle) == yajl_status_ok, open.isEmpty else { throw claimFailure ?? error(.truncated) }
  }

  package func feed(_ bytes: UnsafeBufferPointer<UInt8>, countsLines: Bool = true) throws {
    guard !bytes.isEmpty else { return }
    let waiting = bytesSinceToken + bytes.count
    bytesSinceToken = waiting
    guard yajl_parse(handle, bytes.baseAddress, bytes.count) == yajl_status_ok else {
      move(over: bytes.prefix(max(yajl_get_bytes_consumed(handle), 1) - 1))
      throw claimFailure ?? error(excess ?? .syntax(message))
    }
    if bytesSinceToken > limits.tokenBytes { throw error(.tooLarge) }
    if countsLines { move(over: bytes[...]) }
  }

  private func move(over bytes: Slice<UnsafeBufferPointer<UInt8>>) {
    line += bytes.reduce(0) { $0 &+ ($1 == 10 ? 1 : 0) }
    column = bytes.lastIndex(of: 10).map { bytes.endIndex - $0 } ?? column + bytes.count
  }

  private func error(_ cause: JSONError.Cause) -> JSONError { JSONError(line: line, column: column, cause: cause) }

  /// Such as "invalid char in json text", without yajl's "lexical error: " before it.
  private var message: String {
    guard let text = yajl_get_error(handle, 0, nil, 0) else { return "syntax error" }
    defer { yajl_free_error(handle, text) }
    let message = String(cString: text).drop { $0 != ":" }.dropFirst(2).prefix { $0 != "\n" }
    return String(message.last == "." ? message.dropLast() : message)
  }

  private func begin(isObject: Bool) -> Bool {
    open.append(Container(isObject: isObject, heldBefore: held))
    if open.count > limits.depth { excess = .tooDeep(limit: limits.depth) }
    return hold(0)
  }

  private func end() -> Bool {
    guard let container = open.popLast() else { return false }
    let value = container.isObject ? JSONValue.object(container.members) : .array(container.elements)
    return place(value, heldBefore: container.heldBefore)
  }

  private func name(_ key: String) -> Bool {
    if !open.isEmpty { open[open.count - 1].key = key }
    return hold(key.utf8.count, isLasting: open.count > 1)
  }

  private func add(_ value: JSONValue, size: Int = 0) -> Bool {
    let before = held
    return hold(size) && place(value, heldBefore: before)
  }

  private func hold(_ size: Int, isLasting: Bool = true) -> Bool {
    bytesSinceToken = 0
    if isLasting { held += size + MemoryLayout<JSONValue.Member>.stride }
    if size > limits.tokenBytes || held > limits.heldBytes { excess = .tooLarge }
    return excess == nil
  }

  private func place(_ value: JSONValue, heldBefore: Int) -> Bool {
    do {
      if let place = currentPlace, try claim(value, place) || place == .document {
        held = heldBefore
        return true
      }
    } catch {
      claimFailure = error
      return false
    }
    let last = open.count - 1
    guard open[last].isObject else {
      open[last].elements.append(value)
      return true
    }
    let key = open[last].key
    open[last].members.append(JSONValue.Member(key: key, value: value))
    // A key of the top object counts towards the memory limit only if `claim` did not take its value.
    return last > 0 || hold(key.utf8.count)
  }

  private var currentPlace: Place? {
    switch open.count {
    case 0: .document
    case 1: open[0].isObject ? .member(open[0].key) : .element
    case 2 where open[0].isObject && !open[1].isObject: .elementOfMember(open[0].key)
    default: nil
    }
  }

  /// yajl keeps this pointer, and never writes through it.
  private nonisolated(unsafe) static let callbacks: UnsafePointer<yajl_callbacks> = {
    var table = yajl_callbacks()
    table.yajl_null = { call($0) { $0.add(.null) } }
    table.yajl_boolean = { context, flag in call(context) { $0.add(.bool(flag != 0)) } }
    table.yajl_number = { context, start, count in call(context) { $0.add(.number(text(start, count)), size: count) } }
    table.yajl_string = { context, start, count in call(context) { $0.add(.string(text(start, count)), size: count) } }
    table.yajl_map_key = { context, start, count in call(context) { $0.name(text(start, count)) } }
    table.yajl_start_map = { call($0) { $0.begin(isObject: true) } }
    table.yajl_start_array = { call($0) { $0.begin(isObject: false) } }
    table.yajl_end_map = { call($0) { $0.end() } }
    table.yajl_end_array = { call($0) { $0.end() } }
    let pointer = UnsafeMutablePointer<yajl_callbacks>.allocate(capacity: 1)
    pointer.initialize(to: table)
    return UnsafePointer(pointer)
  }()
}

private func call(_ context: UnsafeMutableRawPointer?, _ body: (JSONParser) -> Bool) -> Int32 {
  guard let context else { return 0 }
  return body(Unmanaged<JSONParser>.fromOpaque(context).takeUnretainedValue()) ? 1 : 0
}

private func text(_ start: UnsafeRawPointer?, _ count: Int) -> String {
  String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
}
