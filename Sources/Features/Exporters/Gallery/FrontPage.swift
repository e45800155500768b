import Books

/// What a gallery opens with, above the list of all its books.
package struct FrontPage {
  package static let mostBeingRead: Int = 12
  package static let mostFinished: Int = 6
  /// The other shelves have a page of their own, so that the books are never far down.
  private static let shelvesShownAtFirst: Int = 8
  private static let mostYears: Int = 40
  private static let longestReview: Int = 240

  package var introduction: String?
  package var beingRead: [Gallery.Row] = []
  /// The latest first.
  package var finished: [ShownBook] = []
  /// The current year, if a book has been finished in it.
  package var thisYear: (shelf: Gallery.Shelf, year: YearSummary)?
  /// The latest first.
  package var years: [Gallery.Shelf] = []
  package var shelves: [Gallery.Shelf] = []

  package init() {}

  /// The list of all books, led by this page's sections. `picture` is for link previews.
  package func list(in gallery: Gallery, bookCount: Int, picture: Gallery.Image?) -> BookList {
    var summary = bookCount.counting("book")
    if !shelves.isEmpty {
      summary += " · " + gallery.grouping.counting(shelves.count)
    }

    let page = PageFrame(gallery: gallery, path: Gallery.indexPath)
    let beingReadItems = beingRead.map { page.item(for: $0) }
    let finishedItems = finished.map { finishedItem(for: $0, on: page) }
    var list = BookList(gallery: gallery, path: Gallery.indexPath, title: nil, summary: summary, picture: picture)
    list.lead = """
      \(introductionSection)
      \(section("Reading now", cssClass: "books", items: beingReadItems))
      \(section("Recently finished", cssClass: "finished", items: finishedItems))
      \(thisYearSection(on: page))
      \(yearsSection(on: page))
      \(shelvesSection(on: page))
      """
    return list
  }

  /// A list under a heading. Nil if it has no items.
  private func section(_ heading: String, cssClass: String, items: [Markup]) -> Markup? {
    guard !items.isEmpty else { return nil }
    return #"<section><h2>\#(heading)</h2><ul class="\#(cssClass)">\#(items)</ul></section>"#
  }

  private var introductionSection: Markup? {
    guard let introduction else { return nil }
    return #"<section class="introduction">\#(Markup(prose: introduction))</section>"#
  }

  private func finishedItem(for shown: ShownBook, on page: PageFrame) -> Markup {
    let book = shown.book
    let row = Gallery.Row(shown)
    let address = page.link(toBook: book.id)
    let link: Markup = #"<p><a class="on" href="\#(address)">Read the review</a></p>"#
    let review = book.reviewExcerpt(length: Self.longestReview, linkToRest: link)
    return """
      <li><a class="cover" href="\(address)" tabindex="-1" aria-hidden="true">\(page.cover(of: row, inList: true))</a><div>
      <h3><a href="\(address)" dir="auto">\(row.title)</a></h3><p class="author" dir="auto">\(row.byline)</p>
      <p class="count">\(book.rating.map(page.stars)) \(book.lastRead?.label)</p>
      <div class="words">\(review)</div></div></li>

      """
  }

  private func thisYearSection(on page: PageFrame) -> Markup? {
    guard let thisYear else { return nil }
    return """
      <section><h2>\(thisYear.shelf.name) so far</h2>\(thisYear.year.markup(on: page, isBrief: true))
      <p><a class="button" href="\(page.link(to: thisYear.shelf.page))">See the year</a></p></section>
      """
  }

  /// Nil where the shelves are the years, which would show them twice.
  private func yearsSection(on page: PageFrame) -> Markup? {
    guard page.gallery.grouping != .year else { return nil }
    let items = years.prefix(Self.mostYears).map(page.item)
    return section("Years", cssClass: "names", items: items)
  }

  /// The largest shelves, and a link to all of them if there are more.
  private func shelvesSection(on page: PageFrame) -> Markup? {
    guard !shelves.isEmpty else { return nil }

    let largestFirst = shelves.sorted { one, other in
      if one.count != other.count { return one.count > other.count }
      return one.name < other.name
    }
    let items = largestFirst.prefix(Self.shelvesShownAtFirst).map(page.item)

    let grouping = page.gallery.grouping
    let directory = page.link(to: Gallery.path(ofAll: grouping))
    let linkToAll: Markup = #"<p><a class="on" href="\#(directory)">All \#(grouping.counting(shelves.count))</a></p>"#
    return """
      <section id="shelves"><h2>\(grouping.title)</h2>
      <ul class="shelves">\(items)</ul>\(linkToAll, if: items.count < shelves.count)</section>
      """
  }
}
