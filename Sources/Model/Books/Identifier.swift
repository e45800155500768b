/// A name that an outside service gives to an edition or a work.
package struct Identifier: Hashable, Comparable, Sendable, Codable {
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
    left.scheme == right.scheme ? left.value < right.value : left.scheme.rawValue < right.scheme.rawValue
  }
}

/// What is known about a key, apart from any book.
package struct Reference: Hashable, Sendable {
  package enum Kind: String, Sendable {
    case authorName = "name"
    case redirect
    /// From one `PersonName.key` to a better spelling of the same person. An empty value takes it back.
    case authorAlias = "alias"
  }

  package var kind: Kind
  /// For names and redirects, a bare Open Library id such as `OL34184A`.
  package var key: String
  /// The author's name, or the bare id that replaced `key`.
  package var value: String

  package init(_ kind: Kind, key: String, value: String) {
    self.kind = kind
    self.key = key
    self.value = value
  }
}
