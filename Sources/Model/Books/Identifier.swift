/// A name that an outside service gives to an edition or a work.
package struct Identifier: Hashable, Comparable, Sendable, Codable {
  /// Who gives the name.
  package enum Scheme: String, CaseIterable, Sendable, Codable {
    /// 13 digits. Holds the ISBNs that a source lists beyond its edition's own.
    case isbn
    case asin
    case goodreads
    case goodreadsWork = "goodreads-work"
    /// Such as `OL7353617M`.
    case openLibrary = "openlibrary"
    /// Such as `OL45804W`.
    case openLibraryWork = "openlibrary-work"
    case libraryThingWork = "librarything-work"
    case google
    case lccn
    case oclc
    /// The reader's own id for the book.
    case own
  }

  package var scheme: Scheme
  package var value: String

  package init(_ scheme: Scheme, _ value: String) {
    self.scheme = scheme
    self.value = value
  }

  package static func < (left: Identifier, right: Identifier) -> Bool {
    if left.scheme == right.scheme { return left.value < right.value }
    return left.scheme.rawValue < right.scheme.rawValue
  }
}
