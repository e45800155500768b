import Books
import Platform

/// An `@book` for each book, in UTF-8.
package struct BibTeXExport: BookEncoder {
  static let opening: String = "% Made with shelfie\n"

  private let keys: StableKeys

  package init(keys: StableKeys) { self.keys = keys }

  package func start(_ output: inout [UInt8]) { output.put(text: Self.opening) }

  package func add(_ shown: ShownBook, to output: inout [UInt8]) {
    let book = shown.book
    let citation = Citation(book)
    output.put(text: "\n@book{\(keys[book.id])")
    output.put(field: "title", book.displayTitle, isProtected: true)

    for credit in citation.credits {
      output.put(text: ",\n  \(credit.role) = {")
      output.put(each: credit.names, separator: " and ") { output, name in output.put(name: name) }
      output.put("}")
    }

    output.put(field: "year", citation.year?.description)
    // A date has a year of four digits.
    if let originalYear = citation.originalYear, originalYear >= 1000 {
      output.put(field: "origdate", String(originalYear))
    }
    if let publisher = citation.edition.publisher {
      // The field is a list, which "and" would split.
      output.put(field: "publisher", publisher, isProtected: publisher.includes(" and "))
    }
    output.put(field: "isbn", citation.isbn)
    output.put(field: "pagetotal", citation.edition.pages?.description)
    output.put(field: "series", book.series.first?.name, isProtected: true)
    output.put(field: "number", book.series.first?.number)
    output.put(field: "language", citation.edition.language)
    output.put(field: "keywords", Self.keywords(of: book))
    output.put(field: "abstract", citation.abstract)
    output.put("\n}\n")
  }

  /// The tags as a list. A comma or a semicolon within a tag would split it, and becomes a space.
  private static func keywords(of book: Book) -> String? {
    let tags = book.tags.map { tag in tag.pieces(between: ",;").joined(separator: " ") }
    let list = tags.joined(separator: ", ")
    return list.isEmpty ? nil : list
  }
}

extension [UInt8] {
  /// The characters that a backslash alone does not escape. BibTeX counts even escaped braces, so one that has no
  /// partner gets an invisible one. `|` stays as it is, since pandoc drops `\textbar`.
  private static let texCommands: [UInt8: String] = [
    UInt8(ascii: "\\"): #"{\textbackslash}"#,
    UInt8(ascii: "~"): #"{\textasciitilde}"#,
    UInt8(ascii: "^"): #"{\textasciicircum}"#,
    UInt8(ascii: "<"): #"{\textless}"#,
    UInt8(ascii: ">"): #"{\textgreater}"#,
    UInt8(ascii: "{"): #"\{\vphantom{\}}"#,
    UInt8(ascii: "}"): #"\vphantom{\{}\}"#,
  ]

  /// For each byte, whether TeX needs it escaped wherever it stands.
  private static let isSpecialInTeX: [Bool] = (UInt8.min...UInt8.max).map { byte in
    byte.isControlCharacter || texCommands[byte] != nil || "#$%&_".utf8.contains(byte)
  }

  /// Writes nothing for nil. A protected value gets second braces, which keep a style from changing its capitals and
  /// BibTeX from splitting it.
  fileprivate mutating func put(field name: String, _ value: String?, isProtected: Bool = false) {
    guard let value else { return }

    put(text: ",\n  \(name) = ")
    if isProtected {
      put("{")
      put(braced: value)
      put("}")
    } else {
      put(braced: value)
    }
  }

  /// Writes "Vonnegut, Jr., Kurt" for a person, and any other name in braces, which keep it whole.
  fileprivate mutating func put(name: Citation.Name) {
    switch name {
    case .whole(let name):
      put(braced: name)
    case .person(let family, let suffix, let given):
      let parts = [family, suffix, given].compactMap { $0 }
      put(each: parts, separator: ", ") { output, part in output.put(tex: part) }
    }
  }

  private mutating func put(braced text: String) {
    put("{")
    put(tex: text)
    put("}")
  }

  private mutating func put(tex text: String) {
    // TeX would join two hyphens into a dash, and two apostrophes into a quotation mark.
    let hasLigature = text.includes("--") || text.includes("''")
    let isSpecial = Self.isSpecialInTeX
    func needsEscaping(_ byte: UInt8) -> Bool {
      isSpecial[Int(byte)] || (hasLigature && "-'".utf8.contains(byte))
    }

    let hasPairedBraces = Self.hasPairedBraces(text)
    put(text: text, where: needsEscaping) { output, byte in
      let isPairedBrace = hasPairedBraces && "{}".utf8.contains(byte)
      if !isPairedBrace, let command = Self.texCommands[byte] {
        output.put(text: command)
      } else if byte.isControlCharacter {
        output.put(" ")
      } else if isSpecial[Int(byte)] {
        output.put("\\")
        output.append(byte)
      } else {
        // Empty braces break the ligature.
        output.append(byte)
        output.put("{}")
      }
    }
  }

  private static func hasPairedBraces(_ text: String) -> Bool {
    guard text.has("{") else { return false }

    var depth = 0
    for byte in text.utf8 {
      if byte == UInt8(ascii: "{") { depth += 1 }
      if byte == UInt8(ascii: "}") { depth -= 1 }
      if depth < 0 { return false }
    }
    return depth == 0
  }
}
