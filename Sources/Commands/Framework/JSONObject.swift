import Books
import Platform

/// A value that can stand in `--json` output.
protocol JSONWritable {
  func appendJSON(to bytes: inout [UInt8])
}

/// Members in the order written: `["added": 3, "names": names, "file": JSONObject(["path": path])]`.
struct JSONObject: JSONWritable, ExpressibleByDictionaryLiteral {
  var members: [(name: String, value: (any JSONWritable)?)]

  init(dictionaryLiteral members: (String, (any JSONWritable)?)...) { self.members = members }
  init(_ object: JSONObject) { self = object }

  func appendJSON(to bytes: inout [UInt8]) {
    bytes.append(UInt8(ascii: "{"))
    for (index, member) in members.enumerated() {
      if index > 0 { bytes += ", ".utf8 }
      member.name.appendJSON(to: &bytes)
      bytes += ": ".utf8
      if let value = member.value { value.appendJSON(to: &bytes) } else { bytes += "null".utf8 }
    }
    bytes.append(UInt8(ascii: "}"))
  }
}

extension String: JSONWritable {
  func appendJSON(to bytes: inout [UInt8]) {
    bytes.append(UInt8(ascii: "\""))
    for scalar in unicodeScalars {
      switch scalar {
      case "\"", "\\": bytes += [UInt8(ascii: "\\"), UInt8(ascii: scalar)]
      case "\n": bytes += "\\n".utf8
      default: scalar.appendForJSONString(to: &bytes)
      }
    }
    bytes.append(UInt8(ascii: "\""))
  }
}

extension Unicode.Scalar {
  /// Escapes more than JSON demands, so that the document is also safe on a terminal.
  func appendForJSONString(to bytes: inout [UInt8]) {
    guard isControl || isBidiControl else { return UTF8.encode(self) { bytes.append($0) } }
    bytes += ("\\u" + String(0x10000 + value, radix: 16).dropFirst()).utf8
  }
}

extension Array: JSONWritable where Element: JSONWritable {
  func appendJSON(to bytes: inout [UInt8]) {
    bytes.append(UInt8(ascii: "["))
    for (index, element) in enumerated() {
      if index > 0 { bytes += ", ".utf8 }
      element.appendJSON(to: &bytes)
    }
    bytes.append(UInt8(ascii: "]"))
  }
}

extension Double: JSONWritable {
  func appendJSON(to bytes: inout [UInt8]) { bytes += (isFinite ? description : "null").utf8 }
}

/// A value whose description is its JSON.
protocol JSONLiteral: JSONWritable, CustomStringConvertible {}

extension JSONLiteral {
  func appendJSON(to bytes: inout [UInt8]) { bytes += description.utf8 }
}

extension Bool: JSONLiteral {}
extension Int: JSONLiteral {}
extension Int64: JSONLiteral {}
extension UInt64: JSONLiteral {}
extension Rating: JSONLiteral {}
