import Platform
import Providers

/// Fills the books' gaps from Open Library's dumps, without the network and so without covers.
///
/// It first copies the lines that concern the books into the `AnswerCache`. Then it looks each book up as `EnrichStage`
/// does, with the cache as the only source.
package final class DumpStage: Stage {
  private static let batchSize: Int = 500

  package func run(_ job: EnrichJob, dumps paths: [String]) throws -> EnrichReport {
    let files = try paths.map(DumpFile.init)
    let cache = AnswerCache(catalog)
    let gapFinder = try GapFinder(job, in: library)

    var sieve = DumpSieve()
    let ids = try gapFinder.findAll { sieve.want($0.wanted.book) }
    guard !ids.isEmpty else { return EnrichReport() }

    let damage = try DumpReader.read(files, for: consume sieve, into: cache, decode: OpenLibraryDecoding.dumpLine) {
      file, pass, done in
      job.progress(.dump(path: file.path, pass: pass, done: done, of: file.size))
      return !Interruption.isPending
    }
    // A book is judged only once all its lines have been read, since a later one may name another author.
    guard !Interruption.isPending else { return EnrichReport() }

    let finder = Finder(recalling: OpenLibrary.self, from: cache)
    let recorder = LookupRecorder(library)
    recorder.report.damagedDumps = damage.map(\.description)
    for batch in ids.batches(of: Self.batchSize) {
      let books = try gapFinder.books(batch)
      let findings = try finder.run(books.map(\.wanted))
      for (book, finding) in zip(books, findings) {
        Self.record(finding, for: book, with: recorder)
      }
      try recorder.saveIfDue()
    }
    try recorder.save()
    return recorder.report
  }

  private static func record(_ finding: Finding, for book: IncompleteBook, with recorder: LookupRecorder) {
    var book = book
    book.checkEarlierLookups(against: finding)
    if let match = finding.match, !match.coverURLs.isEmpty, book.wantsCover(given: match) {
      recorder.report.coversToFetch += 1
    }
    book.apply(finding, cover: CoverFetcher.Outcome())
    recorder.add(book)
  }
}
