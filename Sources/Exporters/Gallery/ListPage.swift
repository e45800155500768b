import Books
import Platform

/// A page that ends in a searchable, sortable list of the books that it is given.
package struct ListPage: BookEncoder {
  /// Rows after these go inside `<noscript>`, which a browser that runs site.js does not lay out.
  private static let rowsShownAtFirst: Int = 240

  let page: PageFrame
  let introduction: Markup
  private(set) var count: Int = 0

  /// Hidden until site.js is there to make it work.
  static let searchBox: Markup = """
    <form class="search" role="search" hidden>
    <input type="search" name="q" aria-label="Search books" placeholder="Search by title, author or tag" \
    aria-keyshortcuts="/" autocomplete="off" spellcheck="false"><kbd aria-hidden="true">/</kbd>
    </form>
    """

  package func start(_ output: inout [UInt8]) {
    let statuses = Status.allCases.map { #"<option value="\#($0.rawValue)">\#($0.label)</option>"# as Markup }
    let markup: Markup = """
      \(introduction)
      <section id="books" aria-labelledby="books-heading">
      <div class="bar">
      <h2 id="books-heading">Books <span class="count" role="status"></span></h2>
      <form class="controls" hidden>
      <select name="status" aria-label="Show"><option value="">All</option>\(statuses)\
      <option value="favorite">Favourites</option></select>
      <select name="sort" aria-label="Sort by"><option value="">Sort by…</option>\
      <option value="title">Title</option><option value="author">Author</option><option value="rating">Rating</option>\
      <option value="year">Year</option><option value="read">Date read</option>\
      <option value="added">Date added</option></select>
      <button type="button" name="reverse" aria-pressed="false">Reverse</button>
      </form>
      </div>
      <ul class="books">

      """
    output += markup.bytes
  }

  package mutating func add(_ book: Book, to output: inout [UInt8]) {
    if count == Self.rowsShownAtFirst { output.put("</ul>\n<noscript id=\"rest\"><ul class=\"books\">\n") }
    output += row(for: book).bytes
    count += 1
  }

  package func finish(_ output: inout [UInt8]) {
    output.put(count > Self.rowsShownAtFirst ? "</ul></noscript>\n" : "</ul>\n")
    let markup: Markup = """
      <p class="nothing" hidden>No books match.</p>
      <button type="button" class="more" hidden>Show more</button>
      </section>
      \(page.closing)
      """
    output += markup.bytes
  }

  private func row(for book: Book) -> Markup {
    """
    <li\(attributes(of: book))><a href="\(page.link(to: Gallery.path(ofBook: book.id)))">\
    <span class="cover">\(page.cover(of: book, inList: true))</span>\
    <span class="title" dir="auto">\(book.displayTitle)</span> <span class="author" dir="auto">\(book.byline)</span>\
    \(book.rating.map(page.stars))</a></li>

    """
  }

  /// What site.js filters and sorts by.
  private func attributes(of book: Book) -> [Markup] {
    var words = book.tags + book.genres + book.series.map(\.name) + book.lists.map(\.name)
    words += book.contributors.compactMap { $0.role == nil ? nil : $0.name }
    words += book.editions.compactMap { $0.isbn?.description }
    let values: KeyValuePairs<String, String?> = [
      "title": TitleKey.sortKey(book.displayTitle, language: book.editions.first?.language),
      "author": book.authors.first.map(PersonName.sortKey),
      "rating": book.rating?.description,
      "year": book.year?.description,
      "read": book.lastRead?.packed.description,
      "added": book.added?.packed.description,
      "status": book.status?.rawValue,
      "favorite": book.favorite ? "yes" : nil,
      "words": words.isEmpty ? nil : words.joined(separator: " "),
    ]
    return values.compactMap { name, value in value.map { #" data-\#(name)="\#($0)""# } }
  }
}
