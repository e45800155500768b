import Books

extension String {
  /// What people and programs write in a cell that has no value.
  var meansNothing: Bool {
    utf8.count <= 12
      && (isJustMarks || ["n a", "na", "nan", "null", "nil", "none", "unknown", "not set", "0"].contains(folded))
  }

  /// What people type where a cell would be empty. Unlike `meansNothing`, no value of a text field looks like this.
  var isPlaceholder: Bool {
    utf8.count <= 6
      && [
        "-", "--", "---", "–", "—", "n/a", "n.a.", "#n/a", "na", "none", "null", "nan", "?", "tbd", "tba", "k.a.",
        "n.v.t.",
      ].contains(lowercased())
  }

  /// Programs write a year of 0 or 1 for no date. Calibre writes 101, which is still 100 in some time zones.
  var isNoDate: Bool {
    utf8.first == UInt8(ascii: "0") && ["0000", "0001-", "0100-", "0101-"].contains(where: hasPrefix)
  }

  /// Most text is ASCII words one space apart, with nothing to clean.
  var isPlainLine: Bool {
    withBytes { bytes in
      var previous: UInt8 = 32
      for byte in bytes {
        let isMarkup = byte == UInt8(ascii: "<") || byte == UInt8(ascii: "&")
        if byte &- 32 > 94 || isMarkup || (byte == 32 && previous == 32) { return false }
        previous = byte
      }
      return previous != 32
    }
  }

  var isBracketed: Bool { hasPrefix("[") && hasSuffix("]") }

  /// An id as it was before a spreadsheet made "1234.0" or "1,234" of it.
  var asID: String { isDigits ? self : LooseNumber.ungrouped(self) ?? withoutFloatPoint }

  /// "8" for the "8.0" that a spreadsheet or a data frame made of it.
  var withoutFloatPoint: String {
    guard utf8.last == UInt8(ascii: "0"), let (whole, fraction) = cut(at: "."), whole.isDigits,
      fraction.utf8.allSatisfy({ $0 == UInt8(ascii: "0") })
    else { return self }
    return whole
  }

  /// The items of "['a', 'b']", which is how data frames save a list.
  var bracketedItems: [String]? {
    guard utf8.first == UInt8(ascii: "["), utf8.last == UInt8(ascii: "]") else { return nil }
    var rest = unicodeScalars.dropFirst().dropLast()
    var items: [String] = []
    while let quote = rest.first {
      guard quote == "'" || quote == "\"", let end = rest.dropFirst().firstIndex(of: quote) else { return nil }
      items.append(String(rest[..<end].dropFirst()).stripped)
      rest = rest[end...].dropFirst().drop { $0 == "," || $0 == " " }
    }
    return items.filter { !$0.isEmpty }
  }
}

extension Array where Element: Hashable {
  mutating func removeRepeats() {
    if count > 8 { return removeRepeats { $0 } }
    for index in indices.reversed() where self[..<index].contains(self[index]) { remove(at: index) }
  }

  mutating func removeRepeats<Key: Hashable>(by key: (Element) -> Key) {
    guard count > 1 else { return }
    if count == 2 { return key(self[0]) == key(self[1]) ? removeLast(1) : () }
    var seen: Set<Key> = []
    self = filter { seen.insert(key($0)).inserted }
  }
}

extension String {
  /// Line ends inside JSON strings are escaped, so the text stream has not seen them.
  var withLineFeeds: String {
    guard has("\r") || has("\0") else { return self }
    var (cleaner, bytes) = (TextCleaner(isWindows1252: false), [UInt8]())
    cleaner.clean(Array(utf8), isLast: true, into: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }
}
