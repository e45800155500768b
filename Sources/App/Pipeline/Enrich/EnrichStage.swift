import Books
import Platform
import Providers

/// Fills the books' gaps from the providers. The write lock is held only to save, never while waiting for a reply.
package final class EnrichStage: Stage {
  package func run(_ job: EnrichJob, over network: Network) throws -> EnrichReport {
    try EnrichRun(job, library: library, network: network).run()
  }
}

/// The state of one enrichment. It takes a batch of books through each provider in turn: first their lookups, and then
/// their covers.
private final class EnrichRun {
  /// Enough books for four full requests, and few enough that the first get their covers early.
  private static let batchSize: Int = 100
  private static let mostSecondTries: Int = 200
  private static let secondsPerCover: Double = 0.25

  private let job: EnrichJob
  private let network: Network
  private let gapFinder: GapFinder
  private let covers: CoverFetcher
  private let recorder: LookupRecorder
  /// One for each provider, in the same order.
  private var finders: [Finder]
  /// The books whose covers have failed, and get another try at the end.
  private var awaitingCovers: [IncompleteBook] = []
  private var doneCount: Int = 0
  private var totalCount: Int = 0

  init(_ job: EnrichJob, library: Library, network: Network) throws {
    self.job = job
    self.network = network

    let cache = AnswerCache(library.catalog, refreshing: job.refresh)
    gapFinder = try GapFinder(job, in: library)
    covers = CoverFetcher(fetcher: network.fetcher, store: library.catalog.covers, cache: cache)
    recorder = LookupRecorder(library)
    finders = network.providers.map { Finder(asking: $0, with: network.fetcher, store: cache) }

    // Progress is reported after every answer, so that the display stays alive while no book is finished.
    for index in finders.indices {
      finders[index].didGetAnswer = { [unowned self] in reportProgress() }
    }
  }

  func run() throws -> EnrichReport {
    let ids = try findBooksAndReportEstimate()
    totalCount = ids.count

    for batch in ids.batches(of: Self.batchSize) where !Interruption.isPending {
      let doneAfterBatch = doneCount + batch.count
      for book in try enrich(gapFinder.books(batch)) {
        if book.coverFailure?.mayPassSoon == true, awaitingCovers.count < Self.mostSecondTries {
          awaitingCovers.append(book)
        } else {
          recorder.add(book)
        }
      }
      doneCount = doneAfterBatch
      reportProgress()
      try recorder.saveIfDue()
    }

    try fetchFailedCovers()
    try recorder.save()
    recorder.report.noNetwork = network.fetcher.offlineError?.description
    return recorder.report
  }

  // MARK: The estimate

  /// Returns the ids of the books that need a lookup.
  private func findBooksAndReportEstimate() throws -> [Int] {
    var booksWithRequests = 0
    var totalSeconds = 0.0
    let ids = try gapFinder.findAll { book in
      let seconds = try estimatedSeconds(for: book)
      if seconds > 0 { booksWithRequests += 1 }
      totalSeconds += seconds
    }

    if booksWithRequests > 0 {
      recorder.report.hasAsked = true
      job.progress(.estimate(books: booksWithRequests, seconds: Int(totalSeconds)))
    }
    return ids
  }

  /// Whether a later provider will be asked is not known until the one before has answered, so each counts for half
  /// as much as the one before.
  private func estimatedSeconds(for book: IncompleteBook) throws -> Double {
    var book = book
    let coverSeconds = book.book.cover == nil ? Self.secondsPerCover : 0
    var seconds = 0.0
    var weight = 1.0

    for (provider, finder) in zip(network.providers, finders) {
      guard finder.canFill(book.wanted.gaps) else { continue }

      switch try finder.preview(book.wanted) {
      case .needs(let question):
        let lookupSeconds = provider.seconds(toAsk: question.kind)
        guard lookupSeconds > 0 else { continue }
        seconds += weight * (coverSeconds + lookupSeconds)
        weight /= 2
      case .done(let finding):
        book.checkEarlierLookups(against: finding)
        if try covers.needsRequest(coverSources(for: book, finding.match)) {
          seconds += weight * coverSeconds
        }
      }
    }
    return seconds
  }

