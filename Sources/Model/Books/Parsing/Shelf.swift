/// What the name of a shelf or a status says about a book.
package enum Shelf: Equatable, Sendable {
  /// The name is a status and no more.
  case status(Status)
  /// The name implies a status but says more, as "wishlist" does. In a status column it is just that status, and among
  /// shelves it is worth keeping as a name.
  case hint(Status)
  case favorites
  /// A service's name for everything that the reader has.
  case everything
  /// Any other name.
  case custom

  package init(_ name: String) {
    switch name {
    // The two most common names need no folding.
    case "read": self = .status(.read)
    case "to-read": self = .status(.toRead)
    default: self = Self.meaning(ofFolded: name.folded)
    }
  }

  package var status: Status? {
    switch self {
    case .status(let status), .hint(let status): status
    case .favorites, .everything, .custom: nil
    }
  }

  /// Whether the name says that the book was put aside for now. No status means that, so the name stays a tag.
  package static func isPause(_ name: String) -> Bool {
    let longestPause = 16
    return name.utf8.count <= longestPause && pauses.contains(name.folded)
  }

  /// Whether the name is of a shelf of the reader's own for unread books, such as "poetry-to-read" or "tbr-2026".
  package static func isPileToRead(_ name: String) -> Bool {
    let words = " \(name.folded) "
    guard pileWords.contains(where: words.includes) else { return false }
    return !notPileWords.contains(where: words.includes)
  }

  private static func meaning(ofFolded name: String) -> Shelf {
    if let meaning = meanings[name] { return meaning }

    // As in "dnf-2021".
    let startsAsAbandoned = name.withBytes { bytes in
      bytes.starts(with: "dnf ".utf8) || bytes.starts(with: "did not finish ".utf8)
    }
    return startsAsAbandoned ? .hint(.abandoned) : .custom
  }

  // MARK: Word lists, all folded

  private static let pauses: Set<String> = Set(
    "paused, on hold, on pause, set aside, pausiert, en pause, en pausa, pausado, in pausa, gepauzeerd".pieces(
      between: ","))

  private static let pileWords: [StaticString] = [
    " to read ", " toread ", " to be read ", " tbr ", " unread ", " wishlist ", " wish list ", " to buy ", " up next ",
    " read next ", " read soon ", " read later ", " reading soon ", " reading next ",
  ]
  /// As in "learning-to-read" and "too-hard-to-read".
  private static let notPileWords: [StaticString] = [
    " how to ", " learn to ", " learning to ", " not to ", " never ", " too ", " hard to ", " easy to ", " fun to ",
    " tried to ", " read again ",
  ]

  private static let meanings: [String: Shelf] = wordTable([
    (.status(.toRead), "to read, toread, want to read"),
    (
      .hint(.toRead),
      """
      tbr, to be read, unread, not read, not begun, not started, planned, plan to read, for later, wishlist, wish list
      up next, ungelesen, zu lesen, a lire, non lu, por leer, quiero leer, pendiente, da leggere, quero ler, te lezen
      havent read, have not read, havent read yet, not read yet, not yet read, not yet, yet to read, not yet started
      not started yet, havent started, will read, want to read next, to be read tbr, planning to read, to start, queued
      nicht gelesen, noch nicht gelesen, pas lu, no leido, sin leer, non letto, nao lido, ongelezen, 未読, 積読, 想读
      """
    ),
    (.status(.reading), "currently reading"),
    (
      .hint(.reading),
      """
      reading, in progress, started, now reading, reading now, still reading, am reading, started reading, being read
      reading currently, current read, currently listening, listening, rereading, re reading, currently rereading
      currently re reading, lese ich, am lesen, en cours, en cours de lecture, leyendo, in lettura, lendo, 読書中, 在读
      """
    ),
    (.status(.read), "read, already read"),
    (
      .hint(.read),
      """
      finished, completed, complete, done, have read, read but unowned, finished reading, done reading, read it
      completed reading, has been read, previously read, reread, re read, listened, finished listening
      recently read, recently finished, books read, read books, finished books
      gelesen, beendet, lu, termine, leido, terminado, letto, lido, gelezen, 読了, 既読, 读过
      """
    ),
    (
      .status(.abandoned),
      """
      abandoned, did not finish, didnt finish, didnotfinish, dnf, dnfd, dnfed, dnf ed, dnfs, d n f, dnf books
      dnf did not finish, did not finish dnf, could not finish, couldnt finish, never finished, not finished
      unfinished, gave up, gave up on, given up, given up on, stopped reading, abandoned books, aborted
      abgebrochen, abandonne, abandonnes, abandonado, abandonados, abbandonato, abbandonati
      nicht beendet, nicht zu ende gelesen, pas fini, pas termine, non termine, inacheve, non finito, non terminato
      niet uitgelezen, gestopt, no terminado, sin terminar, abandonei, nao terminei, брошено, не дочитано, 中断, 挫折, 弃读
      """
    ),
    (.hint(.abandoned), "dropped, stopped, quit, incomplete, incompleted"),
    (
      .favorites,
      """
      favorites, favourites, favorite, favourite, favs, faves, my favorites, my favourites, favorite books
      favourite books, all time favorites, all time favourites, favoriten, favoris, favoritos, preferiti
      """
    ),
    (.everything, "your library"),
  ])
}
