import Books
import Platform

/// One property in the YAML at the top of a note.
struct NoteProperty {
  let name: String
  /// Its whole lines, with the name: `year: 1815`.
  var yaml: String

  /// Obsidian writes all properties again in its own way when one changes, so quotes and layout do not count.
  var hash: String { String(SHA256.hex(of: Self.withoutLayout(yaml)).prefix(6)) }

  /// Groups lines of YAML into properties. A line that is empty, indented or an item of a list continues the last.
  static func parse(_ lines: ArraySlice<String>) -> [NoteProperty] {
    var properties: [NoteProperty] = []
    for line in lines {
      if let last = properties.indices.last, isContinuation(line) {
        properties[last].yaml += "\n" + line
      } else {
        let name = line.cut(at: ":")?.before ?? line
        properties.append(NoteProperty(name: withoutLayout(name), yaml: line))
      }
    }
    return properties
  }

  private static func isContinuation(_ line: String) -> Bool {
    guard let first = line.utf8.first else { return true }
    return " \t\r-".utf8.contains(first)
  }

  /// For each byte, whether it is white space, a quote or one of YAML's marks for a list.
  private static let isLayout: [Bool] = (UInt8.min...UInt8.max).map { byte in
    byte.isControlCharacter || #" "'\[],-"#.utf8.contains(byte)
  }

  private static func withoutLayout(_ yaml: String) -> String {
    let content = yaml.utf8.filter { !isLayout[Int($0)] }
    return String(decoding: content, as: UTF8.self)
  }
}
