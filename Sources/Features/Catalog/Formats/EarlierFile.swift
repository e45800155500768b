import Books
import FoundationEssentials

/// A file that format 1 or 2 imported, as format 2 describes it.
///
/// Format 2 stored no age. It ordered a source's files by their dates whenever it derived books. Adopting them does
/// that once more and stores the result. The old description stays in the new one under "earlier", so that the order
/// can be worked out again if another such file arrives by sync, and comes out the same on every device.
struct EarlierFile {
  struct Description: Codable {
    struct SheetSize: Codable {
      var rows: Int
      /// Finished ones.
      var readings: Int
    }

    /// Newest first.
    var dates: [PartialDate] = []
    var futureDates: [PartialDate]?
    var asOf: PartialDate?
    var path: String?
    var saved: Int?
    /// Nil for a service's export.
    var sheet: SheetSize?
    var base: ImportedFile.Name?
    /// Nil in format 1.
    var rows: Int?
    var prunes: Bool?
    var headings: [String]?
    var sheetNames: [String]?
  }

  private struct Adopted: Codable {
    var earlier: Description
  }

  /// For a row of `files`.
  static let condition: String = "(json_extract(body, '$.age') ISNULL OR json_extract(body, '$.earlier') NOTNULL)"

  let name: ImportedFile.Name
  /// The number of its entry.
  let entry: Int
  let time: Int
  var description: Description
  /// Its rows are today's facts already.
  let isAdopted: Bool

  init(name: ImportedFile.Name, entry: Int, time: Int, body: String) throws {
    self.name = name
    self.entry = entry
    self.time = time
    let adopted = try? JSONDecoder().decode(Adopted.self, from: Data(body.utf8))
    guard let description = adopted?.earlier ?? Self.description(in: body) else {
      throw CatalogError.damagedFact(what: "the description of an imported file")
    }
    self.description = description
    isAdopted = adopted != nil
  }

  /// Whether a file of any format prunes. It throws if the description cannot be read.
  static func prunes(anyFormat body: String) throws -> Bool {
    struct Keys: Decodable {
      struct Anything: Decodable {}
      var age: Anything?
    }
    let hasAge = try JSONDecoder().decode(Keys.self, from: Data(body.utf8)).age != nil
    if hasAge { return try Array(body.utf8).withUnsafeBytes(JSONCoding.details).prunes == true }
    return try JSONDecoder().decode(Description.self, from: Data(body.utf8)).prunes == true
  }

  /// Today's description as JSON, with the old one inside it.
  func body(with details: ImportedFile.Details) throws -> String {
    try JSONCoding.encode(details).dropLast() + "," + JSONCoding.encode(Adopted(earlier: description)).dropFirst()
  }

  /// Today's descriptions of all the earlier files of a source, which are in the order of import.
  static func details(of files: [EarlierFile], source: String) -> [ImportedFile.Details] {
    let order = Format2Order(files, source: source)
    return files.indices.map { index in
      let old = files[index].description
      let age = FileAge(key: order.keys[index], reason: .upgraded)
      var details = ImportedFile.Details(kind: files[index].kind(source: source), age: age)
      details.dates = (old.futureDates ?? []) + old.dates.prefix(1)
      details.asOf = old.asOf
      details.path = old.path
      details.saved = old.saved
      details.headings = old.headings
      details.sheetNames = old.sheetNames
      details.rows = old.rows
      details.base = old.base
      details.prunes = order.prunings.contains(index) ? true : nil
      details.forgets = true
      details.keepsEarlierDates = true
      details.isRoughlyRead = old.rows == nil ? true : nil
      return details
    }
  }

  private static func description(in body: String) -> Description? {
    try? JSONDecoder().decode(Description.self, from: Data(body.utf8))
  }

  /// Neither format stored the kind of a service's file, and both ranked a source by the start of its name.
  private func kind(source: String) -> SourceKind {
    let named = SourceKind(name: source)
    let services: [Substring] = [
      "shelfie", "calibre", "librarything", "goodreads", "storygraph", "bookwyrm", "openreads", "bookbuddy", "libib",
      "hardcover", "openlibrary",
    ]
    guard description.sheet == nil else { return .sheet }
    return services.contains(named.service) || named == .manual || source == "epub" ? named : .sheet
  }
}
