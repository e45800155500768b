extension SeriesPlace {
  /// Reads "Discworld, #3", "Discworld #3", "Discworld, Book 3" or "Discworld (3)". Nil if there is no number.
  package init?(numbered text: String) {
    let place: SeriesPlace? = text.withBytes { bytes in
      let isBracketed = bytes.last == UInt8(ascii: ")") || bytes.last == UInt8(ascii: "]")
      let opening = isBracketed ? bytes.lastIndex { $0 == UInt8(ascii: "(") || $0 == UInt8(ascii: "[") } : nil
      if let opening {
        let inner = bytes[(opening + 1)..<(bytes.count - 1)]
        return Self.place(bytes[..<opening], inner.first == UInt8(ascii: "#") ? inner.dropFirst() : inner)
      }
      if let hash = bytes.lastIndex(of: UInt8(ascii: "#")) { return Self.place(bytes[..<hash], bytes[(hash + 1)...]) }
      guard let word = bytes.position(of: " Book ") ?? bytes.position(of: " book ") else { return nil }
      return Self.place(bytes[..<word], bytes[(word + 6)...])
    }
    guard let place else { return nil }
    self = place
  }

  /// Takes "(Discworld, #3; Witches, #1)" off the end of a title. Other brackets are part of the title.
  package static func split(title: String) -> (title: String, series: [SeriesPlace]) {
    let last = splitOnce(title)
    guard !last.series.isEmpty else { return last }
    let earlier = splitOnce(last.title)
    return earlier.series.isEmpty ? last : (earlier.title, earlier.series + last.series)
  }

  private static func splitOnce(_ title: String) -> (title: String, series: [SeriesPlace]) {
    guard title.utf8.last == UInt8(ascii: ")") else { return (title, []) }
    return title.withBytes { bytes in
      var depth = 0
      let opening = bytes.lastIndex { byte in
        depth += byte == UInt8(ascii: ")") ? 1 : byte == UInt8(ascii: "(") ? -1 : 0
        return depth == 0
      }
      guard let opening, opening > 0 else { return (title, []) }
      let parts = String(utf8: bytes[(opening + 1)..<(bytes.count - 1)]).pieces(between: ";")
      let places = parts.compactMap { SeriesPlace(numbered: $0) }
      guard !places.isEmpty else { return (title, []) }
      let all = places.count == parts.count ? places : parts.map { SeriesPlace(numbered: $0) ?? SeriesPlace(name: $0) }
      return (String(utf8: bytes[..<opening].stripped), all)
    }
  }

  private typealias Bytes = Slice<UnsafeBufferPointer<UInt8>>

  private static func place(_ name: Bytes, _ number: Bytes) -> SeriesPlace? {
    var name = name.stripped
    if name.last == UInt8(ascii: ",") { name = name.dropLast().stripped }
    guard !name.isEmpty, number.stripped.first?.isDigit == true else { return nil }
    return SeriesPlace(name: String(utf8: name), number: String(utf8: number.stripped))
  }
}
