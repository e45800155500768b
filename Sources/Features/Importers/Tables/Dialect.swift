import Books

/// How one service names its columns. Headings that it does not list have their usual meanings.
///
/// A header that has "Book Id" and "Exclusive Shelf" is in Goodreads' dialect. There "Book Id" is both the row's own id
/// and a Goodreads id, and "Author" is always one name.
struct Dialect: Sendable {
  /// The name that `--format` takes.
  let format: String
  /// The default source name. Nil for plain files, public data sets and others that are named after the file.
  let source: String?
  /// What its reviews and blurbs are written in.
  let prose: TextMarkup
  /// Its other text is HTML too.
  let isAllHTML: Bool
  /// The service also writes JSON, whose keys are among these headings.
  private let hasJSON: Bool
  /// Sets of heading keys. A header that has all of one set is in this dialect.
  private let signatures: [[String]]
  /// Each column with its headings, between commas.
  private let columns: [(Column, String)]

  /// This is `Dialect.plain`, the dialect of a file that no known program wrote.
  var isPlain: Bool { signatures.isEmpty }
  var isShelfie: Bool { format == "shelfie-csv" }

  /// With `isService`, the source is named after the format. Each signature is a list of headings between commas.
  init(
    _ format: String, isService: Bool = true, prose: TextMarkup = .plain, isAllHTML: Bool = false,
    knownBy signatures: [String], _ columns: [(Column, String)]
  ) {
    self.format = format
    self.prose = isAllHTML ? .html : prose
    self.isAllHTML = isAllHTML
    source = isService ? format : nil
    hasJSON = false
    self.signatures = Self.keys(of: signatures)
    self.columns = columns
  }

  /// A service whose tables and JSON are one source, which is named after the service.
  init(service: String, prose: TextMarkup = .plain, knownBy signatures: [String], _ columns: [(Column, String)]) {
    format = service + "-csv"
    source = service
    hasJSON = true
    isAllHTML = false
    self.prose = prose
    self.signatures = Self.keys(of: signatures)
    self.columns = columns
  }

  /// The table of a `DeviceLog`, which reads the rows itself. The `columns` only make it a table of books.
  init(log kind: SourceKind, knownBy signatures: [String], _ columns: [(Column, String)]) {
    format = kind.name + "-csv"
    source = kind.name
    hasJSON = false
    isAllHTML = false
    prose = .plain
    self.signatures = Self.keys(of: signatures)
    self.columns = columns
  }

  /// Nil unless these are the heading keys of an entry in a service's JSON.
  init?(ofJSONKeys keys: Set<String>) {
    guard let dialect = Self.services.first(where: { $0.hasJSON && $0.hasSignature(in: keys) }) else { return nil }
    self = dialect
  }

  /// The first dialect that a header with these heading keys is in, or else the plain one.
  init(ofKeys keys: Set<String>) {
    self = Self.services.first { $0.hasSignature(in: keys) } ?? .plain
  }

  private static func keys(of signatures: [String]) -> [[String]] {
    signatures.map { $0.pieces(between: ",").map(\.headingKey) }
  }

  private func hasSignature(in keys: Set<String>) -> Bool {
    signatures.contains { signature in keys.isSuperset(of: signature) }
  }

  /// What each heading key holds. One that is listed twice feeds two columns.
  var columnsByKey: [String: [Column]] {
    var table: [String: [Column]] = [:]
    for (column, headings) in columns {
      for heading in headings.pieces(between: ",\n") {
        table[heading.headingKey, default: []].append(column)
      }
    }
    return table
  }
}
