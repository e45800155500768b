import Books
import Catalog
import Platform
import Reconcile

/// Gives books their derived genres, once their other rows are written.
///
/// A book's genres rest on its own evidence and on its first author's other books, so a change to one book may change
/// the genres of the others. If the reader corrects a book's author, the books of both the old and the new author are
/// judged again.
struct GenreDeriver {
  /// What is known of a book's genres.
  private struct Evidence {
    let id: Int
    /// The key of its first author.
    let author: String?
    /// What the book alone suggests.
    let leaning: GenreLeaning
    /// The genres that it has in the derived tables.
    let stored: GenreVerdict
  }

  /// Books that the reading thread hands over.
  private struct Batch {
    let books: [Book]
    let withStatedGenres: Set<Int>
  }

  private static let readBatchSize: Int = 2048
  private static let writeBatchSize: Int = 4096

  private let catalog: Catalog
  private let derivation: Derivation
  private var replacedBooks: [Int] = []
  /// The first authors that the replaced books had before.
  private var formerAuthors: Set<String> = []

  init(_ catalog: Catalog, _ derivation: Derivation) {
    self.catalog = catalog
    self.derivation = derivation
  }

  /// Notes books for the next `refresh`. Call it while their old rows are still there.
  mutating func willReplace(books ids: [Int]) throws {
    guard derivation.derivesGenres else { return }
    replacedBooks += ids
    formerAuthors.formUnion(try catalog.firstAuthors(ofBooks: ids))
  }

  /// Derives the genres of the books that were replaced or added, and of all other books by their authors.
  func refresh(added: Range<Int>) throws {
    guard derivation.derivesGenres else { return }
    var ids = Set(replacedBooks).union(added)
    guard !ids.isEmpty else { return }

    let authors = formerAuthors.union(try catalog.firstAuthors(ofBooks: ids.sorted()))
    for author in authors where !AuthorLeaning.isPlaceholderName(author) {
      ids.formUnion(try catalog.bookIDs(withFirstAuthor: author))
    }
    try refresh(books: ids.sorted())
  }

  func refreshAll() throws {
    let unstated = try catalog.bookIDs(withStatedGenres: false)
    let stated = try catalog.bookIDs(withStatedGenres: true)
    try refresh(books: (unstated + stated).sorted())
  }

  /// Why the book has its derived genres, for `explain`.
  func findings(for book: Book) throws -> [GenreFinding] {
    var otherBooks: [Int] = []
    if let author = Self.author(of: book) {
      otherBooks = try catalog.bookIDs(withFirstAuthor: author).filter { $0 != book.id }
    }

    let rules = try derivation.genreRules()
    let otherLeanings = try evidence(for: otherBooks).map(\.leaning)
    var findings = rules.findings(for: book, besides: otherLeanings, guesses: derivation.guessesGenres)
    for index in findings.indices {
      findings[index].genre = derivation.genreRenames.apply(to: [findings[index].genre])[0]
    }
    return findings
  }

  /// Writes the genres that differ. `ids` has to hold all the books of each of their authors.
  private func refresh(books ids: [Int]) throws {
    let rules = try derivation.genreRules()
    let books = try evidence(for: ids)

    var authorLeanings: [String: AuthorLeaning] = [:]
    for book in books where book.leaning.basis != .guess {
      guard let author = book.author else { continue }
      authorLeanings[author, default: AuthorLeaning()].add(book.leaning)
    }

    var changed: [(book: Int, genres: [String], isGuess: Bool)] = []
    for book in books where book.leaning.basis != .stated {
      let authorLeaning =
        if let author = book.author, let leaning = authorLeanings[author] {
          leaning
        } else {
          AuthorLeaning()
        }
      let found = rules.verdict(for: book.leaning, by: authorLeaning, guesses: derivation.guessesGenres)
      let verdict = GenreVerdict(genres: derivation.genreRenames.apply(to: found.genres), isGuess: found.isGuess)
      if verdict != book.stored {
        changed.append((book: book.id, genres: verdict.genres, isGuess: verdict.isGuess))
      }
    }

    let writer = try DerivedWriter(catalog)
    for batch in changed.batches(of: Self.writeBatchSize) {
      try writer.replaceGenres(Array(batch))
    }
    try writer.removeUnused()
  }

  private func evidence(for ids: [Int]) throws -> [Evidence] {
    let rules = try derivation.genreRules()
    let reader = BookReader(catalog, detail: .genreEvidence)

    var evidence: [Evidence] = []
    try streamUnchecked(
      from: { (send: (Batch) throws -> Void) in
        // The other thread owns the database until it has sent every book.
        for batch in ids.batches(of: Self.readBatchSize) {
          let books = try reader.books(batch)
          let stated = try catalog.booksWithStatedGenres(among: batch)
          try send(Batch(books: books, withStatedGenres: stated))
        }
      },
      to: { batch in
        // This thread owns `rules` and `evidence`.
        for var book in batch.books {
          let stored = GenreVerdict(genres: book.genres, isGuess: book.isGenreGuessed)
          book.genres = derivation.genreRenames.formerNames(of: book.genres, isKnown: rules.hasGenre(named:))
          let leaning = rules.leaning(of: book, isStated: batch.withStatedGenres.contains(book.id))
          evidence.append(Evidence(id: book.id, author: Self.author(of: book), leaning: leaning, stored: stored))
        }
      })
    return evidence
  }

  /// The key of the book's first author. Nil if it has none, or a name such as "Anonymous".
  private static func author(of book: Book) -> String? {
    guard let first = book.contributors.first else { return nil }
    let key = PersonName.key(first.name)
    return AuthorLeaning.isPlaceholderName(key) ? nil : key
  }
}
