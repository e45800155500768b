import Glibc
import Platform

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

/// One of XDG's base folders, which is `usual` under the home folder unless the variable names another.
func baseFolder(_ variable: String, else usual: String) throws -> String {
  // The XDG specification says to ignore a relative path.
  let isAbsolute = environment(variable)?.hasPrefix("/") == true
  if isAbsolute, let folder = try environmentPath(variable) { return folder }
  return Path.join(try homeFolder(), usual)
}

func homeFolder() throws -> String {
  if let home = try environmentPath("HOME") { return home }
  guard let user = getpwuid(getuid()) else { return "." }
  return try exactText(user.pointee.pw_dir, of: "the home")
}

/// Text from the system, which is refused rather than repaired if it is not UTF-8. `origin` is for the message.
func exactText(_ bytes: UnsafePointer<CChar>, of origin: String) throws -> String {
  if let text = String(validatingCString: bytes) { return text }
  // The query of a feed's URL may hold a key.
  let shown = String(cString: bytes).prefix { $0 != "?" }
  throw CommandError.failed("\(origin) '\(shown)' is not UTF-8; rename the file, or use a UTF-8 locale")
}
