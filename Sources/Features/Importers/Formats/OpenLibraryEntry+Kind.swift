import Books
import JSON

extension OpenLibraryEntry {
  /// Which of Open Library's replies or dumps an entry is from.
  enum Kind {
    case edition, work, search, subject, log, booksAPI
    /// These describe no book.
    case author, redirect, other

    /// Nil if the entry is not Open Library's. `container` is the key of the member that held it.
    init?(of entry: JSONValue, in container: String?) {
      if Self.isLogEntry(entry, in: container) {
        self = .log
      } else if Self.isBooksAPIEntry(entry, in: container) {
        self = .booksAPI
      } else if let type = entry["type"].label, type.hasPrefix("/type/"), entry.has("key") {
        self.init(typeName: type.dropFirst("/type/".utf8.count))
      } else if let key = OpenLibraryKey(entry["key"].text) {
        self.init(of: entry, key: key, in: container)
      } else if container == "docs", entry.has("author_name") || entry.has("first_publish_year") {
        self = .search
      } else {
        return nil
      }
    }

    /// For a full record, which states its type, such as "/type/edition".
    private init(typeName: Substring) {
      switch typeName {
      case "edition": self = .edition
      case "work": self = .work
      case "author": self = .author
      case "redirect": self = .redirect
      default: self = .other
      }
    }

    /// For an entry that has a key, such as "/works/OL3W", but no type. Searches and subjects list works.
    private init(of entry: JSONValue, key: OpenLibraryKey, in container: String?) {
      if key.scheme == nil {
        self = .author
      } else if key.scheme == .openLibrary {
        self = .edition
      } else if container == "docs" || entry.has("author_name") || entry.has("cover_i") {
        self = .search
      } else if container == "works" || entry.has("cover_id") {
        self = .subject
      } else {
        self = .work
      }
    }

    /// An entry of a reading log wraps a work.
    private static func isLogEntry(_ entry: JSONValue, in container: String?) -> Bool {
      guard entry["work"].isObject else { return false }
      return entry.has("logged_date") || container == "reading_log_entries"
    }

    /// The Books API lists each edition under the bibkey that was asked for, and some of its forms repeat that inside.
    private static func isBooksAPIEntry(_ entry: JSONValue, in container: String?) -> Bool {
      if entry.has("bib_key") { return true }
      guard let container, OpenLibraryEntry.isBibkey(container), let url = entry["url"].text else { return false }
      return url.includes("/books/OL")
    }

    /// The default name of the source.
    var source: String {
      switch self {
      case .edition: "openlibrary-editions"
      case .work: "openlibrary-works"
      case .search: "openlibrary-search"
      case .subject: "openlibrary-subjects"
      case .log: "openlibrary-log"
      case .booksAPI: "openlibrary-api"
      case .author, .redirect, .other: "openlibrary-dump"
      }
    }
  }
}
