import Books
import Collage
import Exporters
import Imaging
import Platform

/// Fills a folder with a gallery: covers, book pages and the search index, then each shelf, then the front page.
final class GalleryWriter {
  static let job: String = "gallery"
  /// In a larger gallery the style sheet draws the missing covers, which costs no files.
  private static let mostBooksForGeneratedCovers: Int = 5000

  private typealias Kind = (grouping: Grouping, groups: [BookGroup])

  private let view: LibraryView
  private let filter: Filter
  private let folder: OutputFolder
  private let progress: (Int, Int) -> Void
  private let covers: CoverCache
  private let ids: [Int]
  private let keys: [Int: BookKey]
  private let addresses: BookAddresses
  private var gallery: Gallery
  private var pictures: GalleryPictures
  private var rows: [Int: Gallery.Row] = [:]
  private var front: FrontPage = FrontPage()

  init(
    library: Library, view: LibraryView, request: ExportRequest, folder: OutputFolder,
    progress: @escaping (Int, Int) -> Void
  ) throws {
    self.view = view
    self.folder = folder
    self.progress = progress
    filter = request.filter
    covers = library.coverCache ?? CoverCache(isShared: true)
    ids = try view.bookIDs(matching: filter)
    keys = try view.keys(of: ids)
    addresses = try BookAddresses(of: ids, in: library.catalog)
    pictures = GalleryPictures(view: view, folder: folder, covers: covers, keys: keys)
    gallery = Gallery(
      title: request.title ?? "My Library", grouping: request.grouping ?? .tag, baseURL: request.baseURL)
    gallery.addresses = addresses.own
    front.introduction = request.introduction
  }

  func write() throws -> ExportReport {
    try UnlistedFiles(in: folder).adoptSite()
    try refuseToJoinAnotherSite()
    let kinds = try [gallery.grouping, .year, .series].withoutRepeats { $0 }.map {
      (grouping: $0, groups: try groups(by: $0))
    }
    for (grouping, groups) in kinds {
      for group in groups {
        gallery.shelfPages[grouping, default: [:]][group.name] = Self.path(of: group, by: grouping)
      }
    }
    for asset in Gallery.assets {
      try folder.write(asset.bytes, as: OutputFolder.Plan(name: asset.path, mark: .unmarked, books: []))
    }
    let steps = kinds.reduce(ids.count) { $0 + $1.groups.count }
    try writeBooks(kinds: kinds) { progress($0, steps) }
    for (address, book) in Forwarding(folder: folder, addresses: addresses, rows: rows).pagesToForward() {
      try write(gallery.page(at: address, forwardingTo: book))
    }
    var done = ids.count
    for kind in kinds where !kind.groups.isEmpty {
      try writeShelves(of: kind) {
        done += 1
        progress(done, steps)
      }
    }
    try writeFront()
    return ExportReport(books: ids.count, warnings: pictures.warnings)
  }

  /// Thousands of pages have no place in a folder whose front page is someone else's.
  private func refuseToJoinAnotherSite() throws {
    let index = folder.path(of: Gallery.indexPath)
    let hasSite = folder.earlierFiles.contains { $0.entry.maker.job == Self.job }
    if !hasSite, Files.hasContent(index) { throw OverwriteRefusal.foreign(path: index) }
  }

  /// A limit applies to the gallery as a whole, so that no shelf links to a book without a page.
  private func groups(by grouping: Grouping) throws -> [BookGroup] {
    var chosen = grouping == gallery.grouping ? filter : Filter()
    chosen.among = filter == Filter() ? nil : ids
    chosen.limit = nil
    chosen.readIn = filter.readIn
    if grouping == .year {
      let isByPublication = try view.groupsByPublication(matching: chosen)
      // Years of publication are shown only when they were asked for.
      if isByPublication, grouping != gallery.grouping { return [] }
      if !isByPublication { chosen.sort = chosen.sort ?? .read }
    }
    return try view.groups(by: grouping, matching: chosen)
  }

  private static func path(of group: BookGroup, by grouping: Grouping) -> String {
    "\(grouping.plural)/\(group.fileStem).html"
  }

  private func write(_ file: Gallery.File) throws {
    let mark: FileMark = file.path.hasPrefix(SearchIndex.pathStart) ? .hashedName : .export(.html)
    let books = file.books.compactMap { keys[$0] }
    try folder.write(file.bytes, as: OutputFolder.Plan(name: file.path, mark: mark, books: books))
  }

