import Books

/// A year's figures and cards, as a gallery shows them.
package struct YearSummary {
  let statistics: Statistics
  package let cards: [(picture: Gallery.Image, alt: String)]

  package init(_ statistics: Statistics, cards: [(picture: Gallery.Image, alt: String)]) {
    (self.statistics, self.cards) = (statistics, cards)
  }

  private func facts(on page: PageFrame) -> Markup {
    guard let log = statistics.log else { return "" }
    func book(_ entry: ReadingLog.Entry?) -> Markup? {
      entry.map {
        #"<a href="\#(page.link(to: page.gallery.path(ofBook: $0.book)))" dir="auto">\#($0.title.shortened(to: 60))</a>"#
      }
    }
    let total = log.pageTotal
    let facts: [(String, Markup?)] = [
      (log.books == 1 ? "Book" : "Books", "\(log.books.grouped)"),
      (total?.isPartial == true ? "Pages, at least" : "Pages", total.map { "\($0.pages.grouped)" }),
      ("Average rating", statistics.averageToPublish.map { "\($0.description)" }),
      ("Longest", book(log.longestToPublish)), ("Shortest", book(log.shortestToPublish)),
    ]
    let items = facts.compactMap { name, value in value.map { "<div><dt>\(name)</dt><dd>\($0)</dd></div>" as Markup } }
    return #"<dl class="figures">\#(items)</dl>"#
  }

  /// With `isBrief`, only the first two cards and the last.
  func markup(on page: PageFrame, isBrief: Bool = false) -> Markup {
    let cards = isBrief ? cards.dropLast().prefix(2) + cards.suffix(1) : cards[...]
    let items = cards.map {
      #"<li><a href="\#(page.link(to: $0.picture.path))">\#(page.image($0.picture, alt: $0.alt, isLazy: true))</a></li>"#
        as Markup
    }
    return #"\#(facts(on: page))<ul class="cards\#(isBrief ? " brief" : "")">\#(items)</ul>"#
  }
}
