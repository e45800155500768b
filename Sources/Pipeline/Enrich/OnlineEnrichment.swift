import Books
import OpenLibrary
import Platform

/// One run of `enrich` over the network: a hundred books at a time, first their lookups and then their covers.
final class OnlineEnrichment {
  /// Two full requests' worth, and few enough that the first books get their covers early.
  private static let batchSize: Int = 100
  private static let secondsPerCover: Double = 0.25

  private let job: EnrichJob
  private let library: Library
  private let fetcher: Fetcher
  private let asker: Asker
  private let finder: Finder
  private let covers: CoverFetcher
  private let harvest: Harvest
  private var done: Int = 0
  private var total: Int = 0

  init(_ job: EnrichJob, library: Library, fetcher: Fetcher) {
    let memory = Memory(library.catalog, refreshing: job.refresh)
    self.job = job
    self.library = library
    self.fetcher = fetcher
    asker = Asker(api: API(fetcher), memory: memory, decode: Decoding.reply)
    asker.needsRatings = job.gaps.has(.averageRating)
    finder = Finder(memory: memory, asker: asker)
    covers = CoverFetcher(fetcher: fetcher, store: library.catalog.covers, memory: memory)
    harvest = Harvest(library)
    asker.didRequest = { [unowned self] in advance(by: 0) }
  }

  func serveAll() throws -> EnrichReport {
    let renaming = try Renaming(library)
    let ids = try plan(renaming)
    total = ids.count
    for batch in ids.batches(of: Self.batchSize) where !Interruption.isPending {
      let end = done + batch.count
      try serve(library.wanting(batch, for: job, renaming))
      advance(by: end - done)
      try harvest.saveIfDue()
    }
    try harvest.save()
    harvest.report.noNetwork = fetcher.lackOfNetwork?.description
    return harvest.report
  }

  /// Finds the books with gaps, and announces how long those will take that are not remembered.
  private func plan(_ renaming: Renaming) throws -> [Int] {
    var (count, seconds) = (0, 0.0)
    let ids = try library.booksWithGaps(in: job, renaming) { wanting in
      let cost = try cost(of: wanting)
      count += cost > 0 ? 1 : 0
      seconds += cost
    }
    if count > 0 { job.progress(.estimate(books: count, seconds: Int(seconds))) }
    return ids
  }

  private func cost(of wanting: Wanting) throws -> Double {
    let cover = wanting.book.cover == nil ? Self.secondsPerCover : 0
    switch try finder.preview(wanting.search) {
    case .needs(let question):
      // An id takes its share of a batch of editions and one of works. Titles often have to be asked singly.
      let requests = question.kind == .titled || question.kind == .goodreads ? 0.4 : 0.04
      return cover + requests * (fetcher.settings.requestInterval / .seconds(1))
    case .done(let finding):
      return try covers.needsRequest(sources(for: wanting.judged(by: finding), finding)) ? cover : 0
    }
  }

  private func serve(_ books: [Wanting]) throws {
    // A book that lacks only the cover that its own URL gives is never mentioned to Open Library.
    let own = books.map { wanting in
      wanting.gaps == FieldSet(.coverFile) && !wanting.isRenamed ? Array(sources(for: wanting, nil).prefix(1)) : []
    }
    var rest: [(wanting: Wanting, refusal: String?)] = []
    for (wanting, cover) in zip(books, try covers.fetch(own) { advance(by: 1) }) {
      if cover.file == nil {
        rest.append((wanting, cover.refusal))
      } else {
        harvest.add(wanting, finding: nil, cover: cover)
      }
    }
    let findings = try finder.run(rest.map(\.wanting.search))
    let judged = zip(rest, findings).map { $0.wanting.judged(by: $1) }
    let outcomes = try covers.fetch(zip(judged, findings).map(sources)) { advance(by: 1) }
    for (index, var cover) in outcomes.enumerated() {
      cover.refusal = rest[index].refusal ?? cover.refusal
      harvest.add(judged[index], finding: findings[index], cover: cover)
    }
  }

  private func sources(for wanting: Wanting, _ finding: Finding?) -> [CoverFetcher.Source] {
    guard wanting.wantsCover(given: finding?.match) else { return [] }
    return covers.sources(imported: wanting.book.coverURL, found: finding?.match?.coverURLs ?? [])
  }

  private func advance(by count: Int) {
    done += count
    job.progress(.books(done: done, of: total))
  }
}