  // MARK: One batch

  private func enrich(_ batch: [IncompleteBook]) throws -> [IncompleteBook] {
    var books = batch
    try fetchOwnCovers(of: &books)
    for finder in finders {
      try lookUp(&books, with: finder)
    }
    return books
  }

  /// A book that lacks only a cover tries its own URL first. If that gives one, no provider hears of the book.
  private func fetchOwnCovers(of books: inout [IncompleteBook]) throws {
    let lists = books.map { book -> [CoverSource] in
      guard book.lacksOnlyCover else { return [] }
      return Array(coverSources(for: book, nil).prefix(1))
    }
    let outcomes = try covers.fetch(lists, didGetCover: countCover)
    for (index, outcome) in outcomes.enumerated() {
      books[index].apply(nil, cover: outcome)
    }
  }

  /// Asks one provider about the books that still have a gap which it can fill, and fetches the covers that it names.
  private func lookUp(_ books: inout [IncompleteBook], with finder: Finder) throws {
    let indices = books.indices.filter { books[$0].needsLookup && finder.canFill(books[$0].wanted.gaps) }
    let replies = try finder.run(indices.map { books[$0].wanted })

    var findings: [Finding] = []
    var coverLists: [[CoverSource]] = []
    for (index, reply) in zip(indices, replies) {
      let finding = Self.isDoubtfulCover(reply, for: books[index]) ? Finding() : reply
      books[index].checkEarlierLookups(against: finding)
      findings.append(finding)
      coverLists.append(coverSources(for: books[index], finding.match))
    }

    let outcomes = try covers.fetch(coverLists, didGetCover: countCover)
    for (position, finding) in findings.enumerated() {
      books[indices[position]].apply(finding, cover: outcomes[position])
    }
  }

  private func fetchFailedCovers() throws {
    covers.startSecondTries()
    let lists = awaitingCovers.map { book in coverSources(for: book, book.matchWithFailedCover) }
    let outcomes = try covers.fetch(lists, didGetCover: reportProgress)

    for (index, outcome) in outcomes.enumerated() {
      awaitingCovers[index].applySecondTry(outcome)
      recorder.add(awaitingCovers[index])
    }
  }

  /// Catches a match with no title, which is a bare cover for an ISBN, for a book about which another provider was in
  /// doubt. Such a cover proves nothing once that provider has given the ISBN to another book.
  private static func isDoubtfulCover(_ finding: Finding, for book: IncompleteBook) -> Bool {
    guard let match = finding.match, match.title == nil else { return false }
    return book.findings.contains { $0.doubt != nil }
  }

  /// Where the book's cover may be had, best first. Empty if it wants none.
  private func coverSources(for book: IncompleteBook, _ match: Match?) -> [CoverSource] {
    guard book.wantsCover(given: match) else { return [] }
    let foundURLs = match?.coverURLs ?? []
    let providers = network.providers + [network.openLibrary]
    let sources = CoverSource.ranked(imported: book.book.coverURL, found: foundURLs, providers: providers)
    return Self.mayBeShownLarge(book.book) ? sources.flatMap(\.originalFirst) : sources
  }

  /// The card of the year's favourite shows a cover at twice the usual size of Open Library's pictures.
  private static func mayBeShownLarge(_ book: Book) -> Bool {
    book.favorite || book.rating == Rating(stars: 5)
  }

  // MARK: Progress

  /// Within a batch, a book counts as done when its cover arrives.
  private func countCover() {
    doneCount += 1
    reportProgress()
  }

  private func reportProgress() {
    job.progress(.books(done: doneCount, of: totalCount))
  }
}
