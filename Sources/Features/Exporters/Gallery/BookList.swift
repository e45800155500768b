import Books
import Platform

/// A list of books over as many pages as it needs, which site.js makes searchable and sortable as a whole.
package struct BookList {
  let gallery: Gallery
  /// The path of the first page.
  let path: String
  /// Nil for the front page.
  let title: String?
  package let summary: String
  /// The picture for link previews.
  let picture: Gallery.Image?
  /// The series whose numbers the books show.
  var series: String?
  /// What is shown above the books on the first page.
  var lead: Markup = ""

  /// Hands each page to `write`. A later page is left out if it `isCurrent`, given its path and its books.
  package func pages(
    of rows: [Gallery.Row], unless isCurrent: (String, ArraySlice<Gallery.Row>) throws -> Bool = { _, _ in false },
    _ write: (Gallery.File) throws -> Void
  ) rethrows {
    let paths = Gallery.paths(ofList: path, count: rows.count)
    for (index, path) in paths.enumerated() {
      let page = PageFrame(gallery: gallery, path: path)
      let listed = Gallery.items(rows, onPage: index)
      let isFirstPage = index == 0
      if !isFirstPage, try isCurrent(path, listed) { continue }

      let items = listed.map { page.item(for: $0, inSeries: series) }
      let markup: Markup = """
        \(page.opening(title: title(ofPage: index), summary: summary, picture: picture))\
        <header class="hero"><div><h1 dir="auto">\(title ?? gallery.title)</h1><p>\(summary)</p></div>
        \(Self.searchBox)
        </header>
        <div class="lead">\(lead, if: isFirstPage)</div>
        <section id="books" aria-labelledby="books-heading" data-root="\(page.link(to: ""))" \
        data-parts="\(gallery.searchParts)" data-shelf="\(shelfPath)">
        <div class="bar">
        <h2 id="books-heading">\(heading) <span class="count" role="status">\(rows.count.grouped)</span></h2>
        \(Self.controls)
        </div>
        <ul class="books">
        \(items)</ul>
        \(page.pager(among: paths, anchor: "#books"))
        <p class="nothing" hidden>No books match.</p>
        <button type="button" class="more" hidden>Show more</button>
        </section>
        \(page.closing)
        """
      // The lead of the first page may show any of the books.
      let shown = isFirstPage ? rows[...] : listed
      try write(Gallery.File(path: path, bytes: markup.bytes, books: shown.map(\.id)))
    }
  }

  private var isFrontPage: Bool { title == nil }

  /// The heading directly above the books.
  private var heading: String { isFrontPage ? "All books" : "Books" }

  /// The shelf to which site.js limits a search. The front page searches all books.
  private var shelfPath: String? {
    guard !isFrontPage else { return nil }
    return path
  }

  private func title(ofPage index: Int) -> String? {
    guard index > 0 else { return title }
    return "\(title ?? heading), page \(index + 1)"
  }

  /// This and the controls are hidden until site.js is there to make them work.
  private static let searchBox: Markup = """
    <form class="search" role="search" hidden>
    <input type="search" name="q" aria-label="Search books" placeholder="Search by title, author or tag" \
    aria-keyshortcuts="/" autocomplete="off" spellcheck="false"><kbd aria-hidden="true">/</kbd>
    </form>
    """

  private static let statusOptions: [Markup] = Status.allCases.map { status in
    #"<option value="\#(status.rawValue)">\#(status.label)</option>"#
  }

  private static let controls: Markup = """
    <form class="controls" hidden>
    <select name="status" aria-label="Show"><option value="">All</option>\
    \(statusOptions)\
    <option value="favorite">Favourites</option></select>
    <select name="sort" aria-label="Sort by"><option value="">Sort by…</option>\
    <option value="title">Title</option><option value="author">Author</option><option value="rating">Rating</option>\
    <option value="year">Year published</option><option value="read">Date read</option>\
    <option value="added">Date added</option></select>
    <button type="button" name="reverse" aria-pressed="false">Reverse</button>
    </form>
    """
}
