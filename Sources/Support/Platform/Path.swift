import Glibc

/// Paths as text.
package enum Path {
  package static func join(_ folder: String, _ name: String) -> String {
    if folder.utf8.last == slash { return folder + name }
    return folder + "/" + name
  }

  /// The last part of the path: `c.txt` for `a/b/c.txt`.
  package static func name(of path: String) -> String {
    guard let last = path.utf8.split(separator: slash).last else { return path }
    return String(decoding: last, as: UTF8.self)
  }

  /// The path without its last part: `a/b` for `a/b/c.txt`, and `.` for `c.txt`.
  package static func folder(of path: String) -> String {
    var bytes = path.utf8[...]
    while bytes.count > 1, bytes.last == slash {
      bytes.removeLast()
    }

    guard let lastSlash = bytes.lastIndex(of: slash) else { return "." }
    if lastSlash == bytes.startIndex { return "/" }
    return String(decoding: bytes[..<lastSlash], as: UTF8.self)
  }

  /// The name without its last extension.
  package static func stem(of path: String) -> String {
    let name = name(of: path)
    guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return name }
    return String(name[..<dot])
  }

  /// In lower case and without the dot; empty if there is none.
  package static func fileExtension(of path: String) -> String {
    let stemAndDotLength = stem(of: path).count + 1
    return name(of: path).dropFirst(stemAndDotLength).lowercased()
  }

  /// From the root, with links followed as far as the path exists. If that is not UTF-8, the path stays as it is.
  package static func absolute(_ path: String) -> String {
    if let absolute = String(validating: resolved(path), as: UTF8.self) { return absolute }
    if path.utf8.first == slash { return path }
    return join(".", path)
  }

  /// The file to replace when `path` is written: the one that it leads to, if it is a link.
  package static func target(of path: String) throws(FileError) -> String {
    let target = absolute(path)
    // A link that leads somewhere is left unresolved only if the path that it leads to is not UTF-8.
    if Files.isLink(target), Files.exists(target) { throw FileError("follow the link", path, code: EILSEQ) }
    return target
  }

  /// The path itself if it exists, or else the nearest above it that does.
  package static func nearestExisting(_ path: String) -> String {
    var nearest = path
    while !Files.exists(nearest), folder(of: nearest) != nearest {
      nearest = folder(of: nearest)
    }
    return nearest
  }

  /// Whether both paths are the same once links are followed. The file need not exist.
  package static func areSame(_ one: String, _ other: String) -> Bool { resolved(one) == resolved(other) }

  /// Whether the path is below the folder once links are followed.
  package static func isInside(_ path: String, folder: String) -> Bool {
    resolved(path).starts(with: withTrailingSlash(resolved(folder)))
  }

  /// Whether it came from a name that is not UTF-8, and so no longer leads to its file.
  package static func hasReplacementCharacter(_ path: String) -> Bool { path.unicodeScalars.contains("\u{FFFD}") }

  private static let slash: UInt8 = UInt8(ascii: "/")

  /// The bytes of the absolute path, with links followed as far as the path exists.
  private static func resolved(_ path: String) -> [UInt8] {
    if let resolved = realpath(path, nil) {
      defer { free(resolved) }
      return Array(UnsafeRawBufferPointer(start: resolved, count: strlen(resolved)))
    }
    let folder = folder(of: path)
    if folder == path { return Array(path.utf8) }
    return withTrailingSlash(resolved(folder)) + name(of: path).utf8
  }

  private static func withTrailingSlash(_ folder: [UInt8]) -> [UInt8] {
    folder.last == slash ? folder : folder + [slash]
  }
}
