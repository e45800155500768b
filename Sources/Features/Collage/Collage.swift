import Imaging

/// One page of a group of books, laid out and ready to be painted.
///
/// Making a collage chooses the page's books, the layout and the theme, and lets the layout fill a `Sheet`. Nothing is
/// painted until its artwork is written:
///
///     let collage = try Collage(of: books, caption: Caption(name: "poetry"), options: CollageOptions())
///     let (picture, isChanged) = try collage.artwork.write(to: "poetry.png", as: .png)
package struct Collage: Sendable {
  package let page: CollagePage
  /// The layout that was asked for, or `rows` if the books do not suit that one.
  package let layout: CollageOptions.Layout
  package let artwork: Artwork

  /// Reads only the headers of the covers, unless the theme, the order or a spine depends on their colours.
  package init(
    of books: [CollageBook], caption: Caption, options asked: CollageOptions, covers: CoverCache = CoverCache()
  ) throws {
    let group = books.shownTogether
    var options = asked

    // The layout decides the size of a page, so it must suit the whole group first, and then the page's own books.
    var unmetRequirement = options.fallBackToRows(unlessLayoutSuits: group, caption: caption)
    page = try CollagePage(of: group, options: options)
    if unmetRequirement == nil {
      unmetRequirement = options.fallBackToRows(unlessLayoutSuits: page.books, caption: caption)
    }
    layout = options.layout

    let sheet = try Self.emptySheet(for: page.books, options: options, covers: covers)
    if let unmetRequirement {
      let fallback = Self.describeFallback(bookCount: page.books.count, options: options)
      sheet.remark("\(unmetRequirement), so \(fallback)")
    }

    let totals = caption.totals(of: group)
    let facts = caption.facts(totals, on: page)
    var heading: Heading?
    if options.showsTitle {
      heading = Heading(title: caption.heading, subtitle: caption.subtitle, facts: facts, handle: caption.handle)
    }
    var shown = page.books
    if options.order == .color {
      shown = covers.sortedByColor(shown)
    }
    let content = PictureContent(
      books: shown, page: page, caption: caption, options: options, heading: heading, totals: totals)
    try layout.kind.draw(content, on: sheet)

    let scene = sheet.scene
    let altText = Self.altText(of: scene, title: caption.title, facts: facts)
    artwork = Artwork(title: caption.title, altText: altText, scene: scene, maxBytes: options.maxBytes, covers: covers)
  }

  private static func emptySheet(for books: [CollageBook], options: CollageOptions, covers: CoverCache) throws -> Sheet
  {
    var format = options.format
    if let cell = options.cell {
      format = try CellGrid(cell: cell, options: options).format(count: books.count)
    }
    try Bitmap.check(format.size, mostPixels: Bitmap.mostPixels)

    covers.readHeaders(of: books)
    var theme = theme(for: books, options: options, covers: covers)
    if let background = options.background {
      theme = theme.withBackground(background)
    }
    return Sheet(format, theme: theme, covers: covers)
  }

  private static func theme(for books: [CollageBook], options: CollageOptions, covers: CoverCache) -> Theme {
    let isColoredCard = books.count == 1 && options.allowsLooseLayout && options.colorsSingleCard
    if let theme = options.theme, !isColoredCard { return theme }
    return Theme(matching: books.bestFirst, covers: covers)
  }

  /// What the picture is instead, when the layout that was asked for does not suit the books.
  private static func describeFallback(bookCount: Int, options: CollageOptions) -> String {
    guard options.allowsLooseLayout, bookCount <= LooseLayout.mostBooks else { return "these are in rows" }
    if bookCount == 1 { return "this is one book's card" }
    return "these lie loose"
  }

  private static func altText(of scene: Scene, title: String, facts: [String]) -> String {
    let kind = scene.spines.isEmpty ? "a collage of book covers" : "a picture of book spines"
    let factsLine = facts.joined(separator: ", ")
    let opening = "\(title.prefix(200)): \(kind), \(factsLine.prefix(200))."
    return AltText.text(opening, naming: scene.places.map(\.book))
  }
}

extension CollageOptions {
  /// Returns the layout's requirement that the books do not meet, or nil if the layout stays.
  fileprivate mutating func fallBackToRows(unlessLayoutSuits books: [CollageBook], caption: Caption) -> String? {
    guard let requirement = layout.kind.unmetRequirement(for: books, caption: caption) else { return nil }
    layout = .rows
    return requirement
  }
}
