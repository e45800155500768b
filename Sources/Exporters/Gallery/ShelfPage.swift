import Books

extension Gallery {
  /// The page to store at `shelf.page`: its collage, each cover a link, then every book that it is given.
  package func page(for shelf: ShelfCard, collage: Image, tiles: [Tile]) -> ListPage {
    let page = PageFrame(gallery: self, path: shelf.page)
    let count = shelf.count.counting("book")
    let links = tiles.sorted { ($0.y, $0.x) < ($1.y, $1.x) }.map { link(for: $0, in: collage, on: page) }
    let caption: Markup = "<figcaption>\(tiles.count) of \(count). All are listed below.</figcaption>"
    let introduction: Markup = """
      \(page.opening(title: shelf.name, summary: "\(count) in \(title)", picture: collage))\
      <a class="skip" href="#books">Skip the collage</a>
      <header class="hero"><div><h1 dir="auto">\(shelf.name)</h1><p>\(count)</p></div>
      \(ListPage.searchBox)
      </header>
      <figure id="shelves"><div class="collage" style="--ratio:calc(\(collage.width) / \(collage.height))">
      \(page.image(collage, alt: "A collage of the covers in \(shelf.name)", isLazy: false))
      \(links, separator: "\n")
      </div>\(tiles.count < shelf.count ? caption : nil)</figure>
      """
    return ListPage(page: page, introduction: introduction)
  }

  /// Placed in percentages, so that it stays on its cover at any size of screen.
  private func link(for tile: Tile, in collage: Image, on page: PageFrame) -> Markup {
    func percent(_ part: Int, of whole: Int) -> String { "\(Double(part * 10000 / max(whole, 1)) / 100)%" }
    return """
      <a href="\(page.link(to: Self.path(ofBook: tile.book)))" title="\(tile.label)" aria-label="\(tile.label)" \
      style="left:\(percent(tile.x, of: collage.width));top:\(percent(tile.y, of: collage.height));\
      width:\(percent(tile.width, of: collage.width));height:\(percent(tile.height, of: collage.height))"></a>
      """
  }
}
