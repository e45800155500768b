import Books
import JSON
import Platform

/// One book as a JSON object on one line. `docs/shelfie.schema.json` describes it.
package enum BookJSON {
  /// The fields that a release has written, in the order that it wrote them. The key of a newer field comes after them,
  /// and after `sources`.
  private static let released: [Field] = [
    .title, .contributors, .year, .series, .status, .rating, .review, .notes, .favorite, .added, .acquired, .readCount,
    .readings, .tags, .genres, .subjects, .lists, .description, .averageRating, .coverFile, .coverURL, .pdf,
    .identifiers,
  ]

  private static let bookMembers: [Member<Book>] = Field.ofBook(startingWith: released).compactMap { field in
    guard let access = field.row.book?.access else { return nil }
    return Member(field, key: field.row.key, access: access)
  }

  private static let editionMembers: [Member<Edition>] = Field.ofEdition.compactMap { field in
    guard let edition = field.row.edition else { return nil }
    return Member(field, key: edition.key, access: edition.access, isFirst: field == .isbn)
  }

  /// A field as a member of the object of a book or an edition, with what is the same for every book worked out once.
  private struct Member<Root> {
    let field: Field
    let kind: FieldValue.Kind
    /// What comes before the value, such as `,"title":`.
    let lead: [UInt8]
    let access: FieldAccess<Root>

    init(_ field: Field, key: String, access: FieldAccess<Root>, isFirst: Bool = false) {
      let comma = isFirst ? "" : ","
      self.field = field
      kind = field.row.kind
      lead = Array("\(comma)\"\(key)\":".utf8)
      self.access = access
    }
  }

  package static func append(_ book: Book, to output: inout [UInt8]) {
    output.json(#"{"id":"#, literal: book.id)
    for member in bookMembers {
      appendKeys(before: member.field, of: book, to: &output)
      output += member.lead
      append(member.access.read(book), of: member.kind, to: &output)
      appendKeys(after: member.field, of: book, to: &output)
    }
    output.put("}")
  }

  /// Writes only these keys. `list` is the reading list that `position` is about.
  static func append(_ book: Book, keys: [ExportColumn], list: String?, to output: inout [UInt8]) {
    output.put("{")
    output.put(each: keys, separator: ",") { output, key in
      output.json("", string: key.heading)
      output.put(":")
      append(key.content, of: book, list: list, to: &output)
    }
    output.put("}")
  }

  private static func append(_ content: ExportColumn.Content, of book: Book, list: String?, to output: inout [UInt8]) {
    switch content {
    case .id: append(.number(book.id), of: .number, to: &output)
    case .authors: output.json("", strings: book.authors)
    case .dateRead: output.json("", string: book.lastRead?.description)
    case .field(let field): append(book[field], of: field.row.kind, to: &output)
    case .position: append(list.flatMap(book.position(onList:)).map(FieldValue.number), of: .number, to: &output)
    case .extra(let name): output.json("", string: book.extra(named: name)?.value)
    case .editions: append(editions: book.editions, after: "", to: &output)
    case .listPositions: append(places: book.lists, after: "", to: &output)
    case .sources: append(sources: book.sources, after: "", to: &output)
    case .rowKey: output.put("null")
    }
  }

  /// Writes the keys that are no fields themselves, and have their place just before this field.
  private static func appendKeys(before field: Field, of book: Book, to output: inout [UInt8]) {
    if field == .contributors {
      output.json(#","authors":"#, strings: book.authors)
    } else if field == .identifiers {
      append(editions: book.editions, after: #","editions":"#, to: &output)
    }
  }

  /// Writes the keys that are no fields themselves, and have their place just after this field.
  private static func appendKeys(after field: Field, of book: Book, to output: inout [UInt8]) {
    if field == .lists {
      append(places: book.lists, after: #","list_positions":"#, to: &output)
    } else if field == .identifiers {
      append(sources: book.sources, after: #","sources":"#, to: &output)
    }
  }

  private static func append(places: [ListPlace], after lead: StaticString, to output: inout [UInt8]) {
    output.json(lead, objects: places) { output, place in
      output.json(#""list":"#, string: place.name)
      output.json(#","position":"#, literal: place.rank)
    }
  }

  private static func append(sources: [RecordKey], after lead: StaticString, to output: inout [UInt8]) {
    output.json(lead, objects: sources) { output, key in
      output.json(#""source":"#, string: key.source)
      output.json(#","id":"#, string: key.id)
    }
  }

  private static func append(_ value: FieldValue?, of kind: FieldValue.Kind, to output: inout [UInt8]) {
    guard let value else {
      output.put(emptyValue(of: kind))
      return
    }

    switch value {
    case .text, .date, .status, .isbn:
      output.json("", string: value.text)
    case .number, .rating:
      output.put(text: value.text)
    case .yes:
      output.put("true")
    case .names, .cells:
      output.json("", strings: value.items)
    case .lists(let places):
      output.json("", strings: places.map(\.name))
    case .people(let people):
      output.json("", objects: people) { output, person in
        output.json(#""name":"#, string: person.name)
        output.json(#","role":"#, string: person.role)
      }
    case .series(let places):
      output.json("", objects: places) { output, place in
        output.json(#""name":"#, string: place.name)
        output.json(#","number":"#, string: place.number)
      }
    case .extras(let extras):
      output.put("{")
      output.put(each: extras, separator: ",") { output, extra in
        output.json("", string: extra.name)
        output.json(":", string: extra.value)
      }
      output.put("}")
    case .identifiers(let identifiers):
      output.json("", objects: identifiers) { output, identifier in
        output.json(#""scheme":"#, string: identifier.scheme.rawValue)
        output.json(#","value":"#, string: identifier.value)
      }
    case .readings(let readings):
      output.json("", objects: readings) { output, reading in
        output.json(#""started":"#, string: reading.started?.description)
        output.json(#","finished":"#, string: reading.finished?.description)
      }
    case .editions(let editions):
      append(editions: editions, after: "", to: &output)
    case .highlights(let highlights):
      output.json("", objects: highlights) { output, highlight in
        output.json(#""text":"#, string: highlight.text)
        output.json(#","note":"#, string: highlight.note)
        output.json(#","location":"#, string: highlight.location)
        output.json(#","date":"#, string: highlight.date?.description)
      }
    case .days(let days):
      output.json("", objects: days) { output, day in
        output.json(#""day":"#, string: day.day.description)
        output.json(#","seconds":"#, literal: day.seconds)
      }
    }
  }

  /// What is written for a field that has no value.
  private static func emptyValue(of kind: FieldValue.Kind) -> StaticString {
    if kind == .flag { return "false" }
    if kind == .extras { return "{}" }
    if kind.isList { return "[]" }
    return "null"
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
