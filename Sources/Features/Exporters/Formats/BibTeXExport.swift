import Books
import Platform

/// An `@book` for each book, in UTF-8.
package struct BibTeXExport: BookEncoder {
  static let opening: String = "% Made with shelfie\n"

  private let keys: LastingKeys

  package init(keys: LastingKeys) { self.keys = keys }

  package func start(_ output: inout [UInt8]) { output.put(text: Self.opening) }

  package func add(_ shown: ShownBook, to output: inout [UInt8]) {
    let book = shown.book
    let citation = Citation(book)
    output.put(text: "\n@book{\(keys[book.id]),\n  title = {")
    // The second braces keep a style from changing the title's capitals.
    output.put(braced: book.displayTitle)
    output.put("}")
    for role in [nil, "editor", "translator"] where book.contributors.contains(where: { $0.role == role }) {
      output.put(text: ",\n  \(role ?? "author") = {")
      output.put(each: citation.people(role), separator: " and ") { $0.put($1) }
      output.put("}")
    }
    let keywords = book.tags.map { $0.pieces(between: ",;").joined(separator: " ") }.joined(separator: ", ")
    let fields: KeyValuePairs<String, String?> = [
      "year": citation.year?.description, "origdate": citation.originalYear.flatMap { $0 >= 1000 ? String($0) : nil },
      "publisher": citation.edition.publisher, "isbn": citation.isbn, "pagetotal": citation.edition.pages?.description,
      "series": book.series.first?.name, "number": book.series.first?.number, "language": citation.edition.language,
      "keywords": keywords.isEmpty ? nil : keywords, "abstract": citation.abstract,
    ]
    for case (let name, let value?) in fields {
      // A publisher is a list, which "and" would part.
      let isProtected = name == "series" || (name == "publisher" && value.includes(" and "))
      output.put(text: ",\n  \(name) = \(isProtected ? "{" : "")")
      output.put(braced: value)
      if isProtected { output.put("}") }
    }
    output.put("\n}\n")
  }
}

extension [UInt8] {
  /// BibTeX counts even escaped braces, so each comes with an unseen partner. `|` stays, since pandoc drops `\textbar`.
  private static let texCommands: [UInt8: String] = Dictionary(
    uniqueKeysWithValues: zip(
      #"\~^<>{}"#.utf8,
      ["backslash", "asciitilde", "asciicircum", "less", "greater"].map { "{\\text\($0)}" } + [
        #"\{\vphantom{\}}"#, #"\vphantom{\{}\}"#,
      ]))
  private static let texMarks: [Bool] = (0...255).map {
    $0 < 0x20 || texCommands[$0] != nil || "#$%&_".utf8.contains($0)
  }

  fileprivate mutating func put(tex text: String) {
    // TeX would join two hyphens into a dash, and two apostrophes into a quotation mark.
    let hasLigature = text.includes("--") || text.includes("''")
    let marks = Self.texMarks
    put(text: text, where: { marks[Int($0)] || (hasLigature && "-'".utf8.contains($0)) }) { output, byte in
      if let command = Self.texCommands[byte] {
        output.put(text: command)
      } else {
        output += byte < 0x20 ? [0x20] : marks[Int(byte)] ? [UInt8(ascii: "\\"), byte] : [byte] + "{}".utf8
      }
    }
  }

  fileprivate mutating func put(braced text: String) {
    put("{")
    put(tex: text)
    put("}")
  }

  fileprivate mutating func put(_ name: Citation.Name) {
    switch name {
    case .whole(let name): put(braced: name)
    case .person(let family, let suffix, let given):
      put(each: [family, suffix, given].compactMap { $0 }, separator: ", ") { $0.put(tex: $1) }
    }
  }
}
