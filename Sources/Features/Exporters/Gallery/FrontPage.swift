import Books

/// What a gallery opens with, above the list of all its books.
package struct FrontPage {
  package static let mostBeingRead: Int = 12
  package static let mostFinished: Int = 6
  /// The others have a page of their own, so that the books are never far down.
  private static let shelvesShownAtFirst: Int = 8

  package var introduction: String?
  package var beingRead: [Gallery.Row] = []
  /// The latest first.
  package var finished: [ShownBook] = []
  /// While the year lasts and has a book.
  package var thisYear: (shelf: Gallery.Shelf, year: YearSummary)?
  /// The latest first.
  package var years: [Gallery.Shelf] = []
  package var shelves: [Gallery.Shelf] = []

  package init() {}

  package func list(in gallery: Gallery, bookCount: Int, picture: Gallery.Image?) -> BookList {
    let page = PageFrame(gallery: gallery, path: Gallery.indexPath)
    let groups = shelves.count.counting(gallery.grouping.rawValue, plural: gallery.grouping.plural)
    let summary = bookCount.counting("book") + (shelves.isEmpty ? "" : " · " + groups)
    var list = BookList(gallery: gallery, path: Gallery.indexPath, title: nil, summary: summary, picture: picture)
    let yearLinks = gallery.grouping == .year ? [] : years.prefix(40).map(page.item)
    list.lead = """
      \(introduction.map { #"<section class="introduction">\#(Markup(prose: $0))</section>"# as Markup })
      \(section("Reading now", "books", beingRead.map { page.item(for: $0) }))
      \(section("Recently finished", "finished", finished.map { item(for: $0, on: page) }))
      \(thisYear.map { soFar($0.shelf, $0.year, on: page) })
      \(section("Years", "names", yearLinks))
      \(shelves.isEmpty ? nil : shelfSection(on: page, all: groups))
      """
    return list
  }

  private func section(_ heading: String, _ kind: String, _ items: [Markup]) -> Markup? {
    items.isEmpty ? nil : #"<section><h2>\#(heading)</h2><ul class="\#(kind)">\#(items)</ul></section>"#
  }

  private func item(for shown: ShownBook, on page: PageFrame) -> Markup {
    let book = shown.book
    let row = Gallery.Row(shown)
    let address = page.link(to: page.gallery.path(ofBook: book.id))
    let review = book.wholeReview?.beforeSpoilers?.shortened(to: 240)
    let more: Markup = #"<p><a class="on" href="\#(address)">Read the review</a></p>"#
    return """
      <li><a class="cover" href="\(address)" tabindex="-1" aria-hidden="true">\(page.cover(of: row, inList: true))</a><div>
      <h3><a href="\(address)" dir="auto">\(row.title)</a></h3><p class="author" dir="auto">\(row.byline)</p>
      <p class="count">\(book.rating.map(page.stars)) \(book.lastRead?.label)</p>
      <div class="words">\(review.map(Markup.init(prose:)))\(review == book.review ? nil : more)</div></div></li>

      """
  }

  private func soFar(_ shelf: Gallery.Shelf, _ year: YearSummary, on page: PageFrame) -> Markup {
    """
    <section><h2>\(shelf.name) so far</h2>\(year.markup(on: page, isBrief: true))
    <p><a class="button" href="\(page.link(to: shelf.page))">See the year</a></p></section>
    """
  }

  private func shelfSection(on page: PageFrame, all: String) -> Markup {
    let largest = shelves.sorted { ($1.count, $0.name) < ($0.count, $1.name) }.prefix(Self.shelvesShownAtFirst)
    let rest: Markup =
      #"<p><a class="on" href="\#(page.link(to: Gallery.path(ofAll: page.gallery.grouping)))">All \#(all)</a></p>"#
    return """
      <section id="shelves"><h2>\(page.gallery.grouping.title)</h2>
      <ul class="shelves">\(largest.map(page.item))</ul>\(largest.count < shelves.count ? rest : nil)</section>
      """
  }
}
