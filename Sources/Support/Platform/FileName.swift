/// File names for things that users name, such as tags.
package enum FileName {
  /// A readable stem that is safe on every common file system, holds no dot, and depends on nothing but `name`.
  ///
  /// Different names get different stems, even where file names ignore case. Lower-case words keep their spelling,
  /// with `_` for a space: `book-club`, `to_lend`, `日本文学`. Any other name ends in `--` and a hash of itself, so
  /// that "C++" is `c-plus-plus--` and eight digits.
  package static func stem(for name: String) -> String {
    let words = words(in: name)
    if isPlain(name, words: words) {
      return String(name.map { $0 == " " ? "_" : $0 })
    }
    let hash = SHA256.hex(of: name).prefix(hashDigits)
    return readablePart(of: words) + "--" + hash
  }

  private static let hashDigits: Int = 8
  /// In bytes. It leaves room for a prefix, the hash and an extension within the 143 that eCryptfs allows.
  private static let longestReadablePart: Int = 96
  private static let spelledOut: [Unicode.Scalar: String] = ["+": "plus", "#": "sharp", "&": "and"]
  private static let windowsDevices: Set<String> = Set(
    ["con", "prn", "aux", "nul"] + (0...9).flatMap { ["com\($0)", "lpt\($0)"] })

  /// The words joined by hyphens, and cut short if they are too long.
  private static func readablePart(of words: [String]) -> String {
    var readable = ""
    for character in words.joined(separator: "-") {
      guard readable.utf8.count + character.utf8.count <= longestReadablePart else { break }
      readable.append(character)
    }
    if readable.last == "-" {
      readable.removeLast()
    }
    return readable.isEmpty ? "untitled" : readable
  }

  /// Whether the name needs no hash: it is nothing but its lower-case words, one space or hyphen apart.
  private static func isPlain(_ name: String, words: [String]) -> Bool {
    let hyphenated = name.utf8.map { $0 == UInt8(ascii: " ") ? UInt8(ascii: "-") : $0 }
    guard (1...longestReadablePart).contains(hyphenated.count) else { return false }
    guard hyphenated.elementsEqual(words.joined(separator: "-").utf8) else { return false }
    guard !windowsDevices.contains(name) else { return false }

    // "ß" and "ς" are lower case, yet some file systems take them for "ss" and "σ".
    return name.uppercased().lowercased() == name
  }

  /// The words in lower case and without apostrophes. "Children's C++" has `childrens`, `c`, `plus` and `plus`.
  private static func words(in name: String) -> [String] {
    var spaced = String.UnicodeScalarView()
    for scalar in name.lowercased().unicodeScalars where scalar != "'" && scalar != "’" {
      if let word = spelledOut[scalar] {
        spaced.append(contentsOf: " \(word) ".unicodeScalars)
      } else if isPartOfWord(scalar) {
        spaced.append(scalar)
      } else {
        spaced.append(" ")
      }
    }
    return spaced.split(separator: " ").map(String.init)
  }

  private static func isPartOfWord(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.properties.generalCategory {
    case .lowercaseLetter, .modifierLetter, .otherLetter, .decimalNumber, .nonspacingMark, .spacingMark:
      !scalar.properties.isDefaultIgnorableCodePoint
    default: false
    }
  }
}
