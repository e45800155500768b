import Books
import JSON
import Platform

/// CSL-JSON: an array with a book on each line.
package struct CSLExport: BookEncoder {
  /// What comes before each book's key.
  private static let bookOpening: StaticString = "\n{\"type\":\"book\",\"id\":"

  private let keys: StableKeys
  private var isFirst: Bool = true

  package init(keys: StableKeys) { self.keys = keys }

  package func start(_ output: inout [UInt8]) { output.put("[") }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    let book = shown.book
    let citation = Citation(book)
    let key = keys[book.id]
    if !isFirst {
      output.put(",")
    }
    isFirst = false
    output.json(Self.bookOpening, string: key)

    output.put(member: "citation-key", key)
    output.put(member: "title", book.displayTitle)
    output.put(member: "publisher", citation.edition.publisher)
    output.put(member: "ISBN", citation.isbn)
    output.put(member: "number-of-pages", citation.edition.pages?.description)
    output.put(member: "collection-title", book.series.first?.name)
    output.put(member: "collection-number", book.series.first?.number)
    output.put(member: "language", citation.edition.language)
    output.put(member: "abstract", citation.abstract)

    for credit in citation.credits {
      output.put(text: ",\"\(credit.role)\":")
      output.json("", objects: credit.names) { output, name in output.put(membersOf: name) }
    }

    output.put(member: "issued", year: citation.year)
    output.put(member: "original-date", year: citation.originalYear)
    output.put("}")
  }

  package func finish(_ output: inout [UInt8]) { output.put("\n]\n") }

  /// Whether a file starts with a book such as this format writes, or is its empty array.
  static func recognizes(start: [UInt8]) -> Bool {
    start.starts(with: "[\(bookOpening)".utf8) || start.elementsEqual("[\n]\n".utf8)
  }
}

extension [UInt8] {
  /// Writes nothing for nil.
  fileprivate mutating func put(member name: String, _ text: String?) {
    guard let text else { return }
    put(text: ",\"\(name)\":")
    json("", string: text)
  }

  /// Writes a date that has only a year, and nothing for nil.
  fileprivate mutating func put(member name: String, year: Int?) {
    guard let year else { return }
    put(text: #","\#(name)":{"date-parts":[[\#(year)]]}"#)
  }

  fileprivate mutating func put(membersOf name: Citation.Name) {
    switch name {
    case .whole(let name):
      json(#""literal":"#, string: name)
    case .person(let family, let suffix, var given):
      // Zotero reads no member for a suffix.
      if let suffix {
        given += ", " + suffix
      }
      json(#""family":"#, string: family)
      json(#","given":"#, string: given)
    }
  }
}
