import Books
import FoundationEssentials

/// A file that format 1 or 2 imported, as format 2 describes it.
///
/// Format 2 stored no age. It ordered a source's files by their dates whenever it derived books. Adopting the files does
/// that once more and stores the result, so `{"dates":["2019"]}` becomes `{"age":…,"earlier":{"dates":["2019"]}}`. The
/// old description stays under "earlier" so that the order can be worked out again if another such file arrives by
/// sync, and comes out the same on every device.
struct EarlierFile {
  /// Format 2's counterpart of `ImportedFile.Details`. It is stored as JSON under these names, so they never change.
  struct Description: Codable {
    /// How much a sheet of the reader's own held.
    struct SheetSize: Codable {
      var rows: Int
      /// The number of finished readings.
      var readings: Int
    }

    /// Newest first.
    var dates: [PartialDate] = []
    var futureDates: [PartialDate]?
    /// The date that the reader gave.
    var asOf: PartialDate?
    /// A hash of its path.
    var path: String?
    /// When it was last saved, in seconds since 1970.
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

  /// The part of an adopted file's JSON that holds the old description.
  private struct Adopted: Codable {
    var earlier: Description
  }

  /// Finds out whether a description has an age, which only those of the current format do.
  private struct AgeProbe: Decodable {
    var age: JSONCoding.IgnoredValue?
  }

  /// The condition that a row of `files` is an earlier file, adopted or not.
  static let condition: String = "(json_extract(body, '$.age') ISNULL OR json_extract(body, '$.earlier') NOTNULL)"

  /// The services whose exports formats 1 and 2 could read.
  private static let services: [Substring] = [
    "shelfie", "calibre", "librarything", "goodreads", "storygraph", "bookwyrm", "openreads", "bookbuddy", "libib",
    "hardcover", "openlibrary",
  ]

  let name: ImportedFile.Name
  /// The number of its entry.
  let entry: Int
  /// When it was imported, in seconds since 1970.
  let time: Int
  var description: Description
  /// Whether its rows have already been turned into facts of the current format.
  let isAdopted: Bool

  var isFormat1: Bool { description.rows == nil }

  init(name: ImportedFile.Name, entry: Int, time: Int, body: String) throws {
    self.name = name
    self.entry = entry
    self.time = time

    if let adopted = try? Self.decode(Adopted.self, from: body) {
      description = adopted.earlier
      isAdopted = true
    } else if let original = try? Self.decode(Description.self, from: body) {
      description = original
      isAdopted = false
    } else {
      throw CatalogError.damagedFact(what: "the description of an imported file")
    }
  }

  /// Whether a file of any format prunes. It throws if the description cannot be read.
  static func prunes(anyFormat body: String) throws -> Bool {
    let hasAge = try decode(AgeProbe.self, from: body).age != nil
    if hasAge {
      let details = try Array(body.utf8).withUnsafeBytes(JSONCoding.details)
      return details.prunes == true
    }
    return try decode(Description.self, from: body).prunes == true
  }

  /// The JSON to store: the current format's description, with the old one inside it.
  func body(with details: ImportedFile.Details) throws -> String {
    let current = try JSONCoding.encode(details)
    let earlier = try JSONCoding.encode(Adopted(earlier: description))
    // Dropping the braces where they meet joins the two objects into one.
    return current.dropLast() + "," + earlier.dropFirst()
  }

  /// The current format's descriptions of all the earlier files of a source, which are in the order of import.
  static func details(of files: [EarlierFile], source: String) -> [ImportedFile.Details] {
    let order = Format2Order(files, source: source)
    return files.enumerated().map { index, file in
      file.details(source: source, ageKey: order.keys[index], prunes: order.pruningFiles.contains(index))
    }
  }

  private func details(source: String, ageKey: FileAge.Key, prunes: Bool) -> ImportedFile.Details {
    var details = ImportedFile.Details(kind: kind(source: source), age: FileAge(key: ageKey, reason: .upgraded))
    let futureDates = description.futureDates ?? []
    details.dates = futureDates + description.dates.prefix(1)
    details.asOf = description.asOf
    details.path = description.path
    details.saved = description.saved
    details.headings = description.headings
    details.sheetNames = description.sheetNames
    details.rows = description.rows
    details.base = description.base
    details.forgets = true
    details.keepsEarlierDates = true

    // A flag that is not set stays nil, so that it is left out of the JSON.
    if prunes {
      details.prunes = true
    }
    if isFormat1 {
      details.isRoughlyRead = true
    }
    return details
  }

  /// Neither format stored the kind of a service's file, and both ranked a source by the start of its name.
  private func kind(source: String) -> SourceKind {
    guard description.sheet == nil else { return .sheet }

    let named = SourceKind(name: source)
    let isKnownKind = Self.services.contains(named.service) || named == .manual || source == "epub"
    return isKnownKind ? named : .sheet
  }

  private static func decode<Value: Decodable>(_ type: Value.Type, from body: String) throws -> Value {
    try JSONDecoder().decode(type, from: Data(body.utf8))
  }
}
