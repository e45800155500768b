import Books
import Platform

extension Gallery {
  package static let feedPath: String = "feed.xml"
  package static let mostFeedEntries: Int = 30
  static let feedGenerator: Markup = "<generator>shelfie</generator>"
  private static let longestFeedReview: Int = 2000

  /// An Atom feed of finished books, the latest first; nil without a `baseURL`. It holds no time but theirs, so it
  /// changes only when they do.
  package func feed(of books: [ShownBook], keys: StableKeys) -> File? {
    guard let home = publicAddress(of: "") else { return nil }

    let entries = books.map { entry(for: $0, key: keys[$0.book.id]) }
    let markup: Markup = """
      <?xml version="1.0" encoding="utf-8"?>
      <feed xmlns="http://www.w3.org/2005/Atom">
      \(Self.feedGenerator)
      <id>\(home)</id>
      <title>\(title)</title>
      <author><name>\(title)</name></author>
      <link rel="alternate" type="text/html" href="\(publicAddress(of: Self.indexPath))"/>
      <link rel="self" type="application/atom+xml" href="\(publicAddress(of: Self.feedPath))"/>
      <updated>\(Self.time(of: books.first?.book.lastRead))</updated>
      \(entries)</feed>

      """
    let text = markup.source.printableInFiles
    return File(path: Self.feedPath, bytes: Array(text.utf8), books: books.map(\.book.id))
  }

  private func entry(for shown: ShownBook, key: String) -> Markup {
    let book = shown.book
    let row = Row(shown)
    let address = publicAddress(of: path(ofBook: book.id))
    var title = row.title
    if let byline = row.byline {
      title += " by " + byline
    }

    // Atom wants the content's HTML escaped once more.
    return """
      <entry>
      <id>urn:uuid:\(Self.uuid(of: key))</id>
      <title>\(title)</title>
      <link rel="alternate" type="text/html" href="\(address)"/>
      <updated>\(Self.time(of: book.lastRead))</updated>
      <content type="html">\(entryContent(for: book, address: address).source)</content>
      </entry>

      """
  }

  /// The cover, the rating, the date finished and the start of the review.
  private func entryContent(for book: Book, address: String?) -> Markup {
    var cover: Markup?
    if let image = covers[book.id] {
      cover = #"<p><img src="\#(publicAddress(of: image.path))" alt="" width="200"></p>"#
    }

    var facts: [String] = []
    if let rating = book.rating {
      facts.append(rating.starSigns)
    }
    if let date = book.lastRead {
      facts.append("Finished " + date.label)
    }

    let link: Markup = #"<p><a href="\#(address)">Read the review</a></p>"#
    let review = book.reviewExcerpt(length: Self.longestFeedReview, linkToRest: link)
    return "\(cover)<p>\(facts.joined(separator: " · "))</p>\(review)"
  }

  /// Noon in UTC, which is the same day almost everywhere. A month or a year stands for its first day.
  private static func time(of date: PartialDate?) -> String {
    let padded = (date?.description ?? "1970") + "-01-01"
    let day = padded.prefix("YYYY-MM-DD".count)
    return "\(day)T12:00:00Z"
  }

  /// A UUID from the key's hash. It is of version 8, whose content RFC 9562 leaves to each maker.
  private static func uuid(of key: String) -> String {
    let version = "8"
    let variant = "8"
    let digits = Array(SHA256.hex(of: key))
    let groups = [
      String(digits[..<8]),
      String(digits[8..<12]),
      version + String(digits[12..<15]),
      variant + String(digits[15..<18]),
      String(digits[18..<30]),
    ]
    return groups.joined(separator: "-")
  }
}
