import Books

/// Tests and small repairs for the text of a cell.
extension String {
  /// Whether it is what people and programs write in a cell that has no value.
  var meansNothing: Bool {
    guard utf8.count <= 12 else { return false }
    return isOnlyPunctuation || ["n a", "na", "nan", "null", "nil", "none", "unknown", "not set", "0"].contains(folded)
  }

  /// Whether it is what people type where a cell would be empty. Unlike with `meansNothing`, no value of a text field
  /// looks like this.
  var isPlaceholder: Bool {
    guard utf8.count <= 6 else { return false }
    return [
      "-", "--", "---", "–", "—", "n/a", "n.a.", "#n/a", "na", "none", "null", "nan", "?", "tbd", "tba", "k.a.",
      "n.v.t.",
    ].contains(lowercased())
  }

  /// Programs write a year of 0 or 1 for no date. Calibre writes 101, which is still 100 in some time zones.
  var isNoDate: Bool {
    utf8.first == UInt8(ascii: "0") && ["0000", "0001-", "0100-", "0101-"].contains(where: hasPrefix)
  }

  /// Whether it is ASCII words one space apart, with nothing to clean. Most text is.
  var isPlainLine: Bool {
    withBytes { bytes in
      var previous = UInt8.space
      for byte in bytes {
        let isPrintable = byte >= .space && byte <= UInt8(ascii: "~")
        let isMarkup = byte == UInt8(ascii: "<") || byte == UInt8(ascii: "&")
        let isExtraSpace = byte == .space && previous == .space
        if !isPrintable || isMarkup || isExtraSpace { return false }
        previous = byte
      }
      return previous != .space
    }
  }

  /// A quick test on the bytes. Beyond ASCII, all counts as a letter but Latin-1's signs and most other symbols.
  var hasLetterOfAnyScript: Bool {
    // In UTF-8, the letters from "À" on start with this byte or a higher one.
    let firstLeadOfLetters: UInt8 = 0xC3
    // Dashes, arrows, stars and ticks start with this one.
    let leadOfSymbols: UInt8 = 0xE2
    return withBytes { bytes in
      bytes.contains { byte in byte.isLetter || (byte >= firstLeadOfLetters && byte != leadOfSymbols) }
    }
  }

  var isBracketed: Bool { hasPrefix("[") && hasSuffix("]") }

  /// An id as it was before a spreadsheet made "1234.0" or "1,234" of it.
  var asID: String {
    if isDigits { return self }
    return LooseNumber.ungrouped(self) ?? withoutFloatPoint
  }

  /// "8" for the "8.0" that a spreadsheet or a data frame made of it.
  var withoutFloatPoint: String {
    let zero = UInt8(ascii: "0")
    guard utf8.last == zero, let (whole, fraction) = cut(at: ".") else { return self }
    guard whole.isDigits, fraction.utf8.allSatisfy({ $0 == zero }) else { return self }
    return whole
  }

  /// The items of "['a', 'b']", which is how data frames save a list. Nil for any other text.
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

  /// The text with its line ends cleaned. Those inside JSON strings are escaped, so `TextStream` has not seen them.
  var withLineFeeds: String {
    guard has("\r") || has("\0") else { return self }
    var cleaner = TextCleaner()
    var bytes: [UInt8] = []
    cleaner.clean(Array(utf8), isLast: true, into: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }
}
