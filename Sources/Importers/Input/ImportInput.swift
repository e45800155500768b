import Platform

/// Where the bytes to import come from.
package struct ImportInput: Sendable {
  /// What messages call it.
  package var name: String
  let origin: ByteStream.Origin

  /// "-" is standard input.
  package init(path: String) {
    name = path == "-" ? "standard input" : path
    origin = path == "-" ? .standardInput : .file(path)
  }

  package init(bytes: [UInt8], name: String) {
    self.name = name
    origin = .memory(bytes)
  }
}
