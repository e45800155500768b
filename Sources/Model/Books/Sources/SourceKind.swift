/// What a source's files are, whatever the source is called: a Goodreads export, a reader's own sheet and so on.
///
/// The name is that of the service's format, such as `goodreads-csv`. It is stored with each file.
package struct SourceKind: Hashable, Sendable, TextCodable {
  /// How much of a source one file holds.
  package enum Coverage: Sendable {
    /// All of it, so a book that the file lacks has left.
    case wholeList
    /// A page or a shelf of a reader's list.
    case page
    /// Any choice of books, as a search or a filtered export gives.
    case someBooks
  }

  /// A table or plain JSON that no known service wrote.
  package static let sheet: SourceKind = SourceKind(name: "sheet")
  /// The books that the reader added by hand.
  package static let manual: SourceKind = SourceKind(name: "manual")

  /// What e-readers and their makers keep.
  package static let kindle: SourceKind = SourceKind(name: "kindle")
  package static let readwise: SourceKind = SourceKind(name: "readwise")
  package static let kobo: SourceKind = SourceKind(name: "kobo")
  package static let koreader: SourceKind = SourceKind(name: "koreader")
  package static let amazonSittings: SourceKind = SourceKind(name: "amazon-sittings")
  package static let amazonFinishes: SourceKind = SourceKind(name: "amazon-finishes")
  private static let devices: [SourceKind] = [kindle, readwise, kobo, koreader, amazonSittings, amazonFinishes]

  package let name: String

  package init(name: String) { self.name = name }
  package init?(_ text: String) { self.init(name: text) }

  package var description: String { name }

  /// The part before the format, such as "goodreads".
  package var service: Substring { name.prefix { $0 != "-" } }

  package var coverage: Coverage {
    // Libby exports its timeline as it is filtered, and a loan that a file lacks has still happened.
    if ["goodreads-xml", "goodreads-rss", "openlibrary-log", "libby"].contains(name) { return .page }
    if isPublicCatalog || isOwnExport || isDevice || name == "epub" || self == .manual { return .someBooks }
    return .wholeList
  }

  /// Searches and bibliographic records, which the reader did not choose one by one.
  package var isPublicCatalog: Bool {
    if service == "openlibrary" { return name != "openlibrary-log" && name != "openlibrary-csv" }
    return name == "goodreads-search" || name == "goodreads-books"
  }

  /// Whether a catalog may have such files as a reader's own sheet, from a release that did not know the service.
  package var mayContinueSheet: Bool { ["libby", "audible", "douban"].contains(name) }

  /// Whether it comes from an e-reader, which forgets what is deleted from it, and only infers when a book was finished.
  package var isDevice: Bool { Self.devices.contains(self) }

  /// Whether shelfie wrote the files.
  package var isOwnExport: Bool { service == "shelfie" }

  /// Whether a service or a program keeps the list, and not the reader.
  package var isOfService: Bool { hasLastingIDs && self != .manual }

  /// Whether an id always stands for the same book. A sheet may be renumbered, and each catalog counts from 1.
  package var hasLastingIDs: Bool { self != .sheet && !isOwnExport }

  /// Whether its read count goes up when a reading begins, and not when it ends.
  package var countsReadingUnderWay: Bool { service == "goodreads" }
}
