/// Reads a book's place in a series, by itself or at the end of a title.
extension SeriesPlace {
  private typealias Bytes = Slice<UnsafeBufferPointer<UInt8>>

  /// Reads "Discworld, #3", "Discworld #3", "Discworld, Book 3" or "Discworld (3)". Nil if there is no number.
  package init?(numbered text: String) {
    let place = text.withBytes { bytes -> SeriesPlace? in
      guard let (name, number) = Self.nameAndNumber(in: bytes) else { return nil }
      return Self.place(name: name, number: number)
    }
    guard let place else { return nil }
    self = place
  }

  /// Reads a cell or an option that names a series, with or without a number.
  ///
  /// The years in "Night Harbour (2019 - 2022)" tell that series from another of its name, and stay in the name.
  package init(written text: String) {
    guard let place = SeriesPlace(numbered: text), !Self.endsInYears(text) else {
      self.init(name: text)
      return
    }
    self = place
  }

  private static func endsInYears(_ text: String) -> Bool {
    guard text.hasSuffix(")") || text.hasSuffix("]") else { return false }
    guard let opening = text.lastIndex(where: "([".contains) else { return false }

    let digits = text[opening...].dropFirst().drop { $0 == " " }.prefix(while: \.isNumber)
    guard let year = Int(digits) else { return false }
    return (1500...2100).contains(year)
  }

  /// Takes "(Discworld, #3; Witches, #1)" off the end of a title. Other brackets are part of the title.
  ///
  /// A title may have two such suffixes, as in "Equal Rites (Discworld #3) (Witches #1)".
  package static func split(title: String) -> (title: String, series: [SeriesPlace]) {
    guard let last = splitLastSuffix(from: title) else { return (title, []) }
    guard let earlier = splitLastSuffix(from: last.title) else { return last }
    return (earlier.title, earlier.series + last.series)
  }

  /// Nil unless the title ends in brackets that hold at least one numbered series.
  private static func splitLastSuffix(from title: String) -> (title: String, series: [SeriesPlace])? {
    guard title.utf8.last == UInt8(ascii: ")") else { return nil }

    return title.withBytes { bytes in
      guard let opening = openingOfFinalBrackets(in: bytes), opening > 0 else { return nil }

      let parts = String(utf8: bytes[(opening + 1)..<(bytes.count - 1)]).pieces(between: ";")
      var places = parts.compactMap { part in SeriesPlace(numbered: part) }
      guard !places.isEmpty else { return nil }

      // Beside a numbered series, a part without a number is a series too.
      if places.count < parts.count {
        places = parts.map { part in SeriesPlace(numbered: part) ?? SeriesPlace(name: part) }
      }
      return (String(utf8: bytes[..<opening].stripped), places)
    }
  }

  /// The index of the "(" that matches the final ")".
  private static func openingOfFinalBrackets(in bytes: UnsafeBufferPointer<UInt8>) -> Int? {
    var depth = 0
    for index in bytes.indices.reversed() {
      if bytes[index] == UInt8(ascii: ")") { depth += 1 }
      if bytes[index] == UInt8(ascii: "(") { depth -= 1 }
      if depth == 0 { return index }
    }
    return nil
  }

  private static func nameAndNumber(in bytes: UnsafeBufferPointer<UInt8>) -> (name: Bytes, number: Bytes)? {
    // "Discworld (3)" or "Discworld [#3]".
    let endsInBracket = bytes.last == UInt8(ascii: ")") || bytes.last == UInt8(ascii: "]")
    if endsInBracket, let opening = bytes.lastIndex(where: { $0 == UInt8(ascii: "(") || $0 == UInt8(ascii: "[") }) {
      var number = bytes[(opening + 1)..<(bytes.count - 1)]
      if number.first == UInt8(ascii: "#") { number = number.dropFirst() }
      return (bytes[..<opening], number)
    }

    // "Discworld #3".
    if let hash = bytes.lastIndex(of: UInt8(ascii: "#")) { return (bytes[..<hash], bytes[(hash + 1)...]) }

    // "Discworld, Book 3".
    guard let wordStart = bytes.position(of: " Book ") ?? bytes.position(of: " book ") else { return nil }
    let wordEnd = wordStart + " Book ".utf8.count
    return (bytes[..<wordStart], bytes[wordEnd...])
  }

  /// Nil unless there is a name, and the number starts with a digit.
  private static func place(name: Bytes, number: Bytes) -> SeriesPlace? {
    var name = name.stripped
    if name.last == UInt8(ascii: ",") { name = name.dropLast().stripped }
    let number = number.stripped

    guard !name.isEmpty, number.first?.isDigit == true else { return nil }
    return SeriesPlace(name: String(utf8: name), number: String(utf8: number))
  }
}
