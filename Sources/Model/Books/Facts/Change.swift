/// One step of a journal entry. It is stored as JSON under these case names and labels, so they never change.
package enum Change: Hashable, Sendable, Codable {
  // These name records, and apply to whichever books hold them.

  case set(to: Edit)
  /// Hands a field back to the sources.
  case release(field: Field)
  case tag(name: String)
  case untag(name: String)
  case addReading(dates: Reading)
  /// Removes just that reading, and leaves one that another source dates a little differently.
  case removeReading(dates: Reading)
  /// Removes the reading, however each source dates it.
  case dropReading(dates: Reading)
  /// With no value, the book has no such extra, whatever its sources say.
  case setExtra(name: String, value: String?)
  /// Puts the book on a list or moves it; with no position, takes it off.
  case list(name: String, position: Double?)
  case attachCover(file: String)
  case lookup(found: Lookup)
  case delete
  case restore
  /// Keeps the book in the catalog although it has left its sources.
  case keep
  /// Makes the named records one book.
  case merge
  /// Keeps the first `count` named records apart from the others.
  case keepApart(count: Int)

  // These name no record, and apply to the whole catalog.

  /// Makes a tag, genre or list exist even while no book uses it.
  case declare(kind: Label, name: String)
  /// Deletes a tag or a list from every book. A genre only loses its declaration.
  case discard(kind: Label, name: String)
  case renameTag(from: String, to: String)
  case renameGenre(from: String, to: String)
  /// Makes a tag private, or public again.
  case markTag(name: String, isPrivate: Bool)
  case renameAuthor(from: String, to: String)
  /// Switches genre derivation on, with the reader's own rules if there are any.
  case genreRules(text: String?, name: String?)
  case genreGuesses(areOn: Bool)
  /// `source` is the name in the keys of its records.
  case renameSource(source: String, to: String)
  /// With no source, none is preferred any more.
  case preferSource(source: String?)
  case undo(entry: Stamp)

  /// Stands for a change that only a later version knows. It is never stored.
  case unknown

  /// Whether only one part keeps the change when the book that it was made to is split, as with a rating or a tag.
  /// `RecordedChange.ownerRecord` says which part.
  package var staysWithOneBook: Bool {
    switch self {
    // When a private book is split, both parts stay private.
    case .set(to: Edit(.isPrivate, .yes)): false
    case .set, .release, .tag, .untag, .addReading, .removeReading, .dropReading, .setExtra, .list: true
    case .delete, .keep: true
    case .attachCover, .lookup, .restore, .merge, .keepApart: false
    case .declare, .discard, .renameTag, .renameGenre, .markTag, .renameAuthor: false
    case .genreRules, .genreGuesses, .renameSource, .preferSource, .undo, .unknown: false
    }
  }

  /// The kinds of name that can be declared or discarded.
  package enum Label: String, CaseIterable, Sendable, Codable {
    case tag, genre, list
  }
}
