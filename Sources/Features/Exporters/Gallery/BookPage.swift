import Books

extension Gallery {
  /// The page of one book.
  package func page(for shown: ShownBook) -> File {
    let frame = PageFrame(gallery: self, path: path(ofBook: shown.book.id))
    let page = BookPage(page: frame, book: shown.book, row: Row(shown))
    return File(path: frame.path, bytes: page.markup.bytes, books: [shown.book.id])
  }

  /// A page at an address that the book had before, which redirects to its present page.
  package func page(at oldAddress: String, forwardingTo book: Row) -> File {
    let target = address(ofBook: book.id) + ".html"
    let markup: Markup = """
      <!doctype html>
      <meta charset="utf-8">
      \(PageFrame.generator)
      <meta http-equiv="refresh" content="0; url=\(target)">
      <title>\(book.title)</title>
      <a href="\(target)">\(book.title)</a>

      """
    return File(path: Self.path(ofAddress: oldAddress), bytes: markup.bytes, books: [book.id])
  }
}

/// The page of one book: its cover, its heading, its texts and a table of facts.
private struct BookPage {
  private static let longestSummary: Int = 200

  let page: PageFrame
  let book: Book
  let row: Gallery.Row

  var markup: Markup {
    """
    \(page.opening(title: book.displayTitle, summary: summary, picture: preview, type: "book"))\
    <article class="book">
    <div class="cover">\(page.cover(of: row, inList: false))</div>
    <div>
    \(heading)
    \(section("Synopsis", folding: book.synopsis))\(section("Review", folding: book.wholeReview))\(notes)\(highlights)
    <dl>\(facts)</dl>
    </div>
    </article>
    \(page.closing)
    """
  }

  /// A generated cover is a WebP, which not every site shows in a preview.
  private var preview: Gallery.Image? {
    guard book.cover != nil else { return page.gallery.banner }
    return page.gallery.covers[book.id]
  }

  /// The text for link previews.
  private var summary: String {
    if let synopsis = book.synopsis?.beforeSpoilers { return synopsis.shortened(to: Self.longestSummary) }
    if let byline = book.byline { return "By \(byline)" }
    return book.displayTitle
  }

  // MARK: Heading

  private var heading: Markup {
    let series = book.series.map { link($0.description, to: $0.name, of: .series) }
    let people = book.contributors.map(credit)
    return """
      <header>
      <p class="kicker">\(series, separator: " · ")</p>
      <h1 dir="auto">\(book.displayTitle)</h1>
      <p class="byline">\(people, separator: ", ")</p>
      <p class="marks">\(marks, separator: " ")</p>
      </header>
      """
  }

  private func credit(for person: Contributor) -> Markup {
    let name = searchLink(person.name, for: person.name)
    guard let role = person.role else { return name }
    return "\(name) (\(role))"
  }

  /// The stars, badges and buttons under the byline.
  private var marks: [Markup] {
    var marks: [Markup] = []
    if let rating = book.rating {
      marks.append("<span>\(page.stars(rating)) \(rating.description)</span>")
    }
    if let status = book.status {
      marks.append(#"<span class="badge">\#(status.label)</span>"#)
    }
    if book.favorite {
      marks.append(#"<span class="badge">♥ Favourite</span>"#)
    }
    if let link = book.pdfLink {
      marks.append(#"<a class="button" href="\#(link.address)" rel="noreferrer">Open the PDF</a>"#)
    }
    marks.append(#"<a class="on" href="\#(book.openLibraryAddress)" rel="noreferrer">Open Library</a>"#)
    return marks
  }

  // MARK: Texts

  private var notes: Markup? {
    guard let notes = book.notes else { return nil }
    return section("Notes", content: [Markup(prose: notes)])
  }

  private var highlights: Markup? {
    guard !book.highlights.isEmpty else { return nil }

    let quotations = book.highlights.map { highlight -> Markup in
      let note = highlight.note.map { Markup(prose: "Note: " + $0) }
      return "<blockquote>\(Markup(prose: highlight.text))</blockquote>\(note)"
    }
    return section("Highlights", content: quotations)
  }

  /// A section in which each spoiler is folded away.
  private func section(_ name: String, folding prose: Review?) -> Markup? {
    guard let prose else { return nil }

    let passages = prose.displayedPassages.map { passage -> Markup in
      let text = Markup(prose: passage.text)
      guard passage.isSpoiler else { return text }
      return #"<details class="spoiler"><summary>Spoiler</summary>\#(text)</details>"#
    }
    return section(name, content: passages)
  }

  private func section(_ name: String, content: [Markup]) -> Markup {
    #"<section class="\#(name.lowercased())"><h2>\#(name)</h2>\#(content)</section>"#
  }

  // MARK: Facts

  private var facts: [Markup] {
    let editionsHeading = book.editions.count == 1 ? "Edition" : "Editions"
    var facts = [
      chips("Tags", book.tags, of: .tag),
      chips("Genres", book.knownGenres, of: .genre),
      chips("Lists", book.lists.map(\.name), of: .list),
      fact("First published", [book.yearText].compactMap { $0 }),
      fact("Read", book.readings.map(describe)),
      fact("Length", [book.lengthMinutes.map(LooseLength.text)].compactMap { $0 }),
      fact(editionsHeading, book.editions.map(Self.describe)),
    ]
    facts += book.extras.map { fact($0.name, [$0.value]) }
    return facts.compactMap { $0 }
  }

  private func fact(_ name: String, _ values: [String]) -> Markup? {
    guard !values.isEmpty else { return nil }
    let definitions: [Markup] = values.map { "<dd>\($0)</dd>" }
    return "<dt>\(name)</dt>\(definitions)"
  }

  /// A fact whose values are links to shelves.
  private func chips(_ heading: String, _ names: [String], of grouping: Grouping) -> Markup? {
    guard !names.isEmpty else { return nil }
    let links = names.map { link($0, to: $0, of: grouping) }
    return #"<dt>\#(heading)</dt><dd class="chips">\#(links, separator: " ")</dd>"#
  }

  private func describe(_ reading: Reading) -> String {
    switch (reading.started?.label, reading.finished?.label) {
    case (nil, nil): ""
    case (let start?, nil): "Started \(start)"
    case (nil, let end?) where book.hasFinished(reading): end
    case (nil, let end?): "Abandoned \(end)"
    case (let start?, let end?) where book.hasFinished(reading): "\(start) to \(end)"
    case (let start?, let end?): "Started \(start), abandoned \(end)"
    }
  }

  private static func describe(_ edition: Edition) -> String {
    let parts = [
      edition.publisher,
      edition.year?.description,
      edition.format,
      edition.pages.map { "\($0) pages" },
      edition.language?.uppercased(),
      edition.isbn.map { "ISBN \($0)" },
    ]
    return parts.compactMap { $0 }.joined(separator: " · ")
  }

  // MARK: Links

  /// A link to the shelf of this name, or to a search for the name if it has no shelf.
  private func link(_ text: String, to name: String, of grouping: Grouping) -> Markup {
    guard let shelfPage = page.gallery.shelfPages[grouping]?[name] else { return searchLink(text, for: name) }
    return #"<a href="\#(page.link(to: shelfPage))" dir="auto">\#(text)</a>"#
  }

  private func searchLink(_ text: String, for words: String) -> Markup {
    #"<a href="\#(page.link(searching: words))" dir="auto">\#(text)</a>"#
  }
}
