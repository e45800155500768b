/// A small YAML file as a tree in which every part knows its line, for messages about what a person has typed.
///
///     run:                    pairs [("run", line 1,
///       format: [html]          pairs [("format", line 2, list [text "html"])])]
package struct YAMLOutline {
  /// What a part of the file is.
  package enum Content {
    case nothing
    case text(String)
    case list([YAMLOutline])
    case pairs([(key: YAMLOutline, value: YAMLOutline)])
  }

  private static let mostDepth: Int = 16

  package let line: Int
  package let content: Content

  /// Reads UTF-8 with at most one document, and no aliases.
  package init(bytes: [UInt8]) throws {
    var unread: [UInt8]? = bytes
    let events = YAMLEvents(tokenBytes: bytes.count + 1) { piece in
      guard let all = unread.take() else { return false }
      piece += all
      return true
    }

    self = try Self.next(in: events, depth: 0) ?? YAMLOutline(line: 1, content: .nothing)
    if case .endOfDocument = try events.next(), try Self.next(in: events, depth: 0) != nil {
      throw events.error(.syntax("a second document begins here"))
    }
  }

  private init(line: Int, content: Content) {
    self.line = line
    self.content = content
  }

  package var text: String? {
    guard case .text(let text) = content else { return nil }
    return text
  }

  /// Nil at the end of a list, a mapping or the text.
  private static func next(in events: YAMLEvents, depth: Int) throws -> YAMLOutline? {
    switch try events.next() {
    case .scalar(let text, let mayBeNull, _):
      return YAMLOutline(line: events.line, content: mayBeNull && text.isEmpty ? .nothing : .text(text))
    case .alias:
      throw events.error(.syntax("an alias cannot be used here; put quotes around text that starts with *"))
    case .start(let isMapping, _):
      guard depth < mostDepth else { throw events.error(.tooDeep(limit: mostDepth)) }
      let line = events.line
      var parts: [YAMLOutline] = []
      while let part = try next(in: events, depth: depth + 1) {
        parts.append(part)
      }
      return YAMLOutline(line: line, content: isMapping ? .pairs(pairs(of: parts)) : .list(parts))
    case .end, .endOfDocument, .endOfText:
      return nil
    }
  }

  private static func pairs(of parts: [YAMLOutline]) -> [(key: YAMLOutline, value: YAMLOutline)] {
    stride(from: 1, to: parts.count, by: 2).map { (key: parts[$0 - 1], value: parts[$0]) }
  }
}
