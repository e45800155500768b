import Books
import Catalog
import HTTP
import Importers
import OpenLibrary
import Platform

package enum FeedError: Error, CustomStringConvertible {
  case badURL(String)
  case isPrivate(WebAddress)
  case endless(WebAddress)
  case pruningOtherShelves

  package var description: String {
    switch self {
    case .badURL(let text): "\(text.prefix { $0 != "?" }): not a valid http or https URL"
    case .isPrivate(let address):
      "\(address): this list is private (HTTP 403). Make it public, or use a feed address that has its key"
    case .endless(let address): "\(address): the pages do not come to an end"
    case .pruningOtherShelves:
      "--prune with one shelf would remove the books of your other shelves. Give the shelf its own --source"
    }
  }
}

/// All the pages behind some URLs. They are read before anything is imported, so no lock is held meanwhile.
package struct FeedDownload {
  private static let mostPages: Int = 1000
  private static let mostBytes: Int = 512 << 20
  private static let pagedSources: Set<String?> = ["goodreads-rss", "openlibrary-log"]

  private let feeds: [Feed]
  private let fetcher: Fetcher

  package static func isURL(_ operand: String) -> Bool {
    ["http://", "https://"].contains(where: operand.lowercased().hasPrefix)
  }

  package init(_ urls: [String], over network: Network) throws {
    let addresses = try urls.map { url in
      guard let address = WebAddress(url) else { throw FeedError.badURL(url) }
      return address
    }
    var settings = network.fetcher.settings
    // The reader typed these, so they may be anywhere.
    settings.http.trusted.formUnion(addresses.map(\.origin))
    feeds = addresses.flatMap { Feed.behind($0, settings: settings) }
    fetcher = Fetcher(settings)
  }

  /// Gives the job its files. `progress` is told how many books have come.
  package func fill(_ job: inout ImportJob, progress: (Int) -> Void) throws {
    if job.prune, job.source == nil, feeds.count == 1, feeds[0].isOneShelf { throw FeedError.pruningOtherShelves }
    var count = 0
    for feed in feeds {
      job.files += try pages(of: feed, options: job.options) {
        count += $0
        progress(count)
      }
    }
    job.isOneFile = feeds.count == 1
    // A list that was just downloaded is current, however long ago its last book was shelved.
    job.asOf = job.asOf ?? .today
  }

  /// Stops at a page that is empty or brings nothing new. A short page is not the end, since page sizes vary.
  private func pages(of feed: Feed, options: ReadOptions, didRead: (Int) -> Void) throws -> [ImportFile] {
    // The importer takes a reading log's shelf from its name.
    let name = feed.logShelf.map { "\(feed.address.origin) \($0)" } ?? feed.address.description
    var pages: [ImportFile] = []
    var seen: Set<String> = []
    var size = 0
    while let body = try page(pages.count + 1, of: feed) {
      size += body.count
      guard pages.count < Self.mostPages, size <= Self.mostBytes else { throw FeedError.endless(feed.address) }
      let input = ImportInput(bytes: body, name: pages.isEmpty ? name : "\(name), page \(pages.count + 1)")
      var (source, new): (String?, Int) = (nil, 0)
      try Importer.read(input, options: options) { event in
        if case .detected(let detection) = event { source = detection.source }
        if case .record(let record) = event, seen.insert(KeyRecipe.id(of: record)).inserted { new += 1 }
        if case .rejected(let rejection) = event, seen.insert(rejection.text).inserted { new += 1 }
      }
      didRead(new)
      if new > 0 || pages.isEmpty { pages.append(ImportFile(input: input, downloadedAs: feed.address.path)) }
      guard new > 0, Self.pagedSources.contains(source) else { break }
    }
    return pages
  }

  private func page(_ number: Int, of feed: Feed) throws -> [UInt8]? {
    do {
      return try feed.page(number, with: fetcher)
    } catch {
      if error.status == 404, number > 1 { return nil }
      if error.status == 403 { throw FeedError.isPrivate(feed.address) }
      throw error
    }
  }
}
