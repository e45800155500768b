import Books
import Catalog
import Platform
import Reconcile

/// Gives books their derived genres, once their other rows are written. A change to one book may change the genres of
/// its author's others.
struct GenreDeriver {
  private struct Entry {
    let id: Int
    let author: String?
    let leaning: GenreLeaning
    let present: GenreVerdict
  }

  private let catalog: Catalog
  private let derivation: Derivation
  private var books: [Int] = []
  private var formerAuthors: Set<String> = []

  init(_ catalog: Catalog, _ derivation: Derivation) { (self.catalog, self.derivation) = (catalog, derivation) }

  /// Call it while the books' old rows are still there.
  mutating func willReplace(books ids: [Int]) throws {
    guard derivation.derivesGenres else { return }
    books += ids
    formerAuthors.formUnion(try catalog.firstAuthors(ofBooks: ids))
  }

  /// For the books that were replaced or added, and all others by their authors.
  func refresh(added: Range<Int>) throws {
    guard derivation.derivesGenres, case var ids = Set(books).union(added), !ids.isEmpty else { return }
    for author in try formerAuthors.union(catalog.firstAuthors(ofBooks: ids.sorted()))
    where !AuthorLeaning.isNobody(author) {
      ids.formUnion(try catalog.bookIDs(withFirstAuthor: author))
    }
    try refresh(books: ids.sorted())
  }

  func refreshAll() throws {
    try refresh(books: (catalog.bookIDs(withStatedGenres: false) + catalog.bookIDs(withStatedGenres: true)).sorted())
  }

  func findings(for book: Book) throws -> [GenreFinding] {
    let others = try Self.author(of: book).map(catalog.bookIDs(withFirstAuthor:))?.filter { $0 != book.id } ?? []
    return try derivation.genreRules().findings(
      for: book, besides: entries(of: others).map(\.leaning), guesses: derivation.guessesGenres)
  }

  private func refresh(books ids: [Int]) throws {
    let (rules, entries) = (try derivation.genreRules(), try entries(of: ids))
    var authors: [String: AuthorLeaning] = [:]
    for entry in entries where entry.leaning.basis != .guess {
      if let author = entry.author { authors[author, default: AuthorLeaning()].add(entry.leaning) }
    }
    var changed: [(book: Int, genres: [String], isGuess: Bool)] = []
    for entry in entries where entry.leaning.basis != .stated {
      let author = entry.author.flatMap { authors[$0] } ?? AuthorLeaning()
      let verdict =
        rules.verdict(for: entry.leaning, by: author, guesses: derivation.guessesGenres)
      if verdict != entry.present { changed.append((entry.id, verdict.genres, verdict.isGuess)) }
    }
    let writer = try DerivedWriter(catalog)
    for batch in changed.batches(of: 4096) { try writer.replaceGenres(Array(batch)) }
    try writer.removeUnused()
  }

  private func entries(of ids: [Int]) throws -> [Entry] {
    let (rules, reader) = (try derivation.genreRules(), BookReader(catalog, detail: .genreEvidence))
    var entries: [Entry] = []
    try convey(
      from: { (send: (([Book], Set<Int>)) throws -> Void) in
        for batch in ids.batches(of: 2048) {
          try send((reader.books(batch), catalog.booksWithStatedGenres(among: batch)))
        }
      },
      to: { books, stated in
        for book in books {
          entries.append(
            Entry(
              id: book.id, author: Self.author(of: book),
              leaning: rules.leaning(of: book, isStated: stated.contains(book.id)),
              present: GenreVerdict(genres: book.genres, isGuess: book.isGenreGuessed)))
        }
      })
    return entries
  }

  private static func author(of book: Book) -> String? {
    book.contributors.first.map { PersonName.key($0.name) }.flatMap { AuthorLeaning.isNobody($0) ? nil : $0 }
  }
}
