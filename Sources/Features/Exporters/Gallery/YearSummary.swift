import Books

/// A year's totals and its cards, as a gallery shows them. A card is a picture such as "My year in books".
package struct YearSummary {
  private static let longestTitle: Int = 60

  let statistics: Statistics
  package let cards: [(picture: Gallery.Image, alt: String)]

  package init(_ statistics: Statistics, cards: [(picture: Gallery.Image, alt: String)]) {
    self.statistics = statistics
    self.cards = cards
  }

  /// The totals, and the cards below them. With `isBrief`, it has only the first two cards and the last.
  func markup(on page: PageFrame, isBrief: Bool = false) -> Markup {
    var shownCards = cards[...]
    var cssClass = "cards"
    if isBrief {
      shownCards = cards.dropLast().prefix(2) + cards.suffix(1)
      cssClass += " brief"
    }

    let items = shownCards.map { card -> Markup in
      let image = page.image(card.picture, alt: card.alt, isLazy: true)
      return #"<li><a href="\#(page.link(to: card.picture.path))">\#(image)</a></li>"#
    }
    return #"\#(totals(on: page))<ul class="\#(cssClass)">\#(items)</ul>"#
  }

  /// The counts of books and pages, the average rating, and the longest and the shortest book.
  private func totals(on page: PageFrame) -> Markup? {
    guard let log = statistics.log else { return nil }

    func item(_ name: String, _ value: Markup) -> Markup { "<div><dt>\(name)</dt><dd>\(value)</dd></div>" }

    let booksName = log.books == 1 ? "Book" : "Books"
    var items = [item(booksName, "\(log.books.grouped)")]
    if let total = log.pageTotal {
      let name = total.isPartial ? "Pages, at least" : "Pages"
      items.append(item(name, "\(total.pages.grouped)"))
    }
    if let average = statistics.averageToPublish {
      items.append(item("Average rating", "\(average.description)"))
    }
    if let longest = log.longestToPublish {
      items.append(item("Longest", link(to: longest, on: page)))
    }
    if let shortest = log.shortestToPublish {
      items.append(item("Shortest", link(to: shortest, on: page)))
    }
    return #"<dl class="figures">\#(items)</dl>"#
  }

  private func link(to entry: ReadingLog.Entry, on page: PageFrame) -> Markup {
    let title = entry.title.shortened(to: Self.longestTitle)
    return #"<a href="\#(page.link(toBook: entry.book))" dir="auto">\#(title)</a>"#
  }
}
