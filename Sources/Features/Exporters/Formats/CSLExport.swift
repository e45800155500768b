import Books
import JSON
import Platform

/// CSL-JSON: an array with a book on each line.
package struct CSLExport: BookEncoder {
  static let opening: String = "[\n{\"type\":\"book\",\"id\":"

  private let keys: LastingKeys
  private var isFirst: Bool = true

  package init(keys: LastingKeys) { self.keys = keys }

  package func start(_ output: inout [UInt8]) { output.put("[") }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    let book = shown.book
    let (citation, key) = (Citation(book), keys[book.id])
    if !isFirst { output.put(",") }
    isFirst = false
    output.json("\n{\"type\":\"book\",\"id\":", string: key)
    let texts: KeyValuePairs<String, String?> = [
      "citation-key": key, "title": book.displayTitle, "publisher": citation.edition.publisher, "ISBN": citation.isbn,
      "number-of-pages": citation.edition.pages?.description, "collection-title": book.series.first?.name,
      "collection-number": book.series.first?.number, "language": citation.edition.language,
      "abstract": citation.abstract,
    ]
    for case (let name, let value?) in texts {
      output.put(text: ",\"\(name)\":")
      output.json("", string: value)
    }
    for role in [nil, "editor", "translator"] where book.contributors.contains(where: { $0.role == role }) {
      output.put(text: ",\"\(role ?? "author")\":")
      output.json("", objects: citation.people(role)) { output, name in
        switch name {
        case .whole(let name): output.json(#""literal":"#, string: name)
        case .person(let family, let suffix, let given):
          output.json(#""family":"#, string: family)
          // Zotero reads no member for a suffix.
          output.json(#","given":"#, string: given + (suffix.map { ", " + $0 } ?? ""))
        }
      }
    }
    for case (let name, let year?) in [("issued", citation.year), ("original-date", citation.originalYear)] {
      output.put(text: #","\#(name)":{"date-parts":[[\#(year)]]}"#)
    }
    output.put("}")
  }

  package func finish(_ output: inout [UInt8]) { output.put("\n]\n") }
}
