import Books
import Catalog
import Exporters
import Platform

/// Decides whether a file that is already in a folder shows a book that must no longer appear there.
///
/// A book is hidden if it is private, is deleted, has a tag of `--not-tag`, or is left out by a run. Say `diary.png`
/// was made on purpose with `--tag diary`, a private tag, and `poetry.png` before one of its books was made private.
/// The next `year` into that folder leaves the first alone and removes the second. A `run` removes both, since its
/// folder is for uploading.
final class HiddenBooks {
  private let library: Library
  private let job: FolderJob
  private let folder: OutputFolder
  private let catalogName: String

  // Both caches are filled on first use, so only if the folder has a file that the job did not make.
  private var cachedBooksByKey: [BookKey: Int]?
  /// The key is whether the file's audience sees private books.
  private var cachedAllowedBooks: [Bool: Set<Int>] = [:]

  init(_ library: Library, to job: FolderJob, in folder: OutputFolder) {
    self.library = library
    self.job = job
    self.folder = folder
    catalogName = library.manifestName
  }

  /// Whether a job of the same name made the file, and from this catalog.
  func isMadeByThisJob(_ entry: ManifestEntry) throws -> Bool {
    guard entry.maker.job == job.name else { return false }
    return try isFromThisCatalog(entry)
  }

  /// Whether the file shows a hidden book, or notes or highlights that the run does not publish.
  func areShown(in name: String, _ entry: ManifestEntry) throws -> Bool {
    // What the reader exported for themselves may hold anything, and such an export hides nothing in other files.
    guard !job.audience.isReader, !entry.maker.audience.isReader else { return false }

    if let run = job.run, entry.maker.audience.seesMoreText(than: run.audience) {
      return try isFromThisCatalog(entry)
    }

    guard let keys = entry.books?.keys else { return try mayBeShown(inAdoptedFile: name, entry) }
    let ids = try keys.compactMap(book(with:))
    if ids.count < keys.count {
      // The catalog has never had some of the books. In a file of its own they are gone; otherwise they are another
      // catalog's.
      return try isFromThisCatalog(entry)
    }

    let allowed = try allowedBooks(in: entry)
    return !ids.allSatisfy(allowed.contains)
  }

  /// The file's books that are not hidden. If its books are unknown, all the catalog's books that are not hidden.
  func remainingBooks(of entry: ManifestEntry) throws -> [Int] {
    let allowed = try allowedBooks(in: entry)
    guard let keys = entry.books?.keys else { return allowed.sorted() }

    let ids = try keys.compactMap(book(with:))
    return ids.filter(allowed.contains)
  }

  /// The id of the book that has this record now, whether or not the book is deleted.
  func book(with key: BookKey) throws -> Int? { try booksByKey()[key] }

  private func isFromThisCatalog(_ entry: ManifestEntry) throws -> Bool {
    if let catalog = entry.maker.catalog { return catalog == catalogName }

    // The entry names no catalog: a site or a run made the file, or it was adopted. A site or a run takes over every
    // such file. Any other job goes by the file's books, where there are some to go by.
    if folder.isFilledBySiteOrRun { return true }
    guard let keys = entry.books?.keys, !keys.isEmpty else { return true }
    return try keys.contains { try book(with: $0) != nil }
  }

  /// The books of an adopted file are unknown, so it may show any book that there was when it was written.
  private func mayBeShown(inAdoptedFile name: String, _ entry: ManifestEntry) throws -> Bool {
    var possibleBooks = Filter()
    // A year's card can show only the books of that year.
    possibleBooks.readIn = CardRecipe(entry.recipe)?.year
    let allowed = try allowedBooks(in: entry)
    let areAllAllowed = try library.bookIDs(matching: possibleBooks).allSatisfy(allowed.contains)
    guard areAllAllowed else { return true }

    // The file may also show a book that was removed after it was written.
    guard let removalTime = try library.catalog.timeOfLastRemoval() else { return false }
    guard let status = Files.status(folder.path(of: name)) else { return false }
    return removalTime >= status.st_mtim.tv_sec
  }

  /// The ids of all the books that a file with this entry may go on showing.
  private func allowedBooks(in entry: ManifestEntry) throws -> Set<Int> {
    let fileSeesPrivateBooks = entry.maker.audience.seesPrivateBooks
    if let cached = cachedAllowedBooks[fileSeesPrivateBooks] { return cached }

    // A file that was made with private books keeps them, except under a run that does not let them in.
    let jobToleratesPrivateBooks = job.run == nil || job.audience.seesPrivateBooks
    var filter = job.run?.published ?? Filter()
    filter.excludedTags = job.excludedTags
    filter.audience = .others(seesPrivateBooks: fileSeesPrivateBooks && jobToleratesPrivateBooks)

    let ids = Set(try library.bookIDs(matching: filter))
    cachedAllowedBooks[fileSeesPrivateBooks] = ids
    return ids
  }

  /// The book of every record in the catalog.
  private func booksByKey() throws -> [BookKey: Int] {
    if let cachedBooksByKey { return cachedBooksByKey }

    let membership = try library.catalog.membership()
    var books: [BookKey: Int] = [:]
    try library.catalog.forEachKey(ofRecords: nil) { record, key in
      books[BookKey(key)] = membership.book(ofRecord: record)
    }
    cachedBooksByKey = books
    return books
  }
}
