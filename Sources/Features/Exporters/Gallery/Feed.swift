import Books
import Platform

extension Gallery {
  package static let feedPath: String = "feed.xml"
  package static let mostFeedEntries: Int = 30
  static let feedGenerator: Markup = "<generator>shelfie</generator>"

  /// An Atom feed of finished books, the latest first; nil without a `baseURL`. It holds no time but theirs, so it
  /// changes only when they do.
  package func feed(of books: [ShownBook], keys: LastingKeys) -> File? {
    guard let home = publicAddress(of: "") else { return nil }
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
      \(books.map { entry(for: $0, key: keys[$0.book.id]) })</feed>

      """
    let text = String(String(decoding: markup.bytes, as: UTF8.self).unicodeScalars.filter(\.isPrintableInFiles))
    return File(path: Self.feedPath, bytes: Array(text.utf8), books: books.map(\.book.id))
  }

  private func entry(for shown: ShownBook, key: String) -> Markup {
    let book = shown.book
    let row = Row(shown)
    let address = publicAddress(of: path(ofBook: book.id))
    let cover = covers[book.id].map {
      #"<p><img src="\#(publicAddress(of: $0.path))" alt="" width="200"></p>"# as Markup
    }
    let facts = [book.rating?.starSigns, book.lastRead.map { "Finished " + $0.label }].compactMap { $0 }.joined(
      separator: " · ")
    let review = book.wholeReview?.beforeSpoilers?.shortened(to: 2000)
    let more: Markup = #"<p><a href="\#(address)">Read the review</a></p>"#
    let content: Markup =
      "\(cover)<p>\(facts)</p>\(review.map(Markup.init(prose:)))\(review == book.review ? nil : more)"
    return """
      <entry>
      <id>urn:uuid:\(Self.uuid(of: key))</id>
      <title>\(row.title)\(row.byline.map { " by " + $0 })</title>
      <link rel="alternate" type="text/html" href="\(address)"/>
      <updated>\(Self.time(of: book.lastRead))</updated>
      <content type="html">\(String(decoding: content.bytes, as: UTF8.self))</content>
      </entry>

      """
  }

  /// Noon is the same day almost everywhere. A date without a day stands for its first.
  private static func time(of date: PartialDate?) -> String {
    "\(((date?.description ?? "1970") + "-01-01").prefix(10))T12:00:00Z"
  }

  /// Version 8, which RFC 9562 leaves to each maker.
  private static func uuid(of key: String) -> String {
    let digits = Array(SHA256.hex(of: key))
    return [
      String(digits[..<8]), String(digits[8..<12]), "8" + String(digits[12..<15]), "8" + String(digits[15..<18]),
      String(digits[18..<30]),
    ].joined(separator: "-")
  }
}
