import Books

/// What renaming a tag, a genre or an author did.
package struct Renaming {
  /// The old name, with the books that it had.
  package let old: Tally
  /// The new name, with the books that it has now.
  package let new: Tally
  /// Whether the new name was in use already, so that two became one.
  package let isMerge: Bool
}
