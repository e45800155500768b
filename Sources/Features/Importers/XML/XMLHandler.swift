import Books
import CXML

/// Receives the parts of a document as `XMLScanner` finds them. Names and bytes are valid only during each call.
protocol XMLHandler: AnyObject {
  func begin(_ tag: XMLTag) throws
  func add(text: UnsafeBufferPointer<UInt8>) throws
  func end(_ name: XMLName) throws
}

/// The name of a tag or an attribute, without its prefix, in libxml2's own memory.
///
/// It is compared with a literal without making a string: `name.matches("row")`, or `case "row":` in a `switch`.
struct XMLName: CustomStringConvertible {
  /// The name's bytes, which end with a zero.
  let start: UnsafePointer<UInt8>

  var description: String { String(cString: start) }

  @inline(__always)
  func matches(_ literal: StaticString) -> Bool {
    // The range includes the closing zero, so a longer name does not match.
    for index in 0...literal.utf8CodeUnitCount where literal.utf8Start[index] != start[index] {
      return false
    }
    return true
  }

  @inline(__always)
  static func ~= (literal: StaticString, name: XMLName) -> Bool {
    name.matches(literal)
  }
}

/// An opening tag with its attributes, in libxml2's own memory.
struct XMLTag {
  let name: XMLName
  let prefix: XMLName?
  let namespace: XMLName?
  let attributeCount: Int
  /// Five pointers for each attribute: its name, prefix and namespace, and the start and end of its value.
  let attributes: UnsafeMutablePointer<UnsafePointer<UInt8>?>?
  let context: xmlParserCtxtPtr?

  var line: Int { Int(xmlSAX2GetLineNumber(context)) }

  /// Calls `body` with the name and the value of each attribute.
  @inline(__always)
  func forEachAttribute(_ body: (XMLName, UnsafeBufferPointer<UInt8>) -> Void) {
    guard let attributes else { return }

    for index in 0..<attributeCount {
      let pointers = attributes + 5 * index
      guard let name = pointers[0], let valueStart = pointers[3], let valueEnd = pointers[4] else { continue }
      body(XMLName(start: name), UnsafeBufferPointer(start: valueStart, count: valueEnd - valueStart))
    }
  }

  /// The value of the first attribute with this name.
  subscript(wanted: StaticString) -> String? {
    var found: String?
    forEachAttribute { name, value in
      if found == nil, name.matches(wanted) {
        found = String(utf8: value[...])
      }
    }
    return found
  }
}
