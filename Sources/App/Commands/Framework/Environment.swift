import Glibc

/// An environment variable, unless it is empty.
func environment(_ name: String) -> String? {
  guard let value = getenv(name), value.pointee != 0 else { return nil }
  return String(cString: value)
}

/// An environment variable that names a file or a folder, unless it is empty. Throws if it is not UTF-8.
func environmentPath(_ name: String) throws -> String? {
  guard let value = getenv(name), value.pointee != 0 else { return nil }
  return try exactText(value, of: name)
}

/// Text from the system, which is refused rather than repaired if it is not UTF-8. `origin` is for the message.
func exactText(_ bytes: UnsafePointer<CChar>, of origin: String) throws -> String {
  if let text = String(validatingCString: bytes) { return text }
  // The query of a feed's URL may hold a key.
  let shown = String(cString: bytes).prefix { $0 != "?" }
  throw CommandError.failed("\(origin) '\(shown)' is not UTF-8; rename the file, or use a UTF-8 locale")
}
