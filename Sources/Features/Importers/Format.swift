/// A name that `--format` takes, and the reader that it leads to.
struct Format {
  /// Which reader takes the file.
  enum Syntax {
    /// With no dialect or shape, the content decides.
    case table(Dialect?)
    case json(JSONShape.Family?)
    case yaml
    case note
    case xml
    case dump
    case isbnList
    case clippings
  }

  let name: String
  let syntax: Syntax

  static let csv: Format = Format(name: Dialect.plain.format, syntax: .table(nil))
  static let json: Format = Format(name: JSONShape.Family.plain.rawValue, syntax: .json(nil))
  static let yaml: Format = Format(name: "yaml", syntax: .yaml)
  static let markdown: Format = Format(name: "markdown", syntax: .note)
  static let xml: Format = Format(name: "goodreads-xml", syntax: .xml)
  static let dump: Format = Format(name: "openlibrary-dump", syntax: .dump)
  static let isbnList: Format = Format(name: "isbn-list", syntax: .isbnList)
  static let clippings: Format = Format(name: "kindle-clippings", syntax: .clippings)

  static var all: [Format] {
    let shapes: [JSONShape.Family] = [.openLibrary, .libraryThing, .shelfie]
    let tables: [Format] = [csv] + Dialect.services.map { Format(name: $0.format, syntax: .table($0)) }
    let documents: [Format] = [xml, json] + shapes.map { Format(name: $0.rawValue, syntax: .json($0)) }
    return tables + documents + [yaml, markdown, dump, isbnList, clippings]
  }
}

extension Format {
  private static var aliases: [String: Format] {
    ["tsv": csv, "jsonl": json, "yml": yaml, "md": markdown, "xml": xml, "goodreads-rss": xml]
  }

  /// A service's name alone, such as "goodreads", stands for its first format.
  init?(name: String) {
    let given = name.lowercased()
    let named = Self.all.first { $0.name == given || $0.name.hasPrefix(given + "-") }
    guard let format = Self.aliases[given] ?? named else { return nil }
    self = format
  }

  /// The format that the first bytes of a text and its name suggest. Text that is nothing else is tried as CSV.
  init(detectedIn head: [UInt8], name: String) {
    self = head.withUnsafeBufferPointer { bytes in
      if OpenLibraryDump.starts(bytes) { return .dump }
      if Clippings.starts(head) { return .clippings }
      if NoteFolder.isNote(name), NoteText.starts(head) { return .markdown }
      if YAMLDetection(head: head, name: name).isYAML { return .yaml }
      if JSONReader.starts(bytes) { return .json }
      if XMLElement.markupStart(in: bytes) != nil { return .xml }
      if ISBNList.starts(bytes) { return .isbnList }
      return .csv
    }
  }
}
