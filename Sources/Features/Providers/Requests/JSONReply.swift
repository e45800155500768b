import HTTP
import JSON

extension JSONValue {
  /// Nil unless the bytes are one JSON object.
  init?(reply: some Collection<UInt8>) {
    let limits = JSONParser.Limits(depth: 64, tokenBytes: 16 << 20, heldBytes: 64 << 20)
    guard let value = Array(reply).withUnsafeBufferPointer({ try? JSONParser.value(of: $0, limits: limits) }),
      value.isObject
    else { return nil }
    self = value
  }
}

extension Fetcher {
  /// The reply as `read` takes it. One that it cannot take is a failure, never a miss.
  func json(
    at address: WebAddress, within allowance: Allowance, hasKey: Bool = false, read: ([UInt8]) -> JSONValue?
  ) throws(FetchError) -> JSONValue {
    var value: JSONValue?
    _ = try body(of: address, within: allowance, hasKey: hasKey) {
      value = read($0)
      return value != nil
    }
    return value ?? .null
  }
}
