import Books
import Exporters
import Platform

/// Finds the book that an earlier page of the site was about, so that links to the page go on working.
///
/// A number cannot be trusted by itself: in a fresh catalog, book 12 is no longer the one on `books/12.html`. So the
/// page is read, and its title has to agree.
struct Forwarding {
  private static let mostPageBytes: Int = 16 << 20
  /// A page may forward to one that now has to forward too.
  private static let longestChain: Int = 8

  let folder: OutputFolder
  let addresses: BookAddresses
  /// The books on the site, by id.
  let rows: [Int: Gallery.Row]

  /// Each earlier page whose book is still on the site, under another address. Call it once the books' pages are written.
  func pagesToForward() -> [(address: String, book: Gallery.Row)] {
    let pages = folder.earlierFiles.filter { $0.entry.maker.job == GalleryWriter.job && $0.name.hasPrefix("books/") }
    guard !pages.isEmpty else { return [] }
    let rowsByTitle = Dictionary(grouping: rows.values, by: \.title)
    return pages.compactMap { page in
      let address = Path.stem(of: page.name)
      return book(at: address, rowsByTitle: rowsByTitle).map { (address, $0) }
    }
  }

  private func book(at start: String, rowsByTitle: [String: [Gallery.Row]]) -> Gallery.Row? {
    var address = start
    for _ in 0..<Self.longestChain {
      if let id = addresses.books[address] { return rows[id] }
      guard BookAddresses.isAddress(address),
        let bytes = try? Files.read(folder.path(of: Gallery.path(ofAddress: address)), limit: Self.mostPageBytes)
      else { return nil }
      switch EarlierPage(bytes) {
      case nil:
        return nil
      case .forwarding(let next):
        address = next
      case .book(let title, let firstName):
        let namesakes = (rowsByTitle[title] ?? []).filter { EarlierPage.isByline(of: $0, startingWith: firstName) }
        return book(numbered: address, titled: title, among: namesakes) ?? namesakes.min { $0.id < $1.id }
      }
    }
    return nil
  }

  /// The book that has the page's number, if it is one of those that fit the page, or none does and it had that title.
  private func book(numbered address: String, titled title: String, among fitting: [Gallery.Row]) -> Gallery.Row? {
    guard let number = Int(address), let record = addresses.records[number], let row = rows[record.book] else {
      return nil
    }
    guard fitting.isEmpty else { return fitting.first { $0.id == row.id } }
    return title == row.title || title == record.title ? row : nil
  }
}
