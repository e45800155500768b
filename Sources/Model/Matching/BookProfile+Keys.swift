import Books

/// Cheap keys that choose which records are worth comparing, so that not every pair need be.
extension BookProfile {
  /// A misspelling leaves this many letters whole at one end of a title or the other.
  private static var endLength: Int { 5 }

  /// Records that may be one book by their titles share at least one of these.
  package func forEachTitleKey(_ use: (UInt64) -> Void) {
    guard let title else { return }
    title.forEachKey(use)
    if let volume = title.volume { use(FastHash.joining(title.main.hash, FastHash.of(volume.utf8))) }
    guard let author = people.first, let first = title.main.words.first, let last = title.main.words.last else {
      return
    }
    let surname = FastHash.of(author.surname.utf8)
    use(FastHash.joining(surname, FastHash.of(first.utf8.prefix(Self.endLength))))
    use(FastHash.joining(~surname, FastHash.of(last.utf8.suffix(Self.endLength))))
  }

  /// One key for each surname, and 0 where the author is not known.
  package func forEachSurnameKey(_ use: (UInt64) -> Void) {
    for person in people { use(FastHash.of(person.surname.utf8)) }
    if people.isEmpty || isAnonymous { use(0) }
  }

  /// Sorting by this makes the likeliest matches neighbours.
  package var sortKey: (title: UInt64, volume: String, firstName: String, language: String) {
    (title?.hash ?? 0, title?.volume ?? "", people.first?.words[0] ?? "", language ?? "")
  }

  /// Equal for the volumes of one serial: a hash of the main title and the author's surname.
  package var serialKey: UInt64? {
    guard let title, let author = people.first else { return nil }
    return FastHash.joining(title.main.hash, FastHash.of(author.surname.utf8))
  }
}
