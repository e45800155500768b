import Books
import Catalog
import Importers
import Platform
import Reconcile

/// Attaches the covers of a `CoverFolder` to the books that they are for.
///
/// Each cover that matches is checked and stored, and each book then gets one of the images that match it. If a folder
/// has `Dune.jpg` and `Dune (2).jpg`, the first is attached and the second is reported as `surplus`.
struct CoverAttacher {
  /// A usable image that matches a book.
  private struct Candidate {
    /// An index into `covers`, `fits` and `files`.
    let index: Int
    /// The image's name in the cover store.
    let storedName: String
  }

  private let context: ImportContext
  private let folder: CoverFolder
  private let covers: [LooseCover]
  private let fits: [CoverMatcher.Fit]
  /// What became of each cover. A cover that matches counts as `unchanged` until `attach` finds otherwise.
  private(set) var files: [CoverFile] = []
  private(set) var warnings: [String]

  /// Matches the covers against the books as they are derived at this moment.
  init(_ folder: CoverFolder, in context: ImportContext) throws {
    self.context = context
    self.folder = folder
    // The catalog's own store may lie in the folder.
    covers = folder.covers.filter { !CoverStore.isName(Path.name(of: $0.path)) }
    fits = try CoverMatcher(catalog: context.catalog, covers: covers).fits()
    warnings = Array(folder.problems.prefix(CoverIntake.mostWarnings))

    for (cover, fit) in zip(covers, fits) {
      files.append(CoverFile(path: cover.path, outcome: Self.firstOutcome(of: fit), books: fit.books))
    }
  }

  /// Adds the changes to the import's entry, and returns the books whose cover is new.
  mutating func attach() throws -> [Int] {
    let candidatesByBook = try storeMatchedImages()

    let reader = FactReader(context.catalog)
    var attached: [Int] = []
    for (book, candidates) in candidatesByBook.sorted(by: { $0.key < $1.key }) {
      let records = try reader.facts(ofBook: book)
      if try attachBest(of: candidates, to: records) {
        attached.append(book)
      }
    }

    // The folder may be given only to allow the covers that a list names. The rows have stored those already.
    let isUnused = files.allSatisfy { $0.outcome == .unmatched && !context.covers.hasTaken($0.path) }
    if isUnused, !files.isEmpty {
      warnings.append("no image in \(folder.path) is named by the title, ISBN or id of a book in the catalog")
    }
    return attached
  }

  private static func firstOutcome(of fit: CoverMatcher.Fit) -> CoverFile.Outcome {
    if fit.books.isEmpty { return .unmatched }
    if fit.isAmbiguous { return .ambiguous }
    return .unchanged
  }

  /// Checks and stores the covers that match, on several threads. Returns the usable ones by book.
  private mutating func storeMatchedImages() throws -> [Int: [Candidate]] {
    let matched = files.indices.filter { files[$0].outcome == .unchanged }
    let results = matched.concurrentMap { [covers, intake = context.covers] index in
      Result { try Self.store(covers[index].path, through: intake) }
    }

    var candidatesByBook: [Int: [Candidate]] = [:]
    for (index, result) in zip(matched, results) {
      do {
        let candidate = Candidate(index: index, storedName: try result.get())
        for book in files[index].books {
          candidatesByBook[book, default: []].append(candidate)
        }
      } catch let unusable as CoverIntake.Unusable {
        files[index].outcome = .unusable
        warnings.append(unusable.warning)
      }
    }
    return candidatesByBook
  }

  /// Gives a book the best of its images, unless it has one of them already. Returns whether its cover changed.
  private mutating func attachBest(of candidates: [Candidate], to records: [RecordFacts]) throws -> Bool {
    let current = Self.attachedCover(of: records) ?? Self.importedCover(of: records)
    let chosen = candidates.first { $0.storedName == current } ?? candidates.min(by: isBetter)
    guard let chosen else { return false }

    for other in candidates where other.storedName != chosen.storedName {
      if files[other.index].outcome == .unchanged {
        files[other.index].outcome = .surplus
      }
    }
    guard chosen.storedName != current else { return false }

    // The change names only the records that the image is named for, so a split does not leave it on the wrong book.
    let identifiers = covers[chosen.index].identifiers
    let namedRecords = records.filter { facts in
      RecordState(facts).record.allIdentifiers.contains(where: identifiers.contains)
    }
    let targets = namedRecords.isEmpty ? records : namedRecords
    try context.entry.add(.attachCover(file: chosen.storedName), toRecords: targets.map(\.id))
    files[chosen.index].outcome = .attached
    return true
  }

  /// The surer match is better, and then the shorter path: of "Dune.jpg" and "Dune (2).jpg", the first was meant.
  private func isBetter(_ one: Candidate, than other: Candidate) -> Bool {
    let rank = fits[one.index].rank
    let otherRank = fits[other.index].rank
    if rank != otherRank { return rank < otherRank }

    let length = covers[one.index].path.utf8.count
    let otherLength = covers[other.index].path.utf8.count
    if length != otherLength { return length < otherLength }

    return one.index < other.index
  }

  /// Stores an image, or the cover of an EPUB, and returns its name in the store.
  private static func store(_ path: String, through intake: CoverIntake) throws -> String {
    guard Path.fileExtension(of: path) == "epub" else { return try intake.take(path) }

    var cover: [UInt8] = []
    try Importer.read(ImportInput(path: path), options: ReadOptions()) { event in
      if case .cover(let bytes) = event {
        cover = bytes
      }
    }
    return try intake.take(cover, named: "the cover in \(path)")
  }

  /// The cover that the records' rows brought with them, if they brought exactly one.
  private static func importedCover(of records: [RecordFacts]) -> String? {
    let files = Set(records.compactMap { RecordState($0).record.coverFile })
    guard files.count == 1 else { return nil }
    return files.first
  }

  /// The cover that was last attached to any of the records.
  private static func attachedCover(of records: [RecordFacts]) -> String? {
    for recorded in RecordedChange.union(records.map(\.changes)).reversed() {
      if case .attachCover(let file) = recorded.change { return file }
    }
    return nil
  }
}
