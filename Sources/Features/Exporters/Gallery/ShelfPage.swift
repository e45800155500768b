import Books

extension Gallery {
  /// A shelf's books, under a year's totals and cards or else under a collage in which each cover is a link.
  package func list(
    for shelf: Shelf, series: String? = nil, year: YearSummary? = nil, collage: (picture: Image, tiles: [Tile])? = nil
  ) -> BookList {
    let page = PageFrame(gallery: self, path: shelf.page)
    let summary = "\(shelf.count.counting("book")) in \(title)"
    let picture = year?.cards.last?.picture ?? (collage == nil ? nil : shelf.preview)
    var list = BookList(
      gallery: self, path: shelf.page, title: shelf.name, summary: summary, picture: picture, series: series)
    if let year {
      list.lead = "<section>\(year.markup(on: page))</section>"
    } else if let collage {
      list.lead = figure(for: shelf, collage: collage.picture, tiles: collage.tiles, on: page)
    }
    return list
  }

  /// Hands each page of the list of all shelves of one kind to `write`.
  package func directory(
    of shelves: [Shelf], by grouping: Grouping, _ write: (File) throws -> Void
  ) rethrows {
    let paths = Self.paths(ofList: Self.path(ofAll: grouping), count: shelves.count)
    let summary = grouping.counting(shelves.count)
    // Series have a style of their own, unless they are the gallery's shelves.
    let hasSeriesStyle = grouping == .series && self.grouping != .series
    let cssClass = hasSeriesStyle ? "series" : "shelves"

    for (index, path) in paths.enumerated() {
      let page = PageFrame(gallery: self, path: path)
      let listed = Self.items(shelves, onPage: index)
      let items = listed.map(page.item)
      let markup: Markup = """
        \(page.opening(title: grouping.title, summary: summary, picture: nil))\
        <header class="hero"><div><h1>\(grouping.title)</h1><p>\(summary)</p></div></header>
        <ul class="\(cssClass)">\(items)</ul>
        \(page.pager(among: paths))
        \(page.closing)
        """
      let books = Set(listed.flatMap(\.books)).sorted()
      try write(File(path: path, bytes: markup.bytes, books: books))
    }
  }

  /// The collage with a link over each cover. The links are in reading order, which the Tab key follows.
  private func figure(for shelf: Shelf, collage: Image, tiles: [Tile], on page: PageFrame) -> Markup {
    let inReadingOrder = tiles.sorted { one, other in (one.y, one.x) < (other.y, other.x) }
    let links = inReadingOrder.map { link(for: $0, in: collage, on: page) }
    let total = shelf.count.counting("book")
    let caption: Markup = "<figcaption>\(tiles.count) of \(total). All are listed below.</figcaption>"
    return """
      <a class="skip" href="#books">Skip the collage</a>
      <figure id="shelves"><div class="collage" style="--ratio:calc(\(collage.width) / \(collage.height))">
      \(page.image(collage, alt: "A collage of the covers in \(shelf.name)", isLazy: false))
      \(links, separator: "\n")
      </div>\(caption, if: tiles.count < shelf.count)</figure>
      """
  }

  /// The link is placed in percentages, so that it stays on its cover at any size of screen.
  private func link(for tile: Tile, in collage: Image, on page: PageFrame) -> Markup {
    func percent(_ part: Int, of whole: Int) -> String {
      let hundredthsOfPercent = part * 10000 / max(whole, 1)
      return "\(Double(hundredthsOfPercent) / 100)%"
    }

    var label = tile.row.title
    if let byline = tile.row.byline {
      label += ", by \(byline)"
    }
    return """
      <a href="\(page.link(toBook: tile.row.id))" title="\(label)" aria-label="\(label)" \
      style="left:\(percent(tile.x, of: collage.width));top:\(percent(tile.y, of: collage.height));\
      width:\(percent(tile.width, of: collage.width));height:\(percent(tile.height, of: collage.height))"></a>
      """
  }
}
