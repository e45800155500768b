import Books
import JSON
import Platform

/// One book as a JSON object on one line. `docs/shelfie.schema.json` describes it.
package enum BookJSON {
  /// The released keys, in their order. The key of a new field comes after them, and after `sources`.
  private static let released: [Field] = [
    .title, .contributors, .year, .series, .status, .rating, .review, .notes, .favorite, .added, .acquired, .readCount,
    .readings, .tags, .genres, .subjects, .lists, .description, .averageRating, .coverFile, .coverURL, .pdf,
    .identifiers,
  ]
  private static let members: [Member<Book>] = Field.ofBook(startingWith: released).compactMap { field in
    field.row.book.map { Member(field, lead: ",\"\(field.row.key)\":", $0.access) }
  }
  private static let editionMembers: [Member<Edition>] = Field.ofEdition.compactMap { field in
    field.row.edition.map { Member(field, lead: "\(field == .isbn ? "" : ",")\"\($0.key)\":", $0.access) }
  }

  private struct Member<Root> {
    let field: Field
    let kind: FieldValue.Kind
    let lead: [UInt8]
    let access: FieldAccess<Root>

    init(_ field: Field, lead: String, _ access: FieldAccess<Root>) {
      (self.field, kind, self.lead, self.access) = (field, field.row.kind, Array(lead.utf8), access)
    }
  }

  package static func append(_ book: Book, to output: inout [UInt8]) {
    output.json(#"{"id":"#, literal: book.id)
    for member in members {
      let field = member.field
      if field == .contributors { output.json(#","authors":"#, strings: book.authors) }
      if field == .identifiers { append(editions: book.editions, after: #","editions":"#, to: &output) }
      output += member.lead
      append(member.access.read(book), of: member.kind, to: &output)
      if field == .lists {
        output.json(#","list_positions":"#, objects: book.lists) {
          $0.json(#""list":"#, string: $1.name)
          $0.json(#","position":"#, literal: $1.rank)
        }
      } else if field == .identifiers {
        output.json(#","sources":"#, objects: book.sources) { $0.json(#""source":"#, $1.source, #","id":"#, $1.id) }
      }
    }
    output.put("}")
  }

  private static func append(_ value: FieldValue?, of kind: FieldValue.Kind, to output: inout [UInt8]) {
    guard let value else {
      return output.put(kind == .flag ? "false" : kind == .extras ? "{}" : kind.isList ? "[]" : "null")
    }
    switch value {
    case .text, .date, .status, .isbn: output.json("", string: value.text)
    case .number, .rating: output.put(text: value.text)
    case .yes: output.put("true")
    case .names, .cells: output.json("", strings: value.items)
    case .lists(let places): output.json("", strings: places.map(\.name))
    case .people(let people): output.json("", objects: people) { $0.json(#""name":"#, $1.name, #","role":"#, $1.role) }
    case .series(let places):
      output.json("", objects: places) { $0.json(#""name":"#, $1.name, #","number":"#, $1.number) }
    case .extras(let extras):
      output.put("{")
      output.put(each: extras, separator: ",") { $0.json("", $1.name, ":", $1.value) }
      output.put("}")
    case .identifiers(let identifiers):
      output.json("", objects: identifiers) { $0.json(#""scheme":"#, $1.scheme.rawValue, #","value":"#, $1.value) }
    case .readings(let readings):
      output.json("", objects: readings) {
        $0.json(#""started":"#, $1.started?.description, #","finished":"#, $1.finished?.description)
      }
    case .editions(let editions): append(editions: editions, after: "", to: &output)
    }
  }

  private static func append(editions: [Edition], after lead: StaticString, to output: inout [UInt8]) {
    output.json(lead, objects: editions) { output, edition in
      for member in editionMembers {
        output += member.lead
        append(member.access.read(edition), of: member.kind, to: &output)
      }
    }
  }
}

extension [UInt8] {
  /// The two members of a small object.
  fileprivate mutating func json(_ lead: StaticString, _ first: String?, _ between: StaticString, _ second: String?) {
    json(lead, string: first)
    json(between, string: second)
  }
}
