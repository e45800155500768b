import Books
import JSON

/// Reads YAML by its lines alone, without parsing it. That shows what a text is about even if it is not valid.
struct YAMLLines {
  /// One line that is neither blank nor a comment.
  ///
  /// `  - title: Emma` is indented, is an item, and has the key "title" and the value "Emma".
  struct Line {
    let isIndented: Bool
    let isItem: Bool
    let key: String?
    let value: String

    /// Such as `---`, `...` and `%YAML 1.1`.
    var isMarker: Bool {
      guard !isIndented, !isItem, key == nil else { return false }
      return value == "---" || value == "..." || ["--- ", "%YAML", "%TAG"].contains(where: value.hasPrefix)
    }
  }

  private static let mostLines: Int = 400
  private static let longestLine: Int = 1024

  let lines: [Line]

  init(_ bytes: some Collection<UInt8>) {
    var lines: [Line] = []
    var rest = bytes[...]
    while !rest.isEmpty, lines.count < Self.mostLines {
      let lineBytes = rest.prefix { $0 != .lineFeed }
      rest = rest[lineBytes.endIndex...].dropFirst()

      let text = String(decoding: lineBytes.prefix(Self.longestLine), as: UTF8.self)
      if let line = Self.line(text) {
        lines.append(line)
      }
    }
    self.lines = lines
  }

  /// The keys at the top with their values, and under each the items or the keys of the lines below it.
  var mapping: JSONValue {
    var members: [JSONValue.Member] = []
    for line in lines {
      let value = Self.roughValue(line.value)
      if !line.isIndented, !line.isItem, let key = line.key {
        members.append(JSONValue.Member(key: key, value: value))
        continue
      }

      guard let last = members.indices.last else { continue }
      let present = members[last].value
      if let key = line.key, present == .null || present.isObject {
        members[last].value = .object(present.members + [JSONValue.Member(key: key, value: value)])
      } else if let key = line.key {
        // A key that is indented by mistake.
        members.append(JSONValue.Member(key: key, value: value))
      } else if line.isItem, !present.isObject {
        members[last].value = .array(present.elements + [value])
      }
    }
    return .object(members)
  }

  private static func roughValue(_ text: String) -> JSONValue {
    let unquoted = text.filter { $0 != "\"" && $0 != "'" }.stripped
    if unquoted.isEmpty || unquoted.hasPrefix("# ") { return .null }
    return .string(unquoted)
  }

  private static func line(_ text: String) -> Line? {
    var rest = text.stripped
    guard !rest.isEmpty, !rest.hasPrefix("#") else { return nil }
    let isIndented = text.hasPrefix(" ") || text.hasPrefix("\t")

    let isItem = rest == "-" || rest.hasPrefix("- ")
    if isItem {
      rest = String(rest.dropFirst()).stripped
    }

    guard let parts = (rest + " ").cut(at: ": "), !rest.hasPrefix("--- ") else {
      return Line(isIndented: isIndented, isItem: isItem, key: nil, value: rest)
    }
    return Line(isIndented: isIndented, isItem: isItem, key: parts.before.stripped, value: parts.after.stripped)
  }
}
