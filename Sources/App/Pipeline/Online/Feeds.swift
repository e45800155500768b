import Books
import HTTP
import Importers
import Platform
import Providers

/// All the pages behind some URLs. They are read before anything is imported, so no lock is held meanwhile.
package struct FeedDownload {
  private static let mostPages: Int = 1000
  private static let mostBytes: Int = 512 << 20

  /// Each URL, with the feeds that it stands for.
  private let lists: [(address: WebAddress, feeds: [Feed])]
  private let fetcher: Fetcher

  package static func isURL(_ operand: String) -> Bool {
    ["http://", "https://"].contains(where: operand.lowercased().hasPrefix)
  }

  package init(_ urls: [String], over network: Network) throws {
    let addresses = try urls.map { url in
      guard let address = WebAddress(url) else {
        throw StageError("\(url.prefix { $0 != "?" }): not a valid http or https URL")
      }
      return address
    }
    var settings = network.fetcher.settings
    // The reader typed these, so they may be anywhere.
    settings.http.trusted.formUnion(addresses.map(\.origin))
    lists = addresses.map { ($0, Feed.behind($0, openLibrary: network.openLibrary)) }
    fetcher = Fetcher(settings)
  }

  /// Gives the job one file for each URL. `progress` is told how many books have come.
  package func fill(_ job: inout ImportJob, progress: (Int) -> Void) throws {
    if job.missingBooks == .prune, job.source == nil, lists.count == 1, Self.isOneShelf(lists[0].feeds) {
      throw StageError(
        "--prune with one shelf would remove the books of your other shelves. Give the shelf its own --source")
    }
    var count = 0
    for (address, feeds) in lists {
      var allPages: [ImportFile] = []
      for feed in feeds {
        allPages += try pages(of: feed, options: job.options) {
          count += $0
          progress(count)
        }
      }
      guard var file = allPages.first else { continue }
      file.laterPages = Array(allPages.dropFirst())
      // Shelves that are given together are not each the whole of their source.
      let isPart = Self.isOneShelf(feeds) && (job.source == nil || lists.count > 1)
      let shelf = address.parameter("shelf").map { "?shelf=" + $0 } ?? ""
      file.download = ImportFile.Download(address: address.description + shelf, path: address.path, isPart: isPart)
      job.files.append(file)
    }
  }

  private static func isOneShelf(_ feeds: [Feed]) -> Bool { feeds.count == 1 && feeds[0].isOneShelf }

  /// The list ends at a page that is empty or brings nothing new. A short page is not the end, since page sizes vary.
  private func pages(of feed: Feed, options: ReadOptions, didRead: (Int) -> Void) throws -> [ImportFile] {
    var reader = FeedReader(feed: feed, fetcher: fetcher, options: options)
    var pages: [ImportFile] = []
    var size = 0
    while true {
      let page = try reader.read(page: pages.count + 1)
      size += page.size
      guard pages.count < Self.mostPages, size <= Self.mostBytes else {
        throw StageError("\(feed.address): the pages do not come to an end")
      }
      didRead(page.newEntries)
      if reader.isPaged, page.newEntries == 0 { try reader.confirmEnd(at: pages.count + 1) }
      if page.newEntries > 0 || pages.isEmpty { pages.append(ImportFile(input: page.input)) }
      guard reader.isPaged, page.newEntries > 0 else { return pages }
    }
  }
}
