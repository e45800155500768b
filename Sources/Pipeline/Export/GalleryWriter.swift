import Books
import Collage
import Exporters
import Imaging
import Platform

/// Fills a folder with a gallery: covers, book pages and the search index, then each shelf, then the front page.
final class GalleryWriter {
  /// In a larger gallery the style sheet draws the missing covers, which costs no files.
  private static let mostBooksForGeneratedCovers: Int = 5000
  private static let bannerStem: String = "all.books"

  private typealias Kind = (grouping: Grouping, groups: [BookGroup])

  private let library: Library
  private let filter: Filter
  private let folder: OutputFolder
  private let progress: (Int, Int) -> Void
  private let covers: CoverCache
  private var gallery: Gallery
  private var candidates: [Int: CollageBook] = [:]
  private var rows: [Int: Gallery.Row] = [:]
  private var front: FrontPage = FrontPage()
  private var warnings: [CollageWarning] = []

  init(library: Library, request: ExportRequest, folder: OutputFolder, progress: @escaping (Int, Int) -> Void) {
    (self.library, filter, self.folder, self.progress) = (library, request.filter, folder, progress)
    covers = library.coverCache ?? CoverCache(isShared: true)
    gallery = Gallery(
      title: request.title ?? "My Library", grouping: request.grouping ?? .tag, baseURL: request.baseURL,
      includesNotes: request.includesNotes)
    front.introduction = request.introduction
  }

  func write() throws -> ExportReport {
    let ids = try library.bookIDs(matching: filter)
    let kinds = try [gallery.grouping, .year, .series].withoutRepeats { $0 }.map {
      (grouping: $0, groups: try groups(by: $0, among: ids))
    }
    for (grouping, groups) in kinds {
      for group in groups {
        gallery.shelfPages[grouping, default: [:]][group.name] = Self.path(of: group, by: grouping)
      }
    }
    try refuseToOverwriteForeignFiles(books: ids, kinds: kinds)
    for asset in Gallery.assets { try folder.write(asset.bytes, to: asset.path) }
    let steps = kinds.reduce(ids.count) { $0 + $1.groups.count }
    try writeBooks(ids, kinds: kinds) { progress($0, steps) }
    var done = ids.count
    for (grouping, groups) in kinds where !groups.isEmpty {
      var shelves = try groups.map { group in
        done += 1
        defer { progress(done, steps) }
        return try writeShelf(group, by: grouping)
      }
      if grouping == .year {
        shelves.reverse()
        front.years = shelves.map { Gallery.Shelf(name: $0.name, page: $0.page, count: $0.count) }
      }
      if grouping == gallery.grouping { front.shelves = shelves }
      try gallery.directory(of: shelves, by: grouping, folder.write)
    }
    try writeFront(of: ids)
    // Others may have linked to the page of a book that has since been merged into another.
    for (record, book) in try library.catalog.mergedRecords() where folder.hasWritten(Gallery.path(ofBook: record)) {
      if let row = rows[book] { try folder.write(gallery.pageForwarding(to: row), to: Gallery.path(ofBook: record)) }
    }
    try folder.finish()
    return ExportReport(books: ids.count, files: folder.changes, warnings: warnings)
  }

  /// The part of the check that needs no books, so that a run can make it before it imports any.
  static func refuseToOverwriteForeignSite(in folder: OutputFolder) throws {
    let index = Path.join(folder.path, Gallery.indexPath)
    try ExportRequest(format: .html).refuseToOverwriteForeignFile(at: index)
    guard !Files.hasContent(index) else { return }
    for asset in Gallery.assets where !folder.hasWritten(asset.path) {
      let path = Path.join(folder.path, asset.path)
      if Files.hasContent(path), (try? Files.read(path, limit: asset.bytes.count)) != asset.bytes {
        throw OverwriteRefusal.foreign(path: path)
      }
    }
  }

