import Glibc

/// A file operation that the system refused.
package struct FileError: Error, CustomStringConvertible {
  /// What was tried, such as "write".
  package let action: String
  package let path: String
  /// The value of `errno`.
  package let code: Int32

  /// Without a `code` this reads `errno`, so nothing may run between the call that failed and this one.
  package init(_ action: String, _ path: String, code: Int32 = errno) {
    self.action = action
    self.path = path
    self.code = code
  }

  package var description: String { "\(path): cannot \(action): \(reason)" }

  private var reason: String {
    let isNameNotUTF8 = code == EILSEQ || (code == ENOENT && Path.hasReplacementCharacter(path))
    if isNameNotUTF8 { return "a name in its path is not UTF-8; rename it" }
    return String(cString: strerror(code))
  }
}
