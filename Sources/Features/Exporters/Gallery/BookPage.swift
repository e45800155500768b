import Books

extension Gallery {
  package func page(for shown: ShownBook) -> File {
    let frame = PageFrame(gallery: self, path: path(ofBook: shown.book.id))
    let page = BookPage(page: frame, book: shown.book, row: Row(shown))
    return File(path: frame.path, bytes: page.markup.bytes, books: [shown.book.id])
  }

  /// A page at an address that the book had before, which leads on to its own.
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

private struct BookPage {
  let page: PageFrame
  let book: Book
  let row: Gallery.Row

  var markup: Markup {
    """
    \(page.opening(title: book.displayTitle, summary: summary, picture: page.gallery.covers[book.id], type: "book"))\
    <article class="book">
    <div class="cover">\(page.cover(of: row, inList: false))</div>
    <div>
    \(heading)
    \(section("Synopsis", folding: book.description.map(Review.init)))\(section("Review", folding: book.wholeReview))\
    \(section("Notes", book.notes))
    <dl>\(facts)</dl>
    </div>
    </article>
    \(page.closing)
    """
  }

  private var summary: String {
    // A reader's own summary may mark spoilers as a review does.
    book.description.flatMap { Review(marked: $0).beforeSpoilers?.shortened(to: 200) } ?? book.byline.map { "By \($0)" }
      ?? book.displayTitle
  }

  private var heading: Markup {
    let series = book.series.map { link($0.description, to: $0.name, of: .series) }
    let people = book.contributors.map { person -> Markup in
      "\(searchLink(person.name, for: person.name))\(person.role.map { " (\($0))" })"
    }
    return """
      <header>
      <p class="kicker">\(series, separator: " · ")</p>
      <h1 dir="auto">\(book.displayTitle)</h1>
      <p class="byline">\(people, separator: ", ")</p>
      <p class="marks">\(marks, separator: " ")</p>
      </header>
      """
  }

  private var marks: [Markup] {
    var marks: [Markup] = []
    if let rating = book.rating { marks.append("<span>\(page.stars(rating)) \(rating.description)</span>") }
    if let status = book.status { marks.append(#"<span class="badge">\#(status.label)</span>"#) }
    if book.favorite { marks.append(#"<span class="badge">♥ Favourite</span>"#) }
    if let link = book.pdfLink {
      marks.append(#"<a class="button" href="\#(link.address)" rel="noreferrer">Open the PDF</a>"#)
    }
    marks.append(#"<a class="on" href="\#(book.openLibraryAddress)" rel="noreferrer">Open Library</a>"#)
    return marks
  }

  private func section(_ name: String, _ text: String?) -> Markup? {
    text.map { #"<section class="\#(name.lowercased())"><h2>\#(name)</h2>\#(Markup(prose: $0))</section>"# }
  }

  private func section(_ name: String, folding prose: Review?) -> Markup? {
    let passages = prose?.folds.map { passage -> Markup in
      let text = Markup(prose: passage.text)
      return passage.isSpoiler ? #"<details class="spoiler"><summary>Spoiler</summary>\#(text)</details>"# : text
    }
    return passages.map { #"<section class="\#(name.lowercased())"><h2>\#(name)</h2>\#($0)</section>"# }
  }

  private var facts: [Markup] {
    let extras = book.extras.map { fact($0.name, [$0.value]) }
    return
      ([
        chips("Tags", book.tags, of: .tag), chips("Genres", book.knownGenres, of: .genre),
        chips("Lists", book.lists.map(\.name), of: .list),
        fact("First published", book.yearText.map { [$0] } ?? []),
        fact("Read", book.readings.map(describe)),
        fact(book.editions.count == 1 ? "Edition" : "Editions", book.editions.map(Self.describe)),
      ] + extras).compactMap { $0 }
  }

  private func fact(_ name: String, _ values: [String]) -> Markup? {
    values.isEmpty ? nil : "<dt>\(name)</dt>\(values.map { "<dd>\($0)</dd>" as Markup })"
  }

  /// A name links to its shelf where it has one, and to a search where it has not.
  private func link(_ text: String, to name: String, of grouping: Grouping) -> Markup {
    page.gallery.shelfPages[grouping]?[name].map { #"<a href="\#(page.link(to: $0))" dir="auto">\#(text)</a>"# }
      ?? searchLink(text, for: name)
  }

  private func chips(_ heading: String, _ names: [String], of grouping: Grouping) -> Markup? {
    let links = names.map { link($0, to: $0, of: grouping) }
    return links.isEmpty ? nil : #"<dt>\#(heading)</dt><dd class="chips">\#(links, separator: " ")</dd>"#
  }

  private func searchLink(_ text: String, for words: String) -> Markup {
    #"<a href="\#(page.link(searching: words))" dir="auto">\#(text)</a>"#
  }

  private func describe(_ reading: Reading) -> String {
    if let end = reading.finished, !book.hasFinished(reading) {
      return reading.started.map { "Started \($0.label), abandoned \(end.label)" } ?? "Abandoned \(end.label)"
    }
    guard let started = reading.started else { return reading.finished?.label ?? "" }
    return reading.finished.map { "\(started.label) to \($0.label)" } ?? "Started \(started.label)"
  }

  private static func describe(_ edition: Edition) -> String {
    let parts = [
      edition.publisher, edition.year?.description, edition.format, edition.pages.map { "\($0) pages" },
      edition.language?.uppercased(), edition.isbn.map { "ISBN \($0)" },
    ]
    return parts.compactMap { $0 }.joined(separator: " · ")
  }
}
