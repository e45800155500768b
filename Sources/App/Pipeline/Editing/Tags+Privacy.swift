import Books
import Catalog
import Matching

/// What `tag private` or `tag public` did.
package struct TagMarking: Sendable {
  package let tag: Tally
  /// False if the tag was so already.
  package let isChange: Bool
  /// How many of its books are private now.
  package let privateBooks: Int
}

extension Tags {
  /// A tag that no book has yet can be made private too, ahead of the import that brings it.
  package func mark(_ name: String, asPrivate isPrivate: Bool) throws -> TagMarking {
    try catalog.write(.bulk) {
      let rules = try catalog.tagRules()
      let existing = try rules.names(following: name).lazy.compactMap { try self.catalog.tally(of: .tag, named: $0) }
        .first
      if existing == nil, !rules.isPrivate(name) {
        guard isPrivate else { throw try Labels(library).absence(of: .tag, named: name) }
        try refuseSlips(among: [name], option: "tag private")
      }
      let tag = existing ?? Tally(name: name, books: 0)
      let isChange = rules.isPrivate(tag.name) != isPrivate
      try library.record(.edit) { entry in
        guard isChange else { return }
        try entry.add(.markTag(name: tag.name, isPrivate: isPrivate))
        entry.summary = "Made the tag \(tag.name) \(isPrivate ? "private" : "public")"
      }
      var filter = Filter()
      filter.tags = [tag.name]
      filter.isPrivate = true
      return TagMarking(tag: tag, isChange: isChange, privateBooks: try catalog.count(matching: filter))
    }
  }

  package func rules() throws -> TagRules { try catalog.tagRules() }

  /// Those of the names that no tag has, nor had before a rename.
  package func unknownTags(among names: [String]) throws -> [String] {
    guard !names.isEmpty else { return [] }
    let rules = try catalog.tagRules()
    return try names.filter { name in
      try !rules.names(following: name).contains { try catalog.tally(of: .tag, named: $0) != nil }
    }
  }

  /// Stops at a name that is no tag but was one or is nearly one, since what it was meant to hide would be published.
  package func refuseSlips(among names: [String], option: String) throws {
    let unknown = try unknownTags(among: names)
    guard !unknown.isEmpty else { return }
    let rules = try catalog.tagRules()
    // The books of a private tag stay private when it is deleted.
    if let deleted = unknown.first(where: { rules.wasDeleted($0) && !rules.isPrivate($0) }) {
      throw StageError(
        "\(option): the tag '\(deleted)' was deleted, so it hides no book, and nothing was done. Leave the option out, "
          + "or take the deletion back with `shelfie undo`")
    }
    let formerNames = rules.formerNames
    let known = try catalog.tallies(of: .tag).map(\.name) + formerNames
    for name in unknown where !formerNames.contains(name.composed.caseFolded) {
      guard let meant = known.first(where: { Self.isSlip(name, for: $0) }) else { continue }
      throw StageError("\(option): there is no tag '\(name)', so nothing was done. Did you mean '\(meant)'?")
    }
  }

  /// A letter or two, other punctuation, or a list where one name belongs. Other digits are no slip: "2027" is not "2026".
  static func isSlip(_ typed: String, for tag: String) -> Bool {
    if typed.has(","), typed.pieces(between: ",").contains(where: { $0.caseFolded == tag.caseFolded }) { return true }
    let one = typed.folded.filter { $0 != " " }
    let other = tag.folded.filter { $0 != " " }
    guard !one.isEmpty, one.filter(\.isNumber) == other.filter(\.isNumber) else { return false }
    let length = max(one.count, other.count)
    let mostEdits =
      switch length {
      case ..<4: 0
      case ..<8: 1
      default: 2
      }
    return one.isWithin(mostEdits, editsOf: other) || singular(one) == singular(other)
  }

  private static func singular(_ word: String) -> String {
    if word.hasSuffix("ies") { return word.dropLast(3) + "y" }
    return word.hasSuffix("s") ? String(word.dropLast()) : word
  }
}
