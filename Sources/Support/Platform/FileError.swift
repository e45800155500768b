import Glibc

/// A file operation that the system refused.
package struct FileError: Error, CustomStringConvertible {
  /// What was tried, such as "write".
  package let action: String
  package let path: String
  package let code: Int32

  package init(_ action: String, _ path: String, code: Int32 = errno) {
    self.action = action
    self.path = path
    self.code = code
  }

  package var description: String {
    let isNotText = code == EILSEQ || (code == ENOENT && Path.hasLostBytes(path))
    return "\(path): cannot \(action): "
      + (isNotText ? "a name in its path is not UTF-8; rename it" : String(cString: strerror(code)))
  }
}
