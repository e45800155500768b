import Books

extension Gallery {
  /// The front page, to store at `indexPath`: the shelves, largest first, then every book that it is given.
  package func indexPage(shelves: [ShelfCard], bookCount count: Int, picture: Image?) -> ListPage {
    let page = PageFrame(gallery: self, path: Self.indexPath)
    let groups = shelves.count == 1 ? "1 \(grouping.rawValue)" : "\(shelves.count) \(grouping.plural)"
    let summary = count.counting("book") + (shelves.isEmpty ? "" : " · " + groups)
    let introduction: Markup = """
      \(page.opening(title: nil, summary: summary, picture: picture))\
      <a class="skip" href="#books">Skip to the books</a>
      <header class="hero"><div><h1 dir="auto">\(title)</h1><p>\(summary)</p></div>
      \(ListPage.searchBox)
      </header>
      \(shelves.isEmpty ? nil : section(of: shelves, on: page, all: groups))
      """
    return ListPage(page: page, introduction: introduction)
  }

  /// The rest are folded away, so that the books are never far down.
  private static let shelvesShownAtFirst: Int = 8

  private func section(of shelves: [ShelfCard], on page: PageFrame, all: String) -> Markup {
    let cards = shelves.sorted { ($1.count, $0.name) < ($0.count, $1.name) }.map { card(for: $0, on: page) }
    let rest = Array(cards.dropFirst(Self.shelvesShownAtFirst))
    let folded: Markup = #"<details><summary>All \#(all)</summary><ul class="shelves">\#(rest)</ul></details>"#
    return """
      <section id="shelves">
      <h2>\(grouping.plural.prefix(1).uppercased() + grouping.plural.dropFirst())</h2>
      <ul class="shelves">\(Array(cards.prefix(Self.shelvesShownAtFirst)))</ul>
      \(rest.isEmpty ? nil : folded)
      </section>
      """
  }

  private func card(for shelf: ShelfCard, on page: PageFrame) -> Markup {
    """

    <li><a href="\(page.link(to: shelf.page))">\(page.image(shelf.preview, alt: "", isLazy: true))\
    <span class="title" dir="auto">\(shelf.name)</span> <span class="count">\(shelf.count.counting("book"))</span></a></li>
    """
  }
}
