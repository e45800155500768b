import Books
import JSON

/// What kind of thing one JSON object is, judged by its members.
enum JSONShape: Equatable {
  /// A JSON format that `--format` can name.
  enum Family: String {
    case plain = "json"
    case openLibrary = "openlibrary-json"
    case libraryThing = "librarything-json"
    case shelfie = "shelfie-json"
  }

  case plain
  case openLibrary(OpenLibraryEntry.Kind)
  case libraryThing
  case shelfie

  /// `container` is the key of the member that held the entry. `family` is the format that the reader named, if any.
  init(of entry: JSONValue, in container: String?, as family: Family?) {
    if let kind = OpenLibraryEntry.Kind(of: entry, in: container), family == nil || family == .openLibrary {
      self = .openLibrary(kind)
    } else if family == .libraryThing || entry.has("books_id") {
      self = .libraryThing
    } else if family == .shelfie || Self.isShelfie(entry) {
      self = .shelfie
    } else {
      self = .plain
    }
  }

  /// An export of chosen keys is known by its `sources`.
  private static func isShelfie(_ entry: JSONValue) -> Bool {
    guard entry.has("sources") else { return false }
    if entry.has("editions"), entry.has("read_count") { return true }
    return entry["sources"].elements.first?.members.map(\.key) == ["source", "id"]
  }

  var detection: Detection {
    switch self {
    case .plain: Detection(format: Family.plain.rawValue, source: nil)
    case .openLibrary(let kind): Detection(format: Family.openLibrary.rawValue, source: kind.source)
    case .libraryThing: Detection(format: Family.libraryThing.rawValue, source: Family.libraryThing.rawValue)
    case .shelfie: Detection(format: Family.shelfie.rawValue, source: Family.shelfie.rawValue)
    }
  }
}

extension RecordBuilder {
  /// Adds each element of the entry's member `key` to a column. A member that is missing or `null` states nothing.
  mutating func add(_ column: Column, _ key: String, of entry: JSONValue) {
    let value = entry[key]
    if case .null = value { return }

    record.stated.formUnion(column.fields)
    for element in value.elements {
      add(column, element.label, from: key, isOneItem: true)
    }
  }
}