  /// An export that was cut short has left files and no record, so these are known by their marks.
  private func refuseToOverwriteForeignFiles(books ids: [Int], kinds: [Kind]) throws {
    try Self.refuseToOverwriteForeignSite(in: folder)
    var pages = ids.map(Gallery.path(ofBook:)) + Gallery.paths(ofList: Gallery.indexPath, count: ids.count)
    for (grouping, groups) in kinds where !groups.isEmpty {
      pages += Gallery.paths(ofList: Gallery.path(ofAll: grouping), count: groups.count)
      pages += groups.flatMap { Gallery.paths(ofList: Self.path(of: $0, by: grouping), count: $0.bookIDs.count) }
    }
    if gallery.baseURL != nil { pages.append(Gallery.feedPath) }
    try folder.refuseToOverwriteForeignFiles(named: pages, as: .export(ExportRequest(format: .html)))
    let pictures =
      kinds[0].groups.flatMap {
        [CollageShape.collage(books: 1).path(stem: $0.fileStem), CollageShape.preview.path(stem: $0.fileStem)]
      }
      + [CollageShape.banner.path(stem: Self.bannerStem)]
    try folder.refuseToOverwriteForeignFiles(named: pictures, as: .picture)
  }

  /// A limit applies to the gallery as a whole, so that no shelf links to a book without a page.
  private func groups(by grouping: Grouping, among ids: [Int]) throws -> [BookGroup] {
    var chosen = grouping == gallery.grouping ? filter : Filter()
    (chosen.among, chosen.limit, chosen.readIn) = (filter == Filter() ? nil : ids, nil, filter.readIn)
    if grouping == .year {
      let isByPublication = try library.groupsByPublication(matching: chosen)
      // Years of publication are shown only when they were asked for.
      if isByPublication, grouping != gallery.grouping { return [] }
      if !isByPublication { chosen.sort = chosen.sort ?? .read }
    }
    return try library.groups(by: grouping, matching: chosen)
  }

  private static func path(of group: BookGroup, by grouping: Grouping) -> String {
    "\(grouping.plural)/\(group.fileStem).html"
  }

  private func writeBooks(_ ids: [Int], kinds: [Kind], progress: (Int) -> Void) throws {
    var shelves: [Int: [String]] = [:]
    for (grouping, groups) in kinds {
      for group in groups {
        let path = Self.path(of: group, by: grouping)
        for id in group.bookIDs { shelves[id, default: []].append(path) }
      }
    }
    var index = SearchIndex()
    try library.forEachBatch(of: ids) { batch in
      for books in batch.batches(of: 64) {
        try writePages(of: books, generatingCovers: ids.count <= Self.mostBooksForGeneratedCovers)
        for book in books {
          if let part = index.add(book, cover: gallery.covers[book.id], shelves: shelves[book.id] ?? []) {
            try folder.write(part.bytes, to: part.path)
          }
          if book.status == .reading, front.beingRead.count < FrontPage.mostBeingRead {
            front.beingRead.append(Gallery.Row(book))
          }
        }
        progress(rows.count)
      }
    }
    if let part = index.finish() { try folder.write(part.bytes, to: part.path) }
    gallery.searchParts = index.parts
  }

  private func writePages(of books: ArraySlice<Book>, generatingCovers: Bool) throws {
    let (root, covers, shown) = (folder.path, covers, books.map { CollageBook($0) })
    let pending = shown.filter { generatingCovers || $0.cover != nil }
    for (book, thumbnail) in zip(pending, pending.concurrentMap { Thumbnail(of: $0, in: root, covers: covers) }) {
      guard let thumbnail else { continue }
      if let bytes = thumbnail.bytes {
        try folder.write(bytes, to: thumbnail.picture.path)
      } else {
        try folder.keep(thumbnail.picture.path)
      }
      gallery.covers[book.id] = thumbnail.picture
    }
    for (book, candidate) in zip(books, shown) {
      try folder.write(gallery.page(for: book), to: Gallery.path(ofBook: book.id))
      (candidates[book.id], rows[book.id]) = (candidate, Gallery.Row(book))
    }
  }

