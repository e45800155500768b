/// A kind of thing that `doctor` finds. Those that would change the reader's year come first.
package enum Problem: String, CaseIterable, Sendable {
  /// Merging mends many of the others, since each copy may have what the other lacks.
  case duplicate
  case undated
  case backwardsDates = "backwards-dates"
  case noStatus = "no-status"
  case doubtfulPair = "doubtful-pair"
  case doubtfulMerge = "doubtful-merge"
  case sourcesDisagree = "sources-disagree"
  case noPages = "no-pages"
  case noAuthor = "no-author"
  case authorSpelling = "author-spelling"
  case capitals
  case noCover = "no-cover"
  case guessedGenre = "guessed-genre"
}
