import Catalog
import FoundationEssentials
import Importers
import Providers

/// Fetches the pages of one feed, and refuses any that is not a part of the list.
///
/// A list that is cut short looks as if the reader had removed books. So if page 3 fails, or comes as another kind of
/// list, or is empty while page 4 is not, the whole feed is an error and nothing is imported.
struct FeedReader {
  /// One page that has arrived.
  struct Page {
    let input: ImportInput
    let byteCount: Int
    /// How many of its entries were on no earlier page.
    let newEntryCount: Int
  }

  /// The part of an Open Library reading log that says how long it is.
  private struct LogHeader: Decodable {
    let numFound: Int
  }

  private static let goodreadsSource: String = "goodreads-rss"
  private static let logSource: String = "openlibrary-log"

  let feed: Feed
  private let fetcher: Fetcher
  private let options: ReadOptions
  /// The kind of list that every page has to be. Unless the feed is a reading log, the first page decides it.
  private var source: String?
  private var seenKeys: Set<String> = []
  /// How many entries there were on the pages that brought something new.
  private var entryCount: Int = 0
  /// How many entries a reading log says that it has.
  private var statedCount: Int = 0

  init(feed: Feed, fetcher: Fetcher, options: ReadOptions) {
    self.feed = feed
    self.fetcher = fetcher
    self.options = options
    if feed.logShelf != nil {
      source = Self.logSource
    }
  }

  /// Whether the list may have more than one page. Ask after the first is read.
  var isPaged: Bool { source == Self.goodreadsSource || source == Self.logSource }

  /// How many entries a reading log has counted, but not sent so far.
  var missingCount: Int { max(statedCount - entryCount, 0) }

  /// Open Library counts a deleted work, and may leave it off its page. More than a few are a page that is missing.
  private static func mostDeletedWorks(among count: Int) -> Int { 2 + count / 50 }

  /// Pages count from 1, and are read in order.
  mutating func read(page number: Int) throws -> Page {
    do {
      return try fetch(page: number)
    } catch {
      if number > 1 { throw failure(ofPage: number, cause: "\(error)") }
      guard Self.status(of: error) == 403 else { throw error }
      if case FetchError.refusedWithoutContact = error {
        throw StageError(
          "\(feed.address): this list is private, or the caller is unknown (HTTP 403). Make it public. "
            + FetchError.adviceOnContact)
      }
      throw StageError(
        "\(feed.address): this list is private (HTTP 403). Make it public, or use a feed address that has its key")
    }
  }

  /// Throws unless the list really ends at this page, which had nothing new.
  ///
  /// A server in trouble may give a page with no entries, or an earlier one again, in the middle of a list. So such a
  /// page is the end only if the list is about as long as it says, and the page after it has nothing new either.
  mutating func confirmEnd(at number: Int) throws {
    if missingCount > Self.mostDeletedWorks(among: statedCount) {
      throw failure(ofPage: number, cause: "\(feed.address): only \(entryCount) of its \(statedCount) books came")
    }

    let nextPage: Page
    do {
      nextPage = try fetch(page: number + 1)
    } catch {
      if Self.status(of: error) == 404 { return }
      throw failure(ofPage: number + 1, cause: "\(error)")
    }
    if nextPage.newEntryCount > 0 {
      throw failure(ofPage: number, cause: "\(feed.address): a page has no new books, though the next one has")
    }
  }

  private mutating func fetch(page number: Int) throws -> Page {
    let body = try feed.page(number, with: fetcher)
    let input = ImportInput(bytes: body, name: name(ofPage: number))

    var detectedSource: String?
    var keys: [String] = []
    try Importer.read(input, options: options) { event in
      switch event {
      case .detected(let detection): detectedSource = detection.source
      case .record(let record): keys.append(KeyRecipe.id(of: record))
      case .rejected(let rejection): keys.append(rejection.text)
      default: break
      }
    }
    if let source, detectedSource != source { throw FetchError.unreadable(feed.address) }
    source = detectedSource

    if source == Self.logSource {
      // A first page that is short by a deleted work says that the list ends there, and only later pages know better.
      let header = try? JSONDecoder().decode(LogHeader.self, from: Data(body))
      statedCount = max(statedCount, header?.numFound ?? 0)
    }

    let countBefore = seenKeys.count
    seenKeys.formUnion(keys)
    let newEntryCount = seenKeys.count - countBefore
    if newEntryCount > 0 {
      entryCount += keys.count
    }
    return Page(input: input, byteCount: body.count, newEntryCount: newEntryCount)
  }

  private func name(ofPage number: Int) -> String {
    var name = feed.address.description
    if let shelf = feed.logShelf {
      // The importer takes a reading log's shelf from its name.
      name = "\(feed.address.origin) \(shelf)"
    }
    return number == 1 ? name : "\(name), page \(number)"
  }

  private func failure(ofPage number: Int, cause: String) -> StageError {
    StageError(
      "\(cause)\nPage \(number) of the list did not arrive, so nothing was imported or removed. Try again later")
  }

  /// The HTTP status, if the error is a server's reply.
  private static func status(of error: any Error) -> Int? { (error as? FetchError)?.status }
}
