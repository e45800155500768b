import Books
import Catalog
import Exporters
import Platform

/// Tells whether a file that is already in a folder shows a book that may no longer be there.
///
/// A book is hidden if it is private, deleted, has a tag of `--not-tag`, or is left out by a run. Say `diary.png` was made
/// on purpose with `--tag diary`, and `poetry.png` before one of its books was made private. The next `year` into
/// that folder leaves the first alone and takes the second away. A `run` takes both, since its folder is for uploading.
final class HiddenBooks {
  private let library: Library
  private let job: FolderJob
  private let folder: OutputFolder
  private let catalogName: String
  /// These are read only if the folder has a file that the job did not make.
  private var loadedBooks: [BookKey: Int]?
  private var staying: [Bool: Set<Int>] = [:]

  init(_ library: Library, to job: FolderJob, in folder: OutputFolder) {
    self.library = library
    self.job = job
    self.folder = folder
    catalogName = library.manifestName
  }

  /// Whether the job made the file, and from this catalog.
  func isOwn(_ entry: ManifestEntry) throws -> Bool { try entry.maker.job == job.name && isFromThisCatalog(entry) }

  func areShown(in name: String, _ entry: ManifestEntry) throws -> Bool {
    // What the reader exported for themselves is a copy, and may hold anything.
    guard !job.audience.isReader, !entry.maker.audience.isReader else { return false }
    if let run = job.run, entry.maker.audience.seesNotes, !run.seesNotes { return try isFromThisCatalog(entry) }
    guard let keys = entry.books else { return try mayBeShown(in: name, entry) }
    let ids = try keys.map(book)
    // Books that this catalog has never had are gone if the file is its own, and otherwise another catalog's.
    if ids.contains(nil) { return try isFromThisCatalog(entry) }
    let staying = try stayingBooks(in: entry)
    return !ids.compactMap { $0 }.allSatisfy(staying.contains)
  }

  /// The books of the file that may stay in it, or for a file whose books are unknown, all that may.
  func remainingBooks(of entry: ManifestEntry) throws -> [Int] {
    let staying = try stayingBooks(in: entry)
    guard let keys = entry.books else { return staying.sorted() }
    return try keys.compactMap(book).filter(staying.contains)
  }

  /// The id of the book that has this record now, be it deleted or not.
  func book(with key: BookKey) throws -> Int? { try allBooks()[key] }

  private func isFromThisCatalog(_ entry: ManifestEntry) throws -> Bool {
    if let catalog = entry.maker.catalog { return catalog == catalogName }
    guard folder.maker.catalog != nil, let keys = entry.books, !keys.isEmpty else { return true }
    return try keys.contains { try book(with: $0) != nil }
  }

  /// A file that was found without an entry may show any book that there was when it was written.
  private func mayBeShown(in name: String, _ entry: ManifestEntry) throws -> Bool {
    var all = Filter()
    all.readIn = CardRecipe(entry.recipe)?.year
    let staying = try stayingBooks(in: entry)
    guard try library.bookIDs(matching: all).allSatisfy(staying.contains) else { return true }
    guard let removal = try library.catalog.timeOfLastRemoval(), let file = Files.status(folder.path(of: name)) else {
      return false
    }
    return removal >= file.st_mtim.tv_sec
  }

  private func stayingBooks(in entry: ManifestEntry) throws -> Set<Int> {
    let seesPrivateBooks = entry.maker.audience.seesPrivateBooks
    if let known = staying[seesPrivateBooks] { return known }
    var filter = job.run?.published ?? Filter()
    filter.excludedTags = job.excludedTags
    filter.audience = .others(seesPrivateBooks: seesPrivateBooks && (job.run == nil || job.audience.seesPrivateBooks))
    let ids = Set(try library.bookIDs(matching: filter))
    staying[seesPrivateBooks] = ids
    return ids
  }

  private func allBooks() throws -> [BookKey: Int] {
    if let loadedBooks { return loadedBooks }
    let membership = try library.catalog.membership()
    var books: [BookKey: Int] = [:]
    try library.catalog.forEachKey(ofRecords: nil) { books[BookKey($1)] = membership.book(ofRecord: $0) }
    loadedBooks = books
    return books
  }
}
