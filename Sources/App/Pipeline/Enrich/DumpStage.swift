import Platform
import Providers

/// Fills the books' gaps from Open Library's dumps, without the network and so without covers.
package final class DumpStage: Stage {
  package func run(_ job: EnrichJob, dumps paths: [String]) throws -> EnrichReport {
    let files = try paths.map(DumpFile.init)
    let (cache, gaps) = (AnswerCache(library.catalog), try GapFinder(job, in: library))
    var sieve = DumpSieve()
    let ids = try gaps.findAll { sieve.want($0.wanted.book) }
    guard !ids.isEmpty else { return EnrichReport() }
    let damage = try DumpReader.read(files, for: consume sieve, into: cache, decode: OpenLibraryDecoding.dumpLine) {
      file, pass, done in
      job.progress(.dump(path: file.path, pass: pass, done: done, of: file.size))
      return !Interruption.isPending
    }
    // A book is judged only once all its lines have been read, since a later one may name another author.
    guard !Interruption.isPending else { return EnrichReport() }
    let (finder, recorder) = (Finder(recalling: OpenLibrary.self, from: cache), LookupRecorder(library))
    recorder.report.damagedDumps = damage.map(\.description)
    for batch in ids.batches(of: 500) {
      let books = try gaps.books(batch)
      for (var book, finding) in zip(books, try finder.run(books.map(\.wanted))) {
        book.checkEarlierLookups(against: finding)
        if book.wantsCover(given: finding.match), finding.match?.coverURLs.isEmpty == false {
          recorder.report.coversToFetch += 1
        }
        book.take(finding, cover: CoverFetcher.Outcome())
        recorder.add(book)
      }
      try recorder.saveIfDue()
    }
    try recorder.save()
    return recorder.report
  }
}
