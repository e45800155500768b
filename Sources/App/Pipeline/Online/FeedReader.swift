import Catalog
import FoundationEssentials
import Importers
import Providers

/// Fetches the pages of one feed, and refuses any that is not a part of the list.
struct FeedReader {
  private struct LogHeader: Decodable {
    let numFound: Int
  }

  private static let logSource: String = "openlibrary-log"

  private let feed: Feed
  private let fetcher: Fetcher
  private let options: ReadOptions
  /// The kind of list that the first page was.
  private var source: String?
  private var seen: Set<String> = []
  private var entryCount: Int = 0
  /// How many entries a reading log says that it has.
  private var statedCount: Int = 0

  init(feed: Feed, fetcher: Fetcher, options: ReadOptions) {
    (self.feed, self.fetcher, self.options) = (feed, fetcher, options)
    source = feed.logShelf == nil ? nil : Self.logSource
  }

  var isPaged: Bool { source == "goodreads-rss" || source == Self.logSource }

  /// Pages count from 1, and are read in order.
  mutating func read(page number: Int) throws -> (input: ImportInput, size: Int, newEntries: Int) {
    do {
      return try take(feed.page(number, with: fetcher), as: number)
    } catch  where number > 1 {
      throw failure(ofPage: number, cause: "\(error)")
    } catch let error as FetchError where error.status == 403 {
      throw StageError(
        "\(feed.address): this list is private (HTTP 403). Make it public, or use a feed address that has its key")
    }
  }

  /// A server in trouble may give a page with no entries, or an earlier one again, in the middle of a list. So such a
  /// page is the end only if the list is as long as it says, and the page after it has nothing new either.
  mutating func confirmEnd(at number: Int) throws {
    if entryCount < statedCount {
      throw failure(ofPage: number, cause: "\(feed.address): only \(entryCount) of its \(statedCount) books came")
    }
    do {
      guard try take(feed.page(number + 1, with: fetcher), as: number + 1).newEntries > 0 else { return }
    } catch {
      if (error as? FetchError)?.status == 404 { return }
      throw failure(ofPage: number + 1, cause: "\(error)")
    }
    throw failure(ofPage: number, cause: "\(feed.address): a page has no new books, though the next one has")
  }

  private func failure(ofPage number: Int, cause: String) -> StageError {
    StageError(
      "\(cause)\nPage \(number) of the list did not arrive, so nothing was imported or removed. Try again later")
  }

  private mutating func take(_ body: [UInt8], as number: Int) throws -> (ImportInput, size: Int, newEntries: Int) {
    // The importer takes a reading log's shelf from its name.
    let name = feed.logShelf.map { "\(feed.address.origin) \($0)" } ?? feed.address.description
    let input = ImportInput(bytes: body, name: number == 1 ? name : "\(name), page \(number)")
    var (kind, keys): (String?, [String]) = (nil, [])
    try Importer.read(input, options: options) { event in
      if case .detected(let detection) = event { kind = detection.source }
      if case .record(let record) = event { keys.append(KeyRecipe.id(of: record)) }
      if case .rejected(let rejection) = event { keys.append(rejection.text) }
    }
    guard source == nil || kind == source else { throw FetchError.unreadable(feed.address) }
    source = kind
    if number == 1, kind == Self.logSource {
      statedCount = (try? JSONDecoder().decode(LogHeader.self, from: Data(body)))?.numFound ?? 0
    }
    let new = keys.count { seen.insert($0).inserted }
    if new > 0 { entryCount += keys.count }
    return (input, body.count, new)
  }
}
