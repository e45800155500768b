import JSON

extension JSONValue {
  /// Whether the value is an object or an array.
  var isContainer: Bool { isObject || isArray }

  /// Every string, number and boolean inside, in order.
  var leaves: [String] {
    if let text { return [text] }
    let children = isObject ? members.map(\.value) : elements
    return children.flatMap(\.leaves)
  }

  /// The text of a value that is text, or of an object that wraps some, such as `{"name": "Penguin"}`.
  var label: String? { text ?? self["name"].text ?? self["value"].text ?? self["text"].text ?? self["key"].text }

  /// The dates of a reading as a range, such as "2020..2021-03" for `{"started": "2020", "finished": "2021-03"}`.
  var readingRange: String {
    let started = self["started"].text ?? ""
    let finished = self["finished"].text ?? ""
    return started + ".." + finished
  }

  /// The member `key` if the object has it, even as `null`, and otherwise the member `fallback`.
  subscript(key: String, or fallback: String) -> JSONValue {
    has(key) ? self[key] : self[fallback]
  }
}
