import Books
import Platform

/// A list of books over as many pages as it needs, which site.js makes searchable and sortable as a whole.
package struct BookList {
  let gallery: Gallery
  let path: String
  /// Nil for the front page.
  let title: String?
  let summary: String
  let picture: Gallery.Image?
  /// The series whose numbers the books show.
  var series: String?
  /// What stands above the books on the first page.
  var lead: Markup = ""

  /// Hands each page to `write`.
  package func pages(of rows: [Gallery.Row], _ write: (Gallery.File) throws -> Void) rethrows {
    let paths = Gallery.paths(ofList: path, count: rows.count)
    for (index, path) in paths.enumerated() {
      let page = PageFrame(gallery: gallery, path: path)
      let listed = rows.dropFirst(index * Gallery.rowsAPage).prefix(Gallery.rowsAPage)
      let items = listed.map { page.item(for: $0, inSeries: series) }
      let name = index == 0 ? title : "\(title ?? "All books"), page \(index + 1)"
      let markup: Markup = """
        \(page.opening(title: name, summary: summary, picture: picture))\
        <header class="hero"><div><h1 dir="auto">\(title ?? gallery.title)</h1><p>\(summary)</p></div>
        \(Self.searchBox)
        </header>
        <div class="lead">\(index == 0 ? lead : nil)</div>
        <section id="books" aria-labelledby="books-heading" data-root="\(page.link(to: ""))" \
        data-parts="\(gallery.searchParts)" data-shelf="\(title == nil ? "" : self.path)">
        <div class="bar">
        <h2 id="books-heading">\(title == nil ? "All books" : "Books") <span class="count" role="status">\(rows.count.grouped)</span></h2>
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
      // What leads the first page may show any of the books.
      let shown = index == 0 ? rows[...] : listed
      try write(Gallery.File(path: path, bytes: markup.bytes, books: shown.map(\.id)))
    }
  }

  /// This and the controls are hidden until site.js is there to make them work.
  private static let searchBox: Markup = """
    <form class="search" role="search" hidden>
    <input type="search" name="q" aria-label="Search books" placeholder="Search by title, author or tag" \
    aria-keyshortcuts="/" autocomplete="off" spellcheck="false"><kbd aria-hidden="true">/</kbd>
    </form>
    """

  private static let controls: Markup = """
    <form class="controls" hidden>
    <select name="status" aria-label="Show"><option value="">All</option>\
    \(Status.allCases.map { #"<option value="\#($0.rawValue)">\#($0.label)</option>"# as Markup })\
    <option value="favorite">Favourites</option></select>
    <select name="sort" aria-label="Sort by"><option value="">Sort by…</option>\
    <option value="title">Title</option><option value="author">Author</option><option value="rating">Rating</option>\
    <option value="year">Year published</option><option value="read">Date read</option>\
    <option value="added">Date added</option></select>
    <button type="button" name="reverse" aria-pressed="false">Reverse</button>
    </form>
    """
}
