import Books

/// The words that say which books a collage shows: its title, and the lines under the title.
package struct Caption: Sendable {
  package var title: String
  /// The title as the picture shows it.
  package var heading: String
  /// Words that follow the count of books, such as "read in 2026".
  package var detail: String?
  package var subtitle: String?
  /// The reader's name on a social site, such as "@reader".
  package var handle: String?
  /// When the books were read. With a period, the totals count readings and not books, as `stats` does.
  package var period: Period?
  /// Whether the title says no more than the period, so that a layout may word it in its own way.
  package var hasDefaultTitle: Bool = false
  /// Whether the reader put the books in their order.
  package var isRanking: Bool = false

  /// Whether the title is the search that found the books.
  package var isSearch: Bool = false
  /// How many books matched, if a limit kept only some of them.
  package var matches: Int?

  /// A title that is shown exactly as given.
  package init(title: String, detail: String? = nil) {
    self.title = title
    self.detail = detail
    heading = title
  }

  /// A title from the name of a tag or the like: `history-of-science` is shown as "History of Science".
  package init(name: String, detail: String? = nil) {
    self.init(title: name, detail: detail)
    if name == name.lowercased() {
      heading = Self.headline(from: name)
    }
  }

  /// The count of books and, if it is known, of pages: "49 books" and "18,397 pages".
  func totals(of books: [CollageBook]) -> [String] {
    if let matches { return [bookTotal(matches)] }

    var readings = 0
    var readingsWithPages = 0
    var pages = 0
    for book in books {
      let count = readingCount(of: book)
      readings += count
      if let length = book.pages {
        readingsWithPages += count
        pages += count * length
      }
    }

    var totals = [bookTotal(readings)]
    if let pageTotal = PageTotal(pages: pages, known: readingsWithPages, of: readings) {
      totals.append(pageTotal.description)
    }
    return totals
  }

  /// The line under the title: the totals, or which part of the books this page is, as in "Top 100 of 500 books".
  func facts(_ totals: [String], on page: CollagePage) -> [String] {
    let groupSize = matches ?? page.total
    guard page.books.count < groupSize, let bookTotal = totals.first else { return totals }

    let part = "\(page.books.count.grouped) of \(bookTotal)"
    guard matches == nil else { return [part] }
    if page.isBest { return ["Top " + part] }
    guard let number = page.number else { return [part] }
    return [part, "page \(number) of \(page.pageCount)"]
  }

  /// As in "49 books read in 2026".
  private func bookTotal(_ count: Int) -> String {
    guard let detail else { return count.counting("book") }
    return count.counting("book") + " " + detail
  }

  private func readingCount(of book: CollageBook) -> Int {
    guard period != nil else { return 1 }
    return max(1, book.finishes(in: period).count)
  }
}

// MARK: Headlines

extension Caption {
  /// Words that stay in lower case, unless they come first.
  private static let smallWords: Set<Substring> = ["a", "an", "and", "by", "for", "in", "of", "on", "or", "the", "to"]
  /// Words that keep the hyphen after them, as in "Sci-Fi".
  private static let prefixes: Set<Substring> = ["anti", "co", "e", "non", "post", "pre", "re", "sci", "self"]

  private static func headline(from name: String) -> String {
    // Names of two letters are nearly always initials: ya, sf, ai.
    guard name.utf8.count > 2 else { return name.uppercased() }

    let words = name.split { "-_ ".contains($0) }
    guard let first = words.first else { return name }

    var headline = first.withInitialCapital
    for (previous, word) in zip(words, words.dropFirst()) {
      let isRange = previous.allSatisfy(\.isNumber) && word.allSatisfy(\.isNumber)
      let keepsHyphen = name.contains("-") && (isRange || prefixes.contains(previous))
      headline += keepsHyphen ? "-" : " "
      if smallWords.contains(word) {
        headline += word
      } else {
        headline += word.withInitialCapital
      }
    }
    return headline
  }
}
