import Books

/// What a collage is of.
package struct Caption: Sendable {
  package var title: String
  /// The title as it is set in type.
  package var heading: String
  /// Words that follow the count of books, such as "read in 2026".
  package var detail: String?
  package var subtitle: String?
  package var handle: String?
  /// When the books were read. Its readings are what is counted, as in `stats`.
  package var period: Period?
  /// Whether the title says no more than the period, so that a layout may word it in its own way.
  package var isGeneral: Bool = false
  /// Whether the reader put the books in their order.
  package var isRanking: Bool = false

  /// Whether the title is the words that found the books.
  package var isSearch: Bool = false
  /// How many books matched, if a limit kept only some of them.
  package var matches: Int?

  /// A title that is set exactly as given.
  package init(title: String, detail: String? = nil) { (self.title, self.detail, heading) = (title, detail, title) }

  /// A title from the name of a tag or the like: `history-of-science` is set as "History of Science".
  package init(name: String, detail: String? = nil) {
    (title, self.detail) = (name, detail)
    heading = name == name.lowercased() ? Self.headline(from: name) : name
  }

  /// "49 books" and "18,397 pages".
  func totals(of books: [CollageBook]) -> [String] {
    if let matches { return [[matches.counting("book"), detail].compactMap { $0 }.joined(separator: " ")] }
    let readings = books.map { (count: period == nil ? 1 : max(1, $0.finishes(in: period).count), pages: $0.pages) }
    let count = readings.reduce(0) { $0 + $1.count }
    let all = [count.counting("book"), detail].compactMap { $0 }.joined(separator: " ")
    let pages = PageTotal(
      pages: readings.reduce(0) { $0 + $1.count * ($1.pages ?? 0) },
      known: readings.reduce(0) { $0 + ($1.pages == nil ? 0 : $1.count) }, of: count)
    return [all, pages?.description].compactMap { $0 }
  }

  /// What stands under the title: the totals, or which part of the books this is.
  func facts(_ totals: [String], on page: CollagePage) -> [String] {
    guard page.books.count < matches ?? page.total, let all = totals.first else { return totals }
    let part = "\(page.books.count.grouped) of \(all)"
    guard matches == nil else { return [part] }
    return page.isBest ? ["Top " + part] : [part] + (page.number.map { ["page \($0) of \(page.pageCount)"] } ?? [])
  }

  /// Names as many books as fit after `opening` in the 1,000 characters that the strictest sites allow.
  static func altText(_ opening: String, naming books: [CollageBook]) -> String {
    var text = String(opening.prefix(900))
    for (index, book) in books.enumerated() {
      guard text.count + book.citation.count < 975 else { return text + " and \(books.count - index) more." }
      text += " " + book.citation + (index == books.count - 1 ? "." : ";")
    }
    return text
  }

  private static let smallWords: Set<Substring> = ["a", "an", "and", "by", "for", "in", "of", "on", "or", "the", "to"]
  private static let prefixes: Set<Substring> = ["anti", "co", "e", "non", "post", "pre", "re", "sci", "self"]

  private static func headline(from name: String) -> String {
    // Names of two letters are nearly always initials: ya, sf, ai.
    guard name.utf8.count > 2 else { return name.uppercased() }
    let words = name.split { "-_ ".contains($0) }
    var headline = ""
    for (index, word) in words.enumerated() {
      if index > 0 {
        let isRange = word.allSatisfy(\.isNumber) && words[index - 1].allSatisfy(\.isNumber)
        headline += name.contains("-") && (isRange || prefixes.contains(words[index - 1])) ? "-" : " "
      }
      headline += index > 0 && smallWords.contains(word) ? String(word) : word.prefix(1).uppercased() + word.dropFirst()
    }
    return headline.isEmpty ? name : headline
  }
}
