import Books

/// One entry of a list such as "translator: Ann Lee; editor: Bo Chen".
struct LabelledText {
  /// Nil for an entry without a colon.
  let label: String?
  let text: String

  /// The entries of a list, in which a backslash makes the next character literal.
  static func all(in list: String) -> [LabelledText] {
    list.pieces(between: ";").map(LabelledText.init(entry:))
  }

  private init(entry: String) {
    let parts = entry.pieces(between: ":", keepingEmpty: true)
    guard parts.count > 1 else {
      label = nil
      text = entry.unescaped.composed
      return
    }

    // The text may have colons of its own, so it is all that follows the label's.
    let rest = entry.withBytes { bytes in
      let colon = bytes[parts[0].utf8.count...].firstIndex(of: UInt8(ascii: ":")) ?? 0
      return String(utf8: bytes[(colon + 1)...].stripped)
    }
    label = parts[0].unescaped.composed
    text = rest.unescaped.composed
  }
}
