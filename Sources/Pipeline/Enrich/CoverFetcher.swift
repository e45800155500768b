import Catalog
import Collage
import HTTP
import OpenLibrary
import Platform

/// Downloads covers into the store, a few at a time, and remembers what each address gave.
final class CoverFetcher {
  struct Source: Hashable, Sendable {
    let address: WebAddress
    let service: Fetcher.Service
  }

  struct Outcome: Sendable {
    /// The name in the cover store.
    var file: String?
    /// A failure that may pass, and so is not remembered.
    var failure: FetchError?
    /// Why what the address gave was not taken.
    var refusal: String?
  }

  private static let threads: Int = 4
  private static let sizeLimit: Int = 16 << 20

  private let fetcher: Fetcher
  private let store: CoverStore
  private let memory: Memory
  private var failures: [Source: FetchError] = [:]

  init(fetcher: Fetcher, store: CoverStore, memory: Memory) {
    self.fetcher = fetcher
    self.store = store
    self.memory = memory
  }

  /// Best first: an imported URL at its larger size, what a lookup found, and the imported URL as it was given.
  func sources(imported: String?, found: [String]) -> [Source] {
    let covers = ([imported].compactMap(\.self) + found).compactMap { CoverSource($0, settings: fetcher.settings) }
    return covers.map { Source(address: $0.address, service: $0.service) }
      + covers.compactMap { $0.smaller.map { Source(address: $0, service: .other) } }
  }

  /// For each list, the first source that gives a cover.
  func fetch(_ lists: [[Source]], didGetCover: () -> Void) throws -> [Outcome] {
    var outcomes = [Outcome](repeating: Outcome(), count: lists.count)
    var remaining = lists.map { $0[...] }
    while true {
      var waiting: [Source: [Int]] = [:]
      var queue: [Source] = []
      for index in lists.indices {
        guard let source = try advance(&remaining[index], &outcomes[index]) else { continue }
        if waiting[source] == nil { queue.append(source) }
        waiting[source, default: []].append(index)
      }
      guard !queue.isEmpty else { return outcomes }
      try queue.forEachOnThreads(Self.threads) { [fetcher, store] source in
        Result { try Self.download(source, with: fetcher, into: store) }
      } consume: { results in
        let results = try results.map { (source: $0, outcome: try $1.get()) }
        try memory.remember(results.filter { $1.failure == nil }.map { (Self.key($0), $1.file) })
        for (source, outcome) in results {
          failures[source] = outcome.failure
          for index in waiting[source] ?? [] {
            outcomes[index].refusal = outcomes[index].refusal ?? outcome.refusal
            if outcome.file != nil { didGetCover() }
          }
        }
      }
    }
  }

  /// Whether `fetch` would make a request for this list.
  func needsRequest(_ list: [Source]) throws -> Bool {
    var (remaining, outcome) = (list[...], Outcome())
    return try advance(&remaining, &outcome) != nil
  }

  /// Passes the sources whose outcome is known, and returns the next one to download.
  private func advance(_ remaining: inout ArraySlice<Source>, _ outcome: inout Outcome) throws -> Source? {
    while outcome.file == nil, let source = remaining.first {
      if let failure = failures[source] {
        outcome.failure = outcome.failure ?? failure
        // A lesser picture would stay for good, so it is not settled for merely because the job was interrupted.
        if failure.cause == .cancelled { return nil }
      } else {
        guard let file = try memory.recall(key: Self.key(source)), file.map(store.has) ?? true else { return source }
        if file != nil { (outcome.file, outcome.failure) = (file, nil) }
      }
      remaining.removeFirst()
    }
    return nil
  }

  /// Hashed, since a query may hold a key.
  private static func key(_ source: Source) -> String { "cover:" + SHA256.hex(of: source.address.text).prefix(32) }

  /// Throws only if the store cannot be written.
  private static func download(_ source: Source, with fetcher: Fetcher, into store: CoverStore) throws -> Outcome {
    let bytes: [UInt8]
    do {
      bytes = try fetcher.body(of: source.address, from: source.service, limit: sizeLimit)
    } catch {
      if error.isRefusal { return Outcome(refusal: error.description) }
      let isGone = [400, 401, 404, 410, 451].contains(error.status) || error.status == 403 && source.service == .other
      return isGone ? Outcome() : Outcome(failure: error)
    }
    switch Result(catching: { try CoverCheck.inspect(bytes) }) {
    case .success(let facts): return Outcome(file: try store.store(bytes, fileExtension: facts.fileExtension))
    case .failure(is CoverProblem): return Outcome()
    case .failure(let error): return Outcome(refusal: "\(source.address): \(error)")
    }
  }
}
