import Books
import Collage
import Exporters
import Imaging
import Platform

/// Fills a folder with a gallery: covers and book pages, then a collage and a page a shelf, then the front page.
final class GalleryWriter {
  /// In a larger gallery the style sheet draws the missing covers, which costs no files.
  private static let mostBooksForGeneratedCovers: Int = 5000
  private static let bannerStem: String = "all.books"

  private let library: Library
  private let filter: Filter
  private let folder: OutputFolder
  private let progress: (Int, Int) -> Void
  private let covers: CoverCache = CoverCache(isShared: true)
  private var gallery: Gallery
  private var candidates: [Int: CollageBook] = [:]
  private var warnings: [CollageWarning] = []

  init(library: Library, request: ExportRequest, folder: OutputFolder, progress: @escaping (Int, Int) -> Void) {
    (self.library, filter, self.folder, self.progress) = (library, request.filter, folder, progress)
    gallery = Gallery(
      title: request.title ?? "My Library", grouping: request.grouping ?? .tag, baseURL: request.baseURL,
      includesNotes: request.includesNotes)
  }

  func write() throws -> ExportReport {
    let ids = try library.bookIDs(matching: filter)
    let groups = try groups(among: Set(ids))
    try refuseToOverwriteForeignFiles(books: ids, groups: groups)
    for group in groups { gallery.shelfPages[group.name] = pagePath(of: group) }
    for asset in Gallery.assets { try folder.write(asset.bytes, to: asset.path) }
    let steps = ids.count + groups.count
    try library.forEachBatch(of: ids) { batch in
      for books in batch.batches(of: 64) {
        try writePages(of: books, generatingCovers: ids.count <= Self.mostBooksForGeneratedCovers)
        progress(candidates.count, steps)
      }
    }
    let shelves = try groups.enumerated().map { index, group in
      defer { progress(ids.count + index + 1, steps) }
      return try writeShelf(group)
    }
    let banner = ids.isEmpty ? nil : try paint([CollageShape.banner], of: ids, named: Self.bannerStem).first?.picture
    let front = gallery.indexPage(shelves: shelves, bookCount: ids.count, picture: banner)
    try ExportStage(library).stream(ids, through: front, to: Gallery.indexPath, in: folder)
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
  private func refuseToOverwriteForeignFiles(books ids: [Int], groups: [BookGroup]) throws {
    try Self.refuseToOverwriteForeignSite(in: folder)
    let pages = ids.map(Gallery.path(ofBook:)) + groups.map(pagePath)
    try folder.refuseToOverwriteForeignFiles(named: pages, as: .export(ExportRequest(format: .html)))
    let pictures =
      groups.flatMap {
        [CollageShape.collage(books: 1).path(stem: $0.fileStem), CollageShape.preview.path(stem: $0.fileStem)]
      }
      + [CollageShape.banner.path(stem: Self.bannerStem)]
    try folder.refuseToOverwriteForeignFiles(named: pictures, as: .picture)
  }

  /// A limit applies to the gallery as a whole, so that no shelf links to a book without a page.
  private func groups(among ids: Set<Int>) throws -> [BookGroup] {
    var unlimited = filter
    unlimited.limit = nil
    return try library.groups(by: gallery.grouping, matching: unlimited)
      .map { BookGroup(name: $0.name, bookIDs: $0.bookIDs.filter(ids.contains)) }.filter { !$0.bookIDs.isEmpty }
  }

  private func pagePath(of group: BookGroup) -> String { "\(gallery.grouping.plural)/\(group.fileStem).html" }

  private func writePages(of books: ArraySlice<Book>, generatingCovers: Bool) throws {
    let root = folder.path
    let pending = books.filter { generatingCovers || $0.cover != nil }
    for (book, thumbnail) in zip(pending, pending.concurrentMap { Thumbnail(of: $0, in: root) }) {
      guard let thumbnail else { continue }
      try folder.write(thumbnail.bytes, to: thumbnail.picture.path)
      gallery.covers[book.id] = thumbnail.picture
    }
    for book in books {
      try folder.write(gallery.page(for: book), to: Gallery.path(ofBook: book.id))
      candidates[book.id] = CollageBook(book)
    }
  }

  private func writeShelf(_ group: BookGroup) throws -> Gallery.ShelfCard {
    let shapes = [CollageShape.collage(books: group.bookIDs.count), CollageShape.preview]
    let painted = try paint(shapes, of: group.bookIDs, named: group.fileStem)
    let (collage, preview) = (painted[0], painted[1])
    let shelf = Gallery.ShelfCard(
      name: gallery.grouping.heading(for: group.name), page: pagePath(of: group), count: group.bookIDs.count,
      preview: preview.picture)
    let tiles = zip(try library.books(collage.tiles.map(\.book)), collage.tiles.map(\.rect)).map { book, rect in
      Gallery.Tile(book: book, x: rect.x, y: rect.y, width: rect.width, height: rect.height)
    }
    let page = gallery.page(for: shelf, collage: collage.picture, tiles: tiles)
    try ExportStage(library).stream(group.bookIDs, through: page, to: shelf.page, in: folder)
    return shelf
  }

  private func paint(_ shapes: [CollageShape], of ids: [Int], named stem: String) throws
    -> [(picture: Gallery.Image, tiles: [Picture.Tile])]
  {
    let (books, covers) = (ids.compactMap { candidates[$0] }, covers)
    let names = shapes.map { $0.path(stem: stem) }
    let results = Array(zip(shapes, try names.map(folder.claim))).concurrentMap { shape, path in
      Result {
        try Collage(of: books, caption: Caption(title: stem), options: shape.options, covers: covers)
          .artwork.write(to: path, as: .jpeg)
      }
    }
    return try zip(names, results).map { name, result in
      let (picture, isChanged) = try result.get()
      folder.count(changed: isChanged)
      for warning in picture.warnings where !warnings.contains(warning) { warnings.append(warning) }
      return (Gallery.Image(path: name, width: picture.size.width, height: picture.size.height), picture.tiles)
    }
  }
}
