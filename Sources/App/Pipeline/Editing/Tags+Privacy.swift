import Books
import Catalog
import Matching

/// What `tag private` or `tag public` did.
package struct TagMarking: Sendable {
  package let tag: Tally
  /// False if the tag was already as asked.
  package let isChange: Bool
  /// How many of its books are private now.
  package let privateBooks: Int
}

/// Private tags, and the checks that stop a mistyped tag from publishing the books that it was meant to hide.
extension Tags {
  /// A tag that no book has yet can be made private too, ahead of the import that brings it.
  package func mark(_ name: String, asPrivate isPrivate: Bool) throws -> TagMarking {
    try catalog.write(.bulk) {
      let rules = try catalog.tagRules()
      let existing = try currentTag(named: name, rules: rules)
      if existing == nil, !rules.isPrivate(name) {
        guard isPrivate else { throw try Labels(library).notFoundError(for: .tag, named: name) }
        try refuseMistypedTags(among: [name], option: "tag private")
      }

      let tag = existing ?? Tally(name: name, books: 0)
      let isChange = rules.isPrivate(tag.name) != isPrivate
      try library.record(.edit) { entry in
        guard isChange else { return }
        try entry.add(.markTag(name: tag.name, isPrivate: isPrivate))
        let state = isPrivate ? "private" : "public"
        entry.summary = "Made the tag \(tag.name) \(state)"
      }

      var privateBooks = Filter()
      privateBooks.tags = [tag.name]
      privateBooks.isPrivate = true
      return TagMarking(tag: tag, isChange: isChange, privateBooks: try catalog.count(matching: privateBooks))
    }
  }

  package func rules() throws -> TagRules { try catalog.tagRules() }

  /// Those of the names that no tag has, nor had before a rename.
  package func unknownTags(among names: [String]) throws -> [String] {
    guard !names.isEmpty else { return [] }
    let rules = try catalog.tagRules()
    return try names.filter { try currentTag(named: $0, rules: rules) == nil }
  }

  /// Throws for the name of a deleted tag, and for what looks like a typo of a tag's name.
  ///
  /// `--not-tag dairy` hides nothing, so the books of `diary` would be published. `option` starts the message.
  package func refuseMistypedTags(among names: [String], option: String) throws {
    let unknown = try unknownTags(among: names)
    guard !unknown.isEmpty else { return }
    let rules = try catalog.tagRules()

    // The books of a private tag stay private when it is deleted, so its name is harmless.
    if let deleted = unknown.first(where: { rules.wasDeleted($0) && !rules.isPrivate($0) }) {
      throw StageError(
        "\(option): the tag '\(deleted)' was deleted, so it hides no book, and nothing was done. Leave the option out, "
          + "or take the deletion back with `shelfie undo`")
    }

    let formerNames = rules.formerNames
    let knownNames = try catalog.tallies(of: .tag).map(\.name) + formerNames
    for name in unknown where !formerNames.contains(name.composed.caseFolded) {
      guard let meant = knownNames.first(where: { Self.isTypo(name, of: $0) }) else { continue }
      throw StageError("\(option): there is no tag '\(name)', so nothing was done. Did you mean '\(meant)'?")
    }
  }

  /// The tag that has the name, or had it before a rename.
  private func currentTag(named name: String, rules: TagRules) throws -> Tally? {
    for candidate in rules.names(following: name) {
      if let tag = try catalog.tally(of: .tag, named: candidate) { return tag }
    }
    return nil
  }

  /// Whether `typed` differs from the tag only by a letter or two, by punctuation, or by being its plural or singular.
  private static func isTypo(_ typed: String, of tag: String) -> Bool {
    if isList(typed, containing: tag) { return true }

    let typedLetters = typed.folded.filter { $0 != " " }
    let tagLetters = tag.folded.filter { $0 != " " }
    guard !typedLetters.isEmpty else { return false }
    // Other digits make another tag: "2027" is no typo of "2026".
    guard typedLetters.filter(\.isNumber) == tagLetters.filter(\.isNumber) else { return false }

    let edits = allowedEdits(forLength: max(typedLetters.count, tagLetters.count))
    if typedLetters.isWithin(edits, editsOf: tagLetters) { return true }
    return singular(typedLetters) == singular(tagLetters)
  }

  /// Catches a list where one name belongs, as in `--not-tag diary,work`.
  private static func isList(_ typed: String, containing tag: String) -> Bool {
    guard typed.has(",") else { return false }
    return typed.pieces(between: ",").contains { $0.caseFolded == tag.caseFolded }
  }

  private static func allowedEdits(forLength length: Int) -> Int {
    switch length {
    case ..<4: 0
    case ..<8: 1
    default: 2
    }
  }

  private static func singular(_ word: String) -> String {
    if word.hasSuffix("ies") { return word.dropLast(3) + "y" }
    if word.hasSuffix("s") { return String(word.dropLast()) }
    return word
  }
}
