import Imaging

/// One page of a group of books, laid out and ready to be painted.
package struct Collage: Sendable {
  package let page: CollagePage
  /// The one that was asked for, unless the books could not carry it.
  package let layout: CollageOptions.Layout
  package let artwork: Artwork

  /// Of the covers it reads only the headers, unless their colours decide something.
  package init(
    of books: [CollageBook], caption: Caption, options asked: CollageOptions, covers: CoverCache = CoverCache()
  ) throws {
    let all = books.shownTogether
    var options = asked
    var obstacle = asked.layout.kind.obstacle(for: all, caption: caption)
    if obstacle != nil { options.layout = .rows }
    page = try CollagePage(of: all, options: options)
    obstacle = obstacle ?? options.layout.kind.obstacle(for: page.books, caption: caption)
    if obstacle != nil { options.layout = .rows }
    layout = options.layout

    let count = page.books.count
    let format =
      try options.cell.map { try CellSheet(cell: $0, options: options).format(count: count) } ?? options.format
    try Bitmap.check(format.size, mostPixels: Bitmap.mostPixels)
    covers.readHeaders(of: page.books)
    if count == 1, options.isFree, options.colorsSingleCard { options.theme = nil }
    let theme = options.theme ?? Theme(ledBy: page.books.bestFirst.prefix(40).lazy.map(covers.tone))
    let sheet = Sheet(format, theme: options.background.map(theme.on) ?? theme, covers: covers)
    if let obstacle {
      let instead =
        !options.isFree || count > LooseLayout.mostBooks
        ? "these are in rows" : count == 1 ? "this is one book's card" : "these lie loose"
      sheet.remark("\(obstacle), so \(instead)")
    }
    let totals = caption.totals(of: all)
    let facts = caption.facts(totals, on: page)
    let heading = Heading(title: caption.heading, subtitle: caption.subtitle, facts: facts, handle: caption.handle)
    let subject = Subject(
      books: options.order == .color ? covers.inSpectrum(page.books) : page.books, page: page, caption: caption,
      options: options, heading: options.showsTitle ? heading : nil, totals: totals)
    try layout.kind.draw(subject, on: sheet)

    let scene = sheet.scene
    let kind = scene.spines.isEmpty ? "a collage of book covers" : "a picture of book spines"
    let opening = "\(caption.title.prefix(200)): \(kind), \(facts.joined(separator: ", ").prefix(200))."
    artwork = Artwork(
      title: caption.title, altText: Caption.altText(opening, naming: scene.places.map(\.book)), scene: scene,
      maxBytes: options.maxBytes, covers: covers)
  }
}
