/// A fact about a key that belongs to no one book, such as the name of the author `OL34184A`.
package struct Reference: Hashable, Sendable {
  /// What `value` is.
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
