import Books
import Platform
import Providers

/// Fills the books' gaps from the providers. The write lock is held only to save, never while waiting for a reply.
package final class EnrichStage: Stage {
  package func run(_ job: EnrichJob, over network: Network) throws -> EnrichReport {
    try EnrichRun(job, library: library, network: network).serveAll()
  }
}

/// Takes a hundred books at a time through each provider in turn: first their lookups and then their covers.
private final class EnrichRun {
  /// Two full requests' worth, and few enough that the first books get their covers early.
  private static let batchSize: Int = 100
  private static let secondsPerCover: Double = 0.25

  private let job: EnrichJob
  private let network: Network
  private let gaps: GapFinder
  private let covers: CoverFetcher
  private let recorder: LookupRecorder
  private var finders: [Finder]
  private var done: Int = 0
  private var total: Int = 0

  init(_ job: EnrichJob, library: Library, network: Network) throws {
    let cache = AnswerCache(library.catalog, refreshing: job.refresh)
    (self.job, self.network) = (job, network)
    gaps = try GapFinder(job, in: library)
    covers = CoverFetcher(fetcher: network.fetcher, store: library.catalog.covers, cache: cache)
    recorder = LookupRecorder(library)
    finders = network.providers.map { Finder(asking: $0, with: network.fetcher, store: cache) }
    for index in finders.indices { finders[index].didGetAnswer = { [unowned self] in advance(by: 0) } }
  }

  func serveAll() throws -> EnrichReport {
    var (count, seconds) = (0, 0.0)
    let ids = try gaps.findAll { book in
      let cost = try cost(of: book)
      (count, seconds) = (count + (cost > 0 ? 1 : 0), seconds + cost)
    }
    if count > 0 { job.progress(.estimate(books: count, seconds: Int(seconds))) }
    total = ids.count
    for batch in ids.batches(of: Self.batchSize) where !Interruption.isPending {
      let end = done + batch.count
      try serve(gaps.books(batch)).forEach(recorder.add)
      advance(by: end - done)
      try recorder.saveIfDue()
    }
    try recorder.save()
    recorder.report.noNetwork = network.fetcher.lackOfNetwork?.description
    return recorder.report
  }

  /// In seconds. What the later providers will be asked is not known until the first has answered, so each counts for
  /// half of the one before.
  private func cost(of book: IncompleteBook) throws -> Double {
    var (book, seconds, share) = (book, 0.0, 1.0)
    let cover = book.book.cover == nil ? Self.secondsPerCover : 0
    for (provider, finder) in zip(network.providers, finders) where finder.canFill(book.wanted.gaps) {
      switch try finder.preview(book.wanted) {
      case .needs(let question):
        let own = provider.seconds(toAsk: question.kind)
        guard own > 0 else { continue }
        (seconds, share) = (seconds + share * (cover + own), share / 2)
      case .done(let finding):
        book.checkEarlierLookups(against: finding)
        if try covers.needsRequest(sources(for: book, finding.match)) { seconds += share * cover }
      }
    }
    return seconds
  }

  private func serve(_ batch: [IncompleteBook]) throws -> [IncompleteBook] {
    var books = batch
    // A book that lacks only the cover that its own URL gives is never mentioned to a provider.
    let own = books.map { $0.lacksOnlyCover ? Array(sources(for: $0, nil).prefix(1)) : [] }
    for (index, cover) in try covers.fetch(own, didGetCover: { advance(by: 1) }).enumerated() {
      books[index].take(nil, cover: cover)
    }
    for finder in finders {
      let open = books.indices.filter { books[$0].needsLookup && finder.canFill(books[$0].wanted.gaps) }
      let found = zip(open, try finder.run(open.map { books[$0].wanted })).map { index, finding in
        // A bare cover for an ISBN proves nothing once another service has given that ISBN to another book.
        let isDoubted = finding.match?.title == nil && books[index].findings.contains { $0.doubt != nil }
        return (index, isDoubted && finding.match != nil ? Finding() : finding)
      }
      for (index, finding) in found { books[index].checkEarlierLookups(against: finding) }
      let outcomes = try covers.fetch(found.map { sources(for: books[$0], $1.match) }) { advance(by: 1) }
      for ((index, finding), cover) in zip(found, outcomes) { books[index].take(finding, cover: cover) }
    }
    return books
  }

  private func sources(for book: IncompleteBook, _ match: Match?) -> [CoverSource] {
    guard book.wantsCover(given: match) else { return [] }
    return CoverSource.ranked(
      imported: book.book.coverURL, found: match?.coverURLs ?? [], providers: network.providers + [network.openLibrary])
  }

  private func advance(by count: Int) {
    done += count
    job.progress(.books(done: done, of: total))
  }
}
