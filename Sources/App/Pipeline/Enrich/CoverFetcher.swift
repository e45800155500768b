import Catalog
import HTTP
import Imaging
import Platform
import Providers

/// Downloads covers into the store, a few at a time, and remembers what each address gave.
///
/// Each book has a list of sources, best first, and the work goes in rounds. A round downloads the next untried source
/// of every book that still lacks a cover. So if one book's first address is gone, its second is tried in the next
/// round, and an address that several books wait for is downloaded once.
final class CoverFetcher {
  /// What came of one address, or of one book's list.
  struct Outcome: Sendable {
    /// The cover's name in the cover store.
    var file: String?
    /// The host that gave it, if it came from the book's own URL.
    var importedFrom: String?
    /// A failure that may pass, and so is not remembered.
    var failure: FetchError?
    /// Why an address, or what it gave, was not accepted.
    var refusal: String?
  }

  /// The search for one book's cover.
  private struct Search {
    var remaining: ArraySlice<CoverSource>
    var outcome: Outcome = Outcome()
  }

  private static let threads: Int = 4
  private static let sizeLimit: Int = 16 << 20
  private static let sizeLimitOfOriginals: Int = 4 << 20
  /// How many digits of the hash of its address the key of a remembered cover has.
  private static let keyLength: Int = 32
  /// The HTTP statuses that mean that there is no cover to be had at an address.
  private static let goneStatuses: [Int] = [400, 401, 404, 410, 451]

  private let fetcher: Fetcher
  private let store: CoverStore
  private let cache: AnswerCache
  /// The addresses that have failed in this run, which are not tried again before `startSecondTries`.
  private var failures: [WebAddress: FetchError] = [:]
  /// At first a server error holds up nothing.
  private var patience: Fetcher.Patience = .notForServerErrors

  init(fetcher: Fetcher, store: CoverStore, cache: AnswerCache) {
    self.fetcher = fetcher
    self.store = store
    self.cache = cache
  }

  /// For each list, fetches the first source that gives a cover. `didGetCover` is called for each list that a download
  /// has served.
  func fetch(_ lists: [[CoverSource]], didGetCover: () -> Void) throws -> [Outcome] {
    var searches = lists.map { Search(remaining: $0[...]) }
    while true {
      var queue: [CoverSource] = []
      var waitingSearches: [WebAddress: [Int]] = [:]
      for index in searches.indices {
        guard let source = try nextDownload(of: &searches[index]) else { continue }
        if waitingSearches[source.address] == nil {
          queue.append(source)
        }
        waitingSearches[source.address, default: []].append(index)
      }
      guard !queue.isEmpty else { return searches.map(\.outcome) }

      // A search finds its cover in the cache at the start of the next round. A refusal is not kept there.
      try download(queue) { source, outcome in
        for index in waitingSearches[source.address, default: []] {
          if searches[index].outcome.refusal == nil {
            searches[index].outcome.refusal = outcome.refusal
          }
          if outcome.file != nil {
            didGetCover()
          }
        }
      }
    }
  }

  /// Lets `fetch` try the addresses that have failed once more, and wait for their servers this time.
  func startSecondTries() {
    failures = failures.filter { !$0.value.mayPassSoon }
    patience = .full
    fetcher.forgiveServerErrors()
  }

  /// Whether `fetch` would make a request for this list.
  func needsRequest(_ list: [CoverSource]) throws -> Bool {
    var search = Search(remaining: list[...])
    return try nextDownload(of: &search) != nil
  }

  /// Moves the search past the sources whose outcome is known. Returns the next to download, or nil if it is over.
  private func nextDownload(of search: inout Search) throws -> CoverSource? {
    while search.outcome.file == nil, let source = search.remaining.first {
      if let failure = failures[source.address] {
        if search.outcome.failure == nil {
          search.outcome.failure = failure
        }
        // A worse picture would stay for good, so an interruption does not move the search on to the next source.
        if failure.cause == .cancelled { return nil }
        search.remaining.removeFirst()
        continue
      }

      switch try cache.recall(key: Self.key(source)) {
      case .unknown:
        return source
      case .miss:
        break
      case .answer(let file):
        guard store.has(file) else { return source }
        search.outcome.file = file
        search.outcome.failure = nil
        search.outcome.importedFrom = source.isImported ? source.address.origin.host : nil
      }
      search.remaining.removeFirst()
    }
    return nil
  }

  /// Downloads the sources and remembers what each gave. `didFinish` is called on this thread.
  private func download(_ sources: [CoverSource], didFinish: (CoverSource, Outcome) -> Void) throws {
    // The other threads use only the fetcher and the store. The cache and `failures` belong to this one.
    try sources.forEachOnThreads(Self.threads) { [fetcher, store, patience] source in
      Result { try Self.download(source, with: fetcher, patience: patience, into: store) }
    } consume: { results in
      let finished = try results.map { source, result in (source: source, outcome: try result.get()) }

      var answers: [(question: String, answer: String?)] = []
      for (source, outcome) in finished where outcome.failure == nil {
        answers.append((question: Self.key(source), answer: outcome.file))
      }
      try cache.remember(answers)

      for (source, outcome) in finished {
        failures[source.address] = outcome.failure
        didFinish(source, outcome)
      }
    }
  }

  /// Throws only if the store cannot be written.
  private static func download(
    _ source: CoverSource, with fetcher: Fetcher, patience: Fetcher.Patience, into store: CoverStore
  ) throws -> Outcome {
    let bytes: [UInt8]
    do {
      let limit = source.isOriginal ? sizeLimitOfOriginals : sizeLimit
      bytes = try fetcher.body(of: source.address, within: source.allowance, limit: limit, patience: patience) { body in
        !isMessage(body)
      }
    } catch {
      if error.isRefusal { return refused(source, because: error.description) }
      if isGone(source, given: error) { return Outcome() }
      return Outcome(failure: error)
    }

    let fileExtension: String
    do {
      fileExtension = try CoverCheck.inspect(bytes, mayBePlaceholder: source.mayBePlaceholder).fileExtension
    } catch is CoverProblem {
      return Outcome()
    } catch {
      return refused(source, because: "\(source.address): \(error)")
    }
    return Outcome(file: try store.store(bytes, fileExtension: fileExtension))
  }

  /// An original that cannot be used is not worth a warning, since the usual size comes next.
  private static func refused(_ source: CoverSource, because reason: String) -> Outcome {
    Outcome(refusal: source.isOriginal ? nil : reason)
  }

  /// A server that is down for a while, or a captive portal, may send a page, a message or nothing with status 200.
  ///
  /// Every format of picture has control characters among its first bytes, except SVG.
  private static func isMessage(_ body: [UInt8]) -> Bool {
    let start = body.prefix(512)
    let isText = start.allSatisfy { $0 >= UInt8(ascii: " ") || "\t\r\n".utf8.contains($0) }
    let words = String(decoding: start, as: UTF8.self).lowercased()
    return isText && (words.contains("html") || !words.contains("<svg"))
  }

  /// Whether the error is a miss rather than a failure. A 403 is one only from a host that is no provider's.
  private static func isGone(_ source: CoverSource, given error: FetchError) -> Bool {
    guard let status = error.status else { return false }
    if status == 403 { return source.allowance.use == .other }
    return goneStatuses.contains(status)
  }

  /// The address is hashed, since its query may hold a secret.
  private static func key(_ source: CoverSource) -> String {
    "cover:" + SHA256.hex(of: source.address.text).prefix(keyLength)
  }
}
