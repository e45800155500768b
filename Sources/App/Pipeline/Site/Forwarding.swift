import Books
import Exporters
import Platform

/// Finds the book that an earlier page of the site was about, so that links to the page go on working.
///
/// A number cannot be trusted by itself: in a fresh catalog, book 12 is no longer the one on `books/12.html`. So the
/// page is read, and its title has to agree.
struct Forwarding {
  /// An earlier page that should now forward to a book's present page.
  struct Redirect {
    let address: String
    let book: Gallery.Row
  }

  private static let mostPageBytes: Int = 16 << 20
  /// A page may forward to one that now has to forward too. This many such steps are followed.
  private static let longestChain: Int = 8

  let folder: OutputFolder
  let addresses: BookAddresses
  /// The books on the site, by id.
  let rows: [Int: Gallery.Row]

  /// Each earlier page whose book is still on the site, under another address. Call it once the books' pages are
  /// written.
  func redirects() -> [Redirect] {
    let pages = folder.earlierFiles(ofJob: GalleryWriter.job).filter { $0.name.hasPrefix("books/") }
    guard !pages.isEmpty else { return [] }

    let rowsByTitle = Dictionary(grouping: rows.values, by: \.title)
    var redirects: [Redirect] = []
    for page in pages {
      let address = Path.stem(of: page.name)
      guard let book = book(at: address, rowsByTitle: rowsByTitle) else { continue }
      redirects.append(Redirect(address: address, book: book))
    }
    return redirects
  }

  private func book(at firstAddress: String, rowsByTitle: [String: [Gallery.Row]]) -> Gallery.Row? {
    var address = firstAddress
    for _ in 0..<Self.longestChain {
      if let id = addresses.bookAtAddress[address] { return rows[id] }
      guard let page = earlierPage(at: address) else { return nil }

      switch page {
      case .forwarding(let nextAddress):
        address = nextAddress
      case .book(let title, let firstName):
        let sameTitle = rowsByTitle[title] ?? []
        let matches = sameTitle.filter { EarlierPage.isByline(of: $0, startingWith: firstName) }
        if let numbered = book(numbered: address, titled: title, among: matches) { return numbered }
        return matches.min { $0.id < $1.id }
      }
    }
    return nil
  }

  private func earlierPage(at address: String) -> EarlierPage? {
    guard BookAddresses.isAddress(address) else { return nil }
    let path = folder.path(of: Gallery.path(ofAddress: address))
    guard let bytes = try? Files.read(path, limit: Self.mostPageBytes) else { return nil }
    return EarlierPage(bytes)
  }

  /// The book that has the page's number, if the page bears that out.
  ///
  /// `matches` are the books with the page's title and author, and the book has to be one of them. If there are none,
  /// it is enough that the book has the page's title, or that its record arrived with it.
  private func book(numbered address: String, titled title: String, among matches: [Gallery.Row]) -> Gallery.Row? {
    guard let number = Int(address), let record = addresses.records[number] else { return nil }
    guard let row = rows[record.book] else { return nil }

    if !matches.isEmpty { return matches.first { $0.id == row.id } }
    guard title == row.title || title == record.title else { return nil }
    return row
  }
}
