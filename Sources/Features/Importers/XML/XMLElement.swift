import Books

/// An element with its text and children.
struct XMLElement {
  var name: String
  var line: Int = 0
  /// Their names are without prefixes.
  var attributes: [(name: String, value: String)] = []
  var text: String = ""
  var children: [XMLElement] = []

  subscript(name: String) -> XMLElement? { children.first { $0.name == name } }

  func attribute(_ name: String) -> String? { attributes.first { $0.name == name }?.value }

  /// The elements at a path such as "authors/author".
  func all(_ path: String) -> [XMLElement] {
    path.pieces(between: "/").reduce([self]) { found, name in found.flatMap { $0.children.filter { $0.name == name } } }
  }

  /// Nil if there is no such element.
  func text(_ path: String) -> String? { (path.has("/") ? all(path).first : self[path])?.text.stripped }

  /// The element as XML again, without its attributes.
  var markup: String {
    let escaped = text.stripped.unicodeScalars.map { $0 == "&" ? "&amp;" : $0 == "<" ? "&lt;" : String($0) }
    return "<\(name)>" + escaped.joined() + children.map(\.markup).joined() + "</\(name)>"
  }

  /// Where the markup starts, past blank lines and the declaration, even one whose start was cut off.
  static func markupStart(in head: UnsafeBufferPointer<UInt8>) -> Int? {
    let opening = UnsafeBufferPointer(rebasing: head.prefix(1024))
    let firstTag = opening.firstIndex(of: UInt8(ascii: "<"))
    if let end = opening.position(of: "?>"),
      firstTag.map({ $0 > end || opening[$0...].starts(with: "<?xml ".utf8) }) == true
    {
      return end + 2
    }
    // A browser puts a sentence of its own above XML that is copied from its window.
    if let root = opening.position(of: "<GoodreadsResponse>"), root == firstTag { return root }
    return head[...].stripped.first == UInt8(ascii: "<") ? 0 : nil
  }
}