  /// Only the gallery's own kind of shelf gets collages, since there may be thousands of series.
  private func writeShelf(_ group: BookGroup, by grouping: Grouping) throws -> Gallery.Shelf {
    var shelf = Gallery.Shelf(
      name: grouping.heading(for: group.name), page: Self.path(of: group, by: grouping), count: group.bookIDs.count)
    let year = grouping == .year ? try writeCards(of: group) : nil
    shelf.preview =
      grouping == .series ? group.bookIDs.lazy.compactMap { self.gallery.covers[$0] }.first : year?.cards.first?.picture
    var collage: (picture: Gallery.Image, tiles: [Gallery.Tile])?
    if grouping == gallery.grouping {
      let painted = try paint(
        [.collage(books: group.bookIDs.count), .preview], of: group.bookIDs, named: group.fileStem)
      let tiles = painted[0].tiles.compactMap { tile in
        rows[tile.book].map {
          Gallery.Tile(row: $0, x: tile.rect.x, y: tile.rect.y, width: tile.rect.width, height: tile.rect.height)
        }
      }
      (collage, shelf.preview) = ((painted[0].picture, tiles), painted[1].picture)
    }
    if let year, Period(group.name)?.isUnderWay == true { front.thisYear = (shelf, year) }
    try gallery.list(for: shelf, series: grouping == .series ? group.name : nil, year: year, collage: collage)
      .pages(of: group.bookIDs.compactMap { rows[$0] }, folder.write)
    return shelf
  }

  /// Nil for a year of publication.
  private func writeCards(of group: BookGroup) throws -> YearSummary? {
    guard let period = Period(group.name), group.bookIDs.contains(where: { candidates[$0]?.finishes.isEmpty == false })
    else { return nil }
    var chosen = Filter()
    (chosen.among, chosen.readIn) = (group.bookIDs, period)
    let statistics = try library.catalog.statistics(matching: chosen, top: 10)
    let books = group.bookIDs.compactMap { candidates[$0] }
    let subject = try YearStage(library).subject(of: books, chosenBy: filter, in: period)
    guard let year = ReadingYear(statistics, books: books, subject: subject, pick: nil, goal: nil, today: .today)
    else { return nil }
    let artworks = YearCard.artworks(
      YearCard.allCases, of: year, size: CollageOptions.portrait, theme: nil, covers: covers)
    let cards = zip(YearCard.allCases, artworks).compactMap { card, artwork in
      (try? artwork.get()).map { (name: "years/\(group.name).\(card.rawValue).jpg", artwork: $0) }
    }
    try folder.refuseToOverwriteForeignFiles(named: cards.map(\.name), as: .picture)
    let pictures = try write(cards).map(\.picture)
    return YearSummary(statistics, cards: Array(zip(pictures, cards.map(\.artwork.altText))))
  }

  private func writeFront(of ids: [Int]) throws {
    let latest = ids.compactMap { id in candidates[id]?.finishes.last.map { ($0.packed, id) } }.sorted(by: >).prefix(
      Gallery.mostFeedEntries
    ).map(\.1)
    let finished = try library.books(latest)
    front.finished = Array(finished.prefix(FrontPage.mostFinished))
    let banner = ids.isEmpty ? nil : try paint([CollageShape.banner], of: ids, named: Self.bannerStem).first?.picture
    try front.list(in: gallery, bookCount: ids.count, picture: banner).pages(
      of: ids.compactMap { rows[$0] }, folder.write)
    if gallery.baseURL != nil,
      let feed = gallery.feed(of: finished, keys: try ExportStage(library).lastingKeys(of: latest))
    {
      try folder.write(feed, to: Gallery.feedPath)
    }
  }

  private func paint(_ shapes: [CollageShape], of ids: [Int], named stem: String) throws
    -> [(picture: Gallery.Image, tiles: [Picture.Tile])]
  {
    let (books, covers) = (ids.compactMap { candidates[$0] }, covers)
    let collages = shapes.concurrentMap { shape in
      Result { try Collage(of: books, caption: Caption(title: stem), options: shape.options, covers: covers).artwork }
    }
    return try write(zip(shapes, collages).map { ($0.path(stem: stem), try $1.get()) })
  }

  private func write(_ pictures: [(name: String, artwork: Artwork)]) throws -> [(
    picture: Gallery.Image, tiles: [Picture.Tile]
  )] {
    let names = pictures.map(\.name)
    let results = Array(zip(pictures.map(\.artwork), try names.map(folder.claim))).concurrentMap { artwork, path in
      Result { try artwork.write(to: path, as: .jpeg) }
    }
    return try zip(names, results).map { name, result in
      let (picture, isChanged) = try result.get()
      folder.count(changed: isChanged)
      for warning in picture.warnings where !warnings.contains(warning) { warnings.append(warning) }
      return (Gallery.Image(path: name, width: picture.size.width, height: picture.size.height), picture.tiles)
    }
  }
}
