import Books

extension Gallery {
  /// A shelf's books, under a year's figures and cards or else under a collage in which each cover is a link.
  package func list(
    for shelf: Shelf, series: String? = nil, year: YearSummary? = nil, collage: (picture: Image, tiles: [Tile])? = nil
  ) -> BookList {
    let page = PageFrame(gallery: self, path: shelf.page)
    let count = shelf.count.counting("book")
    var list = BookList(
      gallery: self, path: shelf.page, title: shelf.name, summary: "\(count) in \(title)",
      picture: year?.cards.last?.picture ?? collage?.picture, series: series)
    if let year {
      list.lead = "<section>\(year.markup(on: page))</section>"
    } else if let (picture, tiles) = collage {
      let links = tiles.sorted { ($0.y, $0.x) < ($1.y, $1.x) }.map { link(for: $0, in: picture, on: page) }
      let caption: Markup = "<figcaption>\(tiles.count) of \(count). All are listed below.</figcaption>"
      list.lead = """
        <a class="skip" href="#books">Skip the collage</a>
        <figure id="shelves"><div class="collage" style="--ratio:calc(\(picture.width) / \(picture.height))">
        \(page.image(picture, alt: "A collage of the covers in \(shelf.name)", isLazy: false))
        \(links, separator: "\n")
        </div>\(tiles.count < shelf.count ? caption : nil)</figure>
        """
    }
    return list
  }

  /// Hands each page of the list of all shelves of one kind to `write`.
  package func directory(
    of shelves: [Shelf], by grouping: Grouping, _ write: (File) throws -> Void
  ) rethrows {
    let paths = Self.paths(ofList: Self.path(ofAll: grouping), count: shelves.count)
    let summary = shelves.count.counting(grouping.rawValue, plural: grouping.plural)
    for (index, path) in paths.enumerated() {
      let page = PageFrame(gallery: self, path: path)
      let listed = shelves.dropFirst(index * Self.rowsAPage).prefix(Self.rowsAPage)
      let items = listed.map(page.item)
      let markup: Markup = """
        \(page.opening(title: grouping.title, summary: summary, picture: nil))\
        <header class="hero"><div><h1>\(grouping.title)</h1><p>\(summary)</p></div></header>
        <ul class="\(grouping == .series && self.grouping != .series ? "series" : "shelves")">\(items)</ul>
        \(page.pager(among: paths))
        \(page.closing)
        """
      try write(File(path: path, bytes: markup.bytes, books: Set(listed.flatMap(\.books)).sorted()))
    }
  }

  /// Placed in percentages, so that it stays on its cover at any size of screen.
  private func link(for tile: Tile, in collage: Image, on page: PageFrame) -> Markup {
    func percent(_ part: Int, of whole: Int) -> String { "\(Double(part * 10000 / max(whole, 1)) / 100)%" }
    let label = tile.row.byline.map { "\(tile.row.title), by \($0)" } ?? tile.row.title
    return """
      <a href="\(page.link(to: path(ofBook: tile.row.id)))" title="\(label)" aria-label="\(label)" \
      style="left:\(percent(tile.x, of: collage.width));top:\(percent(tile.y, of: collage.height));\
      width:\(percent(tile.width, of: collage.width));height:\(percent(tile.height, of: collage.height))"></a>
      """
  }
}
