import Books

/// An XML element with its attributes, its text and its children.
struct XMLElement {
  /// One attribute of the opening tag.
  struct Attribute {
    /// The name without its prefix.
    let name: String
    let value: String
  }

  var name: String
  var line: Int = 0
  var attributes: [Attribute] = []
  var text: String = ""
  var children: [XMLElement] = []

  /// The first child with this name.
  subscript(name: String) -> XMLElement? { children.first { $0.name == name } }

  func attribute(_ name: String) -> String? {
    attributes.first { $0.name == name }?.value
  }

  /// The elements at a path such as "authors/author".
  func all(_ path: String) -> [XMLElement] {
    var found = [self]
    for name in path.pieces(between: "/") {
      found = found.flatMap { parent in
        parent.children.filter { child in child.name == name }
      }
    }
    return found
  }

  /// The stripped text of the first element at a path, or nil if there is no such element.
  func text(_ path: String) -> String? {
    let element = path.has("/") ? all(path).first : self[path]
    return element?.text.stripped
  }

  /// The element as XML again, without its attributes.
  var markup: String {
    let escapedText = text.stripped.unicodeScalars.map(Self.escaped).joined()
    let childMarkup = children.map(\.markup).joined()
    return "<\(name)>\(escapedText)\(childMarkup)</\(name)>"
  }

  private static func escaped(_ scalar: Unicode.Scalar) -> String {
    switch scalar {
    case "&": "&amp;"
    case "<": "&lt;"
    default: String(scalar)
    }
  }

  /// The offset at which a file's markup starts, or nil if the file is not XML.
  ///
  /// The offset is past blank lines and the declaration, even a declaration whose start was cut off.
  static func markupStart(in head: UnsafeBufferPointer<UInt8>) -> Int? {
    let opening = UnsafeBufferPointer(rebasing: head.prefix(1024))
    let firstTag = opening.firstIndex(of: UInt8(ascii: "<"))

    if let declarationEnd = opening.position(of: "?>"), let firstTag {
      let isCutOff = firstTag > declarationEnd
      if isCutOff || opening[firstTag...].starts(with: "<?xml ".utf8) {
        return declarationEnd + "?>".utf8.count
      }
    }

    // A browser puts a sentence of its own above XML that is copied from its window.
    if let root = opening.position(of: "<GoodreadsResponse>"), root == firstTag {
      return root
    }

    let startsWithTag = head[...].stripped.first == UInt8(ascii: "<")
    return startsWithTag ? 0 : nil
  }
}
