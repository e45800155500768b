import Books
import Catalog
import OpenLibrary
import Platform

/// Which books to enrich, and how.
package struct EnrichJob {
  package enum Progress {
    /// Comes before any request, and only if there will be some.
    case estimate(books: Int, seconds: Int)
    case books(done: Int, of: Int)
    case dump(path: String, pass: Int, done: Int, of: Int)
  }

  /// Served in this order.
  package var books: [Int]
  /// Forgets answers and misses, and lets new ones replace what earlier lookups filled in.
  package var refresh: Bool = false
  package var progress: (Progress) -> Void = { _ in }
  var gaps: FieldSet = Wanting.usualGaps

  package init(books: [Int]) { self.books = books }
}

extension Library {
  /// Fills the books' gaps from Open Library. The write lock is held only to save, never while waiting for a reply.
  package func enrich(_ job: EnrichJob, over network: Network) throws -> EnrichReport {
    try OnlineEnrichment(job, library: self, fetcher: network.fetcher).serveAll()
  }

  /// The same from dumps, without the network and so without covers.
  package func enrich(_ job: EnrichJob, fromDumps paths: [String]) throws -> EnrichReport {
    let files = try paths.map(DumpFile.init)
    let memory = Memory(catalog)
    let renaming = try Renaming(self)
    let (ids, damage) = try sift(files, for: job, renaming, into: memory)
    // A book is judged only once all its lines have been read, since a later one may name another author.
    guard !Interruption.isPending else { return EnrichReport() }
    let harvest = Harvest(self)
    harvest.report.damagedDumps = damage.map(\.description)
    for batch in ids.batches(of: 500) {
      let books = try wanting(batch, for: job, renaming)
      for (wanting, finding) in zip(books, try Finder(memory: memory, asker: nil).run(books.map(\.search))) {
        let wanting = wanting.judged(by: finding)
        harvest.add(wanting, finding: finding, cover: CoverFetcher.Outcome())
        if wanting.wantsCover(given: finding.match), finding.match?.coverURLs.isEmpty == false {
          harvest.report.coversToFetch += 1
        }
      }
      try harvest.saveIfDue()
    }
    try harvest.save()
    return harvest.report
  }

  /// Remembers what the dumps say about the books with gaps, and returns those books.
  private func sift(_ files: [DumpFile], for job: EnrichJob, _ renaming: Renaming, into memory: Memory) throws -> (
    ids: [Int], damage: [DumpError]
  ) {
    var sieve = DumpSieve()
    let ids = try booksWithGaps(in: job, renaming) { sieve.want($0.stated) }
    guard !ids.isEmpty else { return ([], []) }
    let damage = try DumpReader.read(files, for: consume sieve, into: memory, decode: Decoding.dumpLine) {
      file, pass, done in
      job.progress(.dump(path: file.path, pass: pass, done: done, of: file.size))
      return !Interruption.isPending
    }
    return (ids, damage)
  }

  /// Shows each to `visit`, and keeps only the ids.
  func booksWithGaps(in job: EnrichJob, _ renaming: Renaming, visit: (Wanting) throws -> Void) throws -> [Int] {
    try job.books.batches(of: 2000).flatMap { ids in
      let books = try wanting(ids, for: job, renaming)
      try books.forEach(visit)
      return books.map(\.book.id)
    }
  }

  func wanting(_ ids: ArraySlice<Int>, for job: EnrichJob, _ renaming: Renaming) throws -> [Wanting] {
    try reading {
      try books(Array(ids)).compactMap { book in
        let unaided = try renaming.unaided(book)
        // Reading a book's changes costs more than all the rest, and most books have no gap.
        guard
          job.refresh || unaided != nil
            || !Wanting(book, changes: [], worthAsking: job.gaps, refreshing: false).gaps.isEmpty
        else {
          return nil
        }
        let changes = try changes(ofBook: book.id).map(\.change)
        let wanting = Wanting(book, unaided: unaided, changes: changes, worthAsking: job.gaps, refreshing: job.refresh)
        return wanting.gaps.isEmpty && !wanting.isRenamed ? nil : wanting
      }
    }
  }
}
