import Books
import HTTP
import Importers
import Platform
import Providers

/// Downloads all the pages behind the URLs given to `import`. They are read first, so no lock is held meanwhile.
package struct FeedDownload {
  /// One URL, with the feeds that it stands for. A whole reading log has a feed for each shelf.
  private struct List {
    let address: WebAddress
    let feeds: [Feed]

    var isOneShelf: Bool { feeds.count == 1 && feeds[0].isOneShelf }
  }

  // A feed that goes past either limit is taken to be endless.
  private static let mostPages: Int = 1000
  private static let mostBytes: Int = 512 << 20

  private let lists: [List]
  private let fetcher: Fetcher

  package static func isURL(_ operand: String) -> Bool {
    let lowercased = operand.lowercased()
    return lowercased.hasPrefix("http://") || lowercased.hasPrefix("https://")
  }

  package init(_ urls: [String], over network: Network) throws {
    let addresses = try urls.map(Self.address)
    lists = addresses.map { List(address: $0, feeds: Feed.behind($0, openLibrary: network.openLibrary)) }

    var settings = network.fetcher.settings
    // The reader typed these addresses, so they are trusted wherever they are.
    settings.http.trusted.formUnion(addresses.map(\.origin))
    fetcher = Fetcher(settings)
  }

  /// Gives the job one file for each URL. `progress` gets the number of books that have come so far.
  ///
  /// Returns a warning for each list that came short, through which no book leaves.
  package func fill(_ job: inout ImportJob, progress: (Int) -> Void) throws -> [String] {
    let isSingleShelf = lists.count == 1 && lists[0].isOneShelf
    if job.missingBooks == .prune, job.source == nil, isSingleShelf {
      throw StageError(
        "--prune with one shelf would remove the books of your other shelves. Give the shelf its own --source")
    }

    var bookCount = 0
    var warnings: [String] = []
    for list in lists {
      var allPages: [ImportFile] = []
      var missingCount = 0
      for feed in list.feeds {
        var reader = FeedReader(feed: feed, fetcher: fetcher, options: job.options)
        allPages += try pages(from: &reader) { newBooks in
          bookCount += newBooks
          progress(bookCount)
        }
        missingCount += reader.missingCount
      }

      if missingCount > 0 {
        let shortfall = "\(list.address) counts \(missingCount.counting("book")) more than it sent"
        if job.missingBooks == .prune { throw StageError("\(shortfall), so it cannot be used with --prune") }
        warnings.append("\(shortfall), as it does when Open Library has deleted a work. No book leaves through it")
      }

      guard var file = allPages.first else { continue }
      file.laterPages = Array(allPages.dropFirst())
      file.download = download(of: list, hasNamedSource: job.source != nil, isShort: missingCount > 0)
      job.files.append(file)
    }
    return warnings
  }

  private static func address(_ url: String) throws -> WebAddress {
    if let address = WebAddress(url) { return address }
    // The query may hold a key, so the message leaves it out.
    let withoutQuery = url.prefix { $0 != "?" }
    throw StageError("\(withoutQuery): not a valid http or https URL")
  }

  /// Describes where a list came from.
  private func download(of list: List, hasNamedSource: Bool, isShort: Bool) -> ImportFile.Download {
    var address = list.address.description
    if let shelf = list.address.parameter("shelf") {
      address += "?shelf=" + shelf
    }

    // A shelf is the whole of its source only if it is given alone, with a `--source` of its own.
    let hasSourceToItself = hasNamedSource && lists.count == 1
    let isPart = isShort || (list.isOneShelf && !hasSourceToItself)
    return ImportFile.Download(address: address, path: list.address.path, isPart: isPart)
  }

  /// The list ends at a page that is empty or brings nothing new. A short page is not the end, since page sizes vary.
  private func pages(from reader: inout FeedReader, didRead: (_ newBooks: Int) -> Void) throws -> [ImportFile] {
    var pages: [ImportFile] = []
    var byteCount = 0

    while true {
      let number = pages.count + 1
      let page = try reader.read(page: number)
      byteCount += page.byteCount
      guard number <= Self.mostPages, byteCount <= Self.mostBytes else {
        throw StageError("\(reader.feed.address): the pages do not come to an end")
      }
      didRead(page.newEntryCount)

      let hasNewEntries = page.newEntryCount > 0
      if reader.isPaged, !hasNewEntries {
        try reader.confirmEnd(at: number)
      }
      // The first page is kept even if it is empty, so that an empty list is imported as one.
      if hasNewEntries || number == 1 {
        pages.append(ImportFile(input: page.input))
      }
      guard reader.isPaged, hasNewEntries else { return pages }
    }
  }
}
