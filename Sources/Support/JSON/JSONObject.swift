import Platform

/// A value that can be a member of a `JSONObject`.
package protocol JSONWritable {
  func appendJSON(to bytes: inout [UInt8])
}

/// An object to be written. Its members keep their order.
///
///     let object: JSONObject = ["added": 3, "names": names, "file": JSONObject(["path": path])]
package struct JSONObject: JSONWritable, ExpressibleByDictionaryLiteral {
  package var members: [(name: String, value: (any JSONWritable)?)]

  package init(dictionaryLiteral members: (String, (any JSONWritable)?)...) { self.members = members }

  /// Gives a literal its type where Swift would not infer it, as inside another literal or a closure.
  package init(_ object: JSONObject) { self = object }

  package static func + (first: JSONObject, rest: JSONObject) -> JSONObject {
    var object = first
    object.members += rest.members
    return object
  }

  package func appendJSON(to bytes: inout [UInt8]) {
    bytes.put("{")
    bytes.put(each: members, separator: ", ") { bytes, member in
      bytes.json("", string: member.name)
      bytes.put(": ")
      if let value = member.value {
        value.appendJSON(to: &bytes)
      } else {
        bytes.put("null")
      }
    }
    bytes.put("}")
  }
}

extension String: JSONWritable {
  package func appendJSON(to bytes: inout [UInt8]) { bytes.json("", string: self) }
}

extension Array: JSONWritable where Element: JSONWritable {
  package func appendJSON(to bytes: inout [UInt8]) {
    bytes.json("", array: self, separator: ", ") { bytes, element in
      element.appendJSON(to: &bytes)
    }
  }
}

extension Double: JSONWritable {
  /// JSON has no infinity and no NaN, so they are written as `null`.
  package func appendJSON(to bytes: inout [UInt8]) {
    let number = isFinite ? self : nil
    bytes.json("", literal: number)
  }
}

/// A value whose description is its JSON.
package protocol JSONLiteral: JSONWritable, CustomStringConvertible {}

extension JSONLiteral {
  package func appendJSON(to bytes: inout [UInt8]) { bytes.json("", literal: self) }
}

extension Bool: JSONLiteral {}
extension Int: JSONLiteral {}
extension Int64: JSONLiteral {}
extension UInt64: JSONLiteral {}