  private func writeBooks(kinds: [Kind], progress: (Int) -> Void) throws {
    var shelves: [Int: [String]] = [:]
    for (grouping, groups) in kinds {
      for group in groups {
        let path = Self.path(of: group, by: grouping)
        for id in group.bookIDs { shelves[id, default: []].append(path) }
      }
    }
    var index = SearchIndex()
    try view.forEachBatch(of: ids) { batch in
      for books in batch.batches(of: 64) {
        try writeCovers(of: books)
        for shown in books {
          let row = Gallery.Row(shown)
          rows[row.id] = row
          try write(gallery.page(for: shown))
          if let part = index.add(shown, shelves: shelves[row.id] ?? [], in: gallery) { try write(part) }
          if shown.book.status == .reading, front.beingRead.count < FrontPage.mostBeingRead {
            front.beingRead.append(row)
          }
        }
        progress(rows.count)
      }
    }
    if let part = index.finish() { try write(part) }
    gallery.searchParts = index.parts
  }

  private func writeCovers(of shown: ArraySlice<ShownBook>) throws {
    let books = shown.map { CollageBook($0) }
    for book in books { pictures.books[book.id] = book }
    let generatesCovers = ids.count <= Self.mostBooksForGeneratedCovers
    let wanted = books.filter { generatesCovers || $0.cover != nil }
    let copies = try CoverCopy(use: .site, folder: folder, covers: covers).write(of: wanted, keys: keys)
    for (id, image) in copies { gallery.covers[id] = image }
  }

  private func writeShelves(of kind: Kind, afterEach: () -> Void) throws {
    var shelves = try kind.groups.map { group in
      defer { afterEach() }
      return try writeShelf(group, by: kind.grouping)
    }
    if kind.grouping == .year {
      shelves.reverse()
      front.years = shelves.map { Gallery.Shelf(name: $0.name, page: $0.page, books: $0.books) }
    }
    if kind.grouping == gallery.grouping { front.shelves = shelves }
    try gallery.directory(of: shelves, by: kind.grouping, write)
  }

  /// Only the gallery's own kind of shelf gets collages, since there may be thousands of series.
  private func writeShelf(_ group: BookGroup, by grouping: Grouping) throws -> Gallery.Shelf {
    let page = Self.path(of: group, by: grouping)
    var shelf = Gallery.Shelf(name: grouping.heading(for: group.name), page: page, books: group.bookIDs)
    let year = grouping == .year ? try pictures.writeCards(of: group, chosenBy: filter) : nil
    shelf.preview = year?.cards.first?.picture
    if grouping == .series { shelf.preview = group.bookIDs.lazy.compactMap { self.gallery.covers[$0] }.first }
    var collage: (picture: Gallery.Image, tiles: [Gallery.Tile])?
    if grouping == gallery.grouping {
      let painted = try pictures.writeCollages(of: group)
      collage = painted.whole.map { ($0.image, $0.tiles.compactMap(tile)) }
      shelf.preview = painted.preview
    }
    if let year, Period(group.name)?.isUnderWay == true { front.thisYear = (shelf, year) }
    let list = gallery.list(for: shelf, series: grouping == .series ? group.name : nil, year: year, collage: collage)
    try list.pages(of: group.bookIDs.compactMap { rows[$0] }, write)
    return shelf
  }

  private func tile(_ tile: Picture.Tile) -> Gallery.Tile? {
    guard let row = rows[tile.book] else { return nil }
    return Gallery.Tile(row: row, x: tile.rect.x, y: tile.rect.y, width: tile.rect.width, height: tile.rect.height)
  }

  private func writeFront() throws {
    let finishes = ids.compactMap { id in pictures.books[id]?.finishes.last.map { (day: $0.packed, book: id) } }
    let latest = finishes.sorted(by: >).prefix(Gallery.mostFeedEntries).map(\.book)
    let finished = try view.books(latest)
    front.finished = Array(finished.prefix(FrontPage.mostFinished))
    let banner = ids.isEmpty ? nil : try pictures.writeBanner(of: ids)
    try front.list(in: gallery, bookCount: ids.count, picture: banner).pages(of: ids.compactMap { rows[$0] }, write)
    guard gallery.baseURL != nil else { return }
    if let feed = gallery.feed(of: finished, keys: try view.lastingKeys(of: latest)) { try write(feed) }
  }
}
