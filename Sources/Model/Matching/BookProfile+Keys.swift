import Books

/// Cheap keys that choose which records are worth comparing, so that not every pair need be.
extension BookProfile {
  /// Orders records by title, volume, the author's first name and language.
  package struct SortKey: Comparable {
    let title: UInt64
    let volume: String
    let firstName: String
    let language: String

    package static func < (left: SortKey, right: SortKey) -> Bool {
      if left.title != right.title { return left.title < right.title }
      if left.volume != right.volume { return left.volume < right.volume }
      if left.firstName != right.firstName { return left.firstName < right.firstName }
      return left.language < right.language
    }
  }

  /// A misspelling leaves this many letters whole at one end of a title or the other.
  private static var endLength: Int { 5 }
  private static var unknownAuthorKey: UInt64 { 0 }

  /// Records that may be one book by their titles share at least one of these.
  package func forEachTitleKey(_ use: (UInt64) -> Void) {
    guard let title else { return }
    title.forEachKey(use)
    if let volume = title.volume {
      use(FastHash.joining(title.main.hash, FastHash.of(volume.utf8)))
    }

    // Two keys for misspelled titles: the surname with the title's start, and with its end. The second has the bits of
    // the surname's hash flipped, so that one title's end never matches another's start.
    guard let author = people.first else { return }
    guard let firstWord = title.main.words.first, let lastWord = title.main.words.last else { return }

    let surname = FastHash.of(author.surname.utf8)
    let start = FastHash.of(firstWord.utf8.prefix(Self.endLength))
    let end = FastHash.of(lastWord.utf8.suffix(Self.endLength))
    use(FastHash.joining(surname, start))
    use(FastHash.joining(~surname, end))

    // A translation shares only its place in a series.
    for place in title.series where place.namesOneBook {
      use(FastHash.joining(surname ^ place.name, FastHash.of((place.number ?? "").utf8)))
    }
  }

  /// One key for each surname, and one key that all records without a known author share.
  package func forEachSurnameKey(_ use: (UInt64) -> Void) {
    for person in people {
      use(FastHash.of(person.surname.utf8))
    }
    if people.isEmpty || isAnonymous { use(Self.unknownAuthorKey) }
  }

  /// Sorting by this makes the likeliest matches neighbours.
  package var sortKey: SortKey {
    SortKey(
      title: title?.hash ?? 0,
      volume: title?.volume ?? "",
      firstName: people.first?.words[0] ?? "",
      language: language ?? "")
  }

  /// Equal for the volumes of one serial: a hash of the main title and the author's surname.
  package var serialKey: UInt64? {
    guard let title, let author = people.first else { return nil }
    return FastHash.joining(title.main.hash, FastHash.of(author.surname.utf8))
  }
}
