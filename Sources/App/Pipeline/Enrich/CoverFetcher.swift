import Catalog
import HTTP
import Imaging
import Platform
import Providers

/// Downloads covers into the store, a few at a time, and remembers what each address gave.
final class CoverFetcher {
  struct Outcome: Sendable {
    /// The name in the cover store.
    var file: String?
    /// The host that gave it, if it came from the book's own URL.
    var importedFrom: String?
    /// A failure that may pass, and so is not remembered.
    var failure: FetchError?
    /// Why what the address gave was not taken.
    var refusal: String?
  }

  private static let threads: Int = 4
  private static let sizeLimit: Int = 16 << 20

  private let fetcher: Fetcher
  private let store: CoverStore
  private let cache: AnswerCache
  private var failures: [WebAddress: FetchError] = [:]

  init(fetcher: Fetcher, store: CoverStore, cache: AnswerCache) {
    self.fetcher = fetcher
    self.store = store
    self.cache = cache
  }

  /// For each list, the first source that gives a cover.
  func fetch(_ lists: [[CoverSource]], didGetCover: () -> Void) throws -> [Outcome] {
    var outcomes = [Outcome](repeating: Outcome(), count: lists.count)
    var remaining = lists.map { $0[...] }
    while true {
      var waiting: [WebAddress: [Int]] = [:]
      var queue: [CoverSource] = []
      for index in lists.indices {
        guard let source = try advance(&remaining[index], &outcomes[index]) else { continue }
        if waiting[source.address] == nil { queue.append(source) }
        waiting[source.address, default: []].append(index)
      }
      guard !queue.isEmpty else { return outcomes }
      try queue.forEachOnThreads(Self.threads) { [fetcher, store] source in
        Result { try Self.download(source, with: fetcher, into: store) }
      } consume: { results in
        let results = try results.map { (source: $0, outcome: try $1.get()) }
        try cache.remember(results.filter { $1.failure == nil }.map { (Self.key($0), $1.file) })
        for (source, outcome) in results {
          failures[source.address] = outcome.failure
          for index in waiting[source.address] ?? [] {
            outcomes[index].refusal = outcomes[index].refusal ?? outcome.refusal
            if outcome.file != nil { didGetCover() }
          }
        }
      }
    }
  }

  /// Whether `fetch` would make a request for this list.
  func needsRequest(_ list: [CoverSource]) throws -> Bool {
    var (remaining, outcome) = (list[...], Outcome())
    return try advance(&remaining, &outcome) != nil
  }

  /// Passes the sources whose outcome is known, and returns the next one to download.
  private func advance(_ remaining: inout ArraySlice<CoverSource>, _ outcome: inout Outcome) throws -> CoverSource? {
    while outcome.file == nil, let source = remaining.first {
      if let failure = failures[source.address] {
        outcome.failure = outcome.failure ?? failure
        // A lesser picture would stay for good, so it is not settled for merely because the job was interrupted.
        if failure.cause == .cancelled { return nil }
      } else {
        guard let file = try cache.recall(key: Self.key(source)), file.map(store.has) ?? true else { return source }
        if file != nil {
          (outcome.file, outcome.failure) = (file, nil)
          outcome.importedFrom = source.isImported ? source.address.origin.host : nil
        }
      }
      remaining.removeFirst()
    }
    return nil
  }

  /// Hashed, since a query may hold a key.
  private static func key(_ source: CoverSource) -> String { "cover:" + SHA256.hex(of: source.address.text).prefix(32) }

  /// Throws only if the store cannot be written.
  private static func download(_ source: CoverSource, with fetcher: Fetcher, into store: CoverStore) throws -> Outcome {
    let bytes: [UInt8]
    do {
      bytes = try fetcher.body(of: source.address, within: source.allowance, limit: sizeLimit)
    } catch {
      if error.isRefusal { return Outcome(refusal: error.description) }
      let isGone =
        [400, 401, 404, 410, 451].contains(error.status) || error.status == 403 && source.allowance.use == .other
      return isGone ? Outcome() : Outcome(failure: error)
    }
    switch Result(catching: { try CoverCheck.inspect(bytes, mayBePlaceholder: source.mayBePlaceholder) }) {
    case .success(let facts): return Outcome(file: try store.store(bytes, fileExtension: facts.fileExtension))
    case .failure(is CoverProblem): return Outcome()
    case .failure(let error): return Outcome(refusal: "\(source.address): \(error)")
    }
  }
}
