import HTTP
import JSON

extension JSONValue {
  /// Nil unless the bytes are one JSON object.
  init?(reply: some Collection<UInt8>) {
    let limits = JSONParser.Limits(depth: 64, tokenBytes: 16 << 20, heldBytes: 64 << 20)
    let value = Array(reply).withUnsafeBufferPointer { try? JSONParser.value(of: $0, limits: limits) }
    guard let value, value.isObject else { return nil }
    self = value
  }

  /// Nil unless the bytes are one JSON object that has this member.
  init?(reply: [UInt8], having member: String) {
    guard let value = JSONValue(reply: reply), value.has(member) else { return nil }
    self = value
  }
}

extension Fetcher {
  /// The reply as `read` parses it. One for which `read` gives nil is a failure, never a miss.
  func json(
    at address: WebAddress, within allowance: Allowance, hasKey: Bool = false, read: ([UInt8]) -> JSONValue?
  ) throws(FetchError) -> JSONValue {
    var value: JSONValue?
    _ = try body(of: address, within: allowance, hasKey: hasKey) { body in
      value = read(body)
      return value != nil
    }
    return value ?? .null
  }
}
