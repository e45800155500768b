import Books
import Collage
import Exporters
import Imaging
import Platform

/// Fills a folder with a gallery: covers, book pages and the search index, then each shelf, then the front page.
///
/// Each page has a `Recipe`, and is written only if that has changed. So a new review of *Emma* rewrites only her page,
/// and a new rating also her shelves and one page of the list.
final class GalleryWriter {
  static let job: String = "gallery"
  /// In a larger gallery the style sheet draws the missing covers, which costs no files.
  private static let mostBooksForGeneratedCovers: Int = 5000
  /// How many books' covers are copied at a time, between two reports of progress.
  private static let booksPerStep: Int = 64

  private let view: LibraryView
  private let filter: Filter
  private let folder: OutputFolder
  private let progress: (Int, Int) -> Void
  private let covers: CoverCache
  /// The gallery's books, in the order asked for.
  private let ids: [Int]
  private let keys: [Int: BookKey]
  private let addresses: BookAddresses
  private var gallery: Gallery
  private var pictures: GalleryPictures
  /// What lists show of each book whose page is written, by id.
  private var rows: [Int: Gallery.Row] = [:]
  /// What each book is made from where it is listed or pictured, by id.
  private var recipes: [Int: Recipe] = [:]
  private var yearRecipes: YearRecipes = YearRecipes()
  private var frontPage: FrontPage = FrontPage()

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
    pictures = GalleryPictures(view: view, folder: folder, covers: covers, keys: keys, yearChoices: request.yearChoices)

    let title = request.title ?? "My Library"
    gallery = Gallery(title: title, grouping: request.grouping ?? .tag, baseURL: request.baseURL)
    gallery.addresses = addresses.addressOfBook
    gallery.banner = GalleryPictures.banner
    frontPage.introduction = request.introduction
  }

  func write() throws -> ExportReport {
    try UnlistedFiles(in: folder).adoptSite()
    try refuseToJoinAnotherSite()

    let sections = try GallerySection.all(askedFor: gallery.grouping, of: ids, filter: filter, in: view)
    linkShelves(of: sections)
    try writeAssets()

    // Each book and each shelf is one step.
    let stepCount = ids.count + sections.map(\.groups.count).reduce(0, +)
    try writeBooks(in: sections) { booksDone in progress(booksDone, stepCount) }
    try writeRedirects()

    var stepsDone = ids.count
    for section in sections where !section.groups.isEmpty {
      try writeShelves(of: section) {
        stepsDone += 1
        progress(stepsDone, stepCount)
      }
    }

    try writeFrontPage()
    return ExportReport(books: ids.count, warnings: pictures.warnings)
  }

  // MARK: Preparing

  /// Thousands of pages have no place in a folder whose front page is someone else's.
  private func refuseToJoinAnotherSite() throws {
    let index = folder.path(of: Gallery.indexPath)
    let hasOwnSite = !folder.earlierFiles(ofJob: Self.job).isEmpty
    if !hasOwnSite, Files.hasContent(index) { throw OverwriteRefusal.foreign(path: index) }
  }

  /// Gives the gallery the path of every shelf, so that the books' pages can link to them.
  private func linkShelves(of sections: [GallerySection]) {
    for section in sections {
      for group in section.groups {
        gallery.shelfPages[section.grouping, default: [:]][group.name] = section.path(of: group)
      }
    }
  }

  // MARK: Files

  private func writeAssets() throws {
    for asset in Gallery.assets {
      try folder.write(asset.bytes, as: OutputFolder.Plan(name: asset.path, mark: .unmarked, books: []))
    }
  }

  /// What every page is made from.
  private var recipeOfFrame: Recipe {
    var recipe = Recipe()
    recipe.add(gallery.title)
    recipe.add(gallery.baseURL?.address)
    recipe.add(gallery.grouping.rawValue)
    for grouping in Grouping.allCases where gallery.shelfPages[grouping] != nil {
      recipe.add(grouping.rawValue)
    }
    return recipe
  }

  private func write(_ file: Gallery.File) throws { try write(file, recipe: nil) }

  private func write(_ file: Gallery.File, recipe: Recipe?) throws {
    let isPartOfSearchIndex = file.path.hasPrefix(SearchIndex.pathStart)
    let mark: FileMark = isPartOfSearchIndex ? .hashedName : .export(.html)
    let books = file.books.compactMap { keys[$0] }
    try folder.write(
      file.bytes, as: OutputFolder.Plan(name: file.path, mark: mark, books: books, recipe: recipe?.text ?? ""))
  }

  // MARK: Books

  /// Writes the books' covers and pages, and the search index. `progress` gets the number of books done.
  private func writeBooks(in sections: [GallerySection], progress: (Int) -> Void) throws {
    let shelvesOfBook = sections.pathsByBook
    let frame = recipeOfFrame
    var searchIndex = SearchIndex()

    try view.forEachBatch(of: ids) { batch in
      for books in batch.batches(of: Self.booksPerStep) {
        try writeCovers(of: books)
        for shown in books {
          let shelves = shelvesOfBook[shown.book.id] ?? []
          try writePage(of: shown, shelves: shelves, frame: frame)
          if let fullPart = searchIndex.add(shown, shelves: shelves, in: gallery) {
            try write(fullPart)
          }
        }
        progress(rows.count)
      }
    }

    if let lastPart = searchIndex.finish() {
      try write(lastPart)
    }
    gallery.searchParts = searchIndex.parts
  }

  private func writeCovers(of shown: ArraySlice<ShownBook>) throws {
    let books = shown.map { CollageBook($0) }
    for book in books {
      pictures.books[book.id] = book
    }

    let generatesCovers = ids.count <= Self.mostBooksForGeneratedCovers
    let wanted = books.filter { generatesCovers || $0.cover != nil }
    let copies = try CoverCopy(use: .site, folder: folder, covers: covers).write(of: wanted, keys: keys)
    for (id, image) in copies {
      gallery.covers[id] = image
    }
  }

  private func writePage(of shown: ShownBook, shelves: [String], frame: Recipe) throws {
    let row = Gallery.Row(shown)
    rows[row.id] = row

    let path = gallery.path(ofBook: row.id)
    var listed = frame
    listed.add(path)
    listed.add(gallery.covers[row.id])
    listed.add(Recipe(ofListed: shown))
    recipes[row.id] = listed
    yearRecipes.add(shown.book, listedAs: listed)

    var recipe = listed
    recipe.add(view.recipe(of: shown))
    for shelf in shelves {
      recipe.add(shelf)
    }
    if try !folder.keep([path], madeBy: recipe.text) {
      try write(gallery.page(for: shown), recipe: recipe)
    }

    if shown.book.status == .reading, frontPage.beingRead.count < FrontPage.mostBeingRead {
      frontPage.beingRead.append(row)
    }
  }

  private func writeRedirects() throws {
    let forwarding = Forwarding(folder: folder, addresses: addresses, rows: rows)
    for redirect in forwarding.redirects() {
      try write(gallery.page(at: redirect.address, forwardingTo: redirect.book))
    }
  }

  // MARK: Shelves

  /// Writes each shelf's pages, and then the directory that lists the shelves.
  private func writeShelves(of section: GallerySection, afterEach: () -> Void) throws {
    var shelves: [Gallery.Shelf] = []
    for group in section.groups {
      defer { afterEach() }
      shelves.append(try writeShelf(group, of: section))
    }

    if section.grouping == .year {
      // The latest year comes first.
      shelves.reverse()
      frontPage.years = shelves.map { Gallery.Shelf(name: $0.name, page: $0.page, books: $0.books) }
    }
    if section.grouping == gallery.grouping {
      frontPage.shelves = shelves
    }
    try gallery.directory(of: shelves, by: section.grouping, write)
  }

  /// Keeps a shelf's files if its recipe is the same, and otherwise makes them.
  private func writeShelf(_ group: BookGroup, of section: GallerySection) throws -> Gallery.Shelf {
    let grouping = section.grouping
    let page = section.path(of: group)
    var shelf = Gallery.Shelf(name: grouping.heading(for: group.name), page: page, books: group.bookIDs)
    if grouping == .series {
      shelf.preview = firstCover(among: group.bookIDs)
    }

    var recipe = recipe(named: shelf.name, of: shelf.books)
    var images = hasCollages(grouping) ? pictures.collages(of: group) : []
    if grouping == .year, let period = Period(group.name) {
      recipe.add(try recipeOfCards(of: group, in: period))
      images += pictures.earlierCards(ofYear: group.name)
    }

    let files = Gallery.paths(ofList: page, count: group.bookIDs.count) + images.map(\.path)
    if try folder.keep(files, madeBy: recipe.text) {
      shelf.preview = images.first ?? shelf.preview
    } else {
      try make(&shelf, of: group, by: grouping, recipe: recipe)
    }
    return shelf
  }

  /// Only the grouping that was asked for gets collages, since there may be thousands of series.
  private func hasCollages(_ grouping: Grouping) -> Bool { grouping == gallery.grouping }

  /// Writes a shelf's pictures and pages, and gives it its preview. Pages without a recipe are made again next time.
  private func make(_ shelf: inout Gallery.Shelf, of group: BookGroup, by grouping: Grouping, recipe: Recipe) throws {
    let flawsBefore = pictures.flawCount
    var year: YearSummary?
    if grouping == .year {
      year = try pictures.writeCards(of: group, chosenBy: filter, recipe: recipe)
      shelf.preview = year?.cards.first?.picture
    }

    var collage: (picture: Gallery.Image, tiles: [Gallery.Tile])?
    if hasCollages(grouping) {
      let collages = try pictures.writeCollages(of: group, recipe: recipe)
      if let whole = collages.whole {
        collage = (picture: whole.image, tiles: whole.tiles.compactMap(linkedTile))
      }
      shelf.preview = collages.preview
    }

    var canBeKept = pictures.flawCount == flawsBefore
    if let year, Period(group.name)?.isUnderWay == true {
      frontPage.thisYear = (shelf: shelf, year: year)
      // Its cards also depend on the day.
      canBeKept = false
    }

    let list = gallery.list(for: shelf, series: grouping == .series ? group.name : nil, year: year, collage: collage)
    try list.pages(of: rows(of: group.bookIDs), { try write($0, recipe: canBeKept ? recipe : nil) })
  }

  private func recipeOfCards(of group: BookGroup, in period: Period) throws -> Recipe? {
    guard let year = period.year else { return nil }
    let members = group.bookIDs.compactMap { pictures.books[$0] }
    let choices = pictures.yearChoices[period] ?? YearChoices()

    var recipe = yearRecipes.recipe(of: year)
    recipe.add(try view.subject(of: members, chosenBy: filter, in: period))
    recipe.add(choices.pick ?? 0)
    recipe.add(choices.goal ?? 0)
    recipe.add(period.isUnderWay ? 1 : 0)
    return recipe
  }

  private func recipe(named name: String, of books: [Int]) -> Recipe {
    var recipe = Recipe()
    recipe.add(name)
    recipe.add(gallery.searchParts)
    for id in books {
      recipe.add(recipes[id])
    }
    return recipe
  }

  private func firstCover(among ids: [Int]) -> Gallery.Image? {
    for id in ids {
      if let cover = gallery.covers[id] { return cover }
    }
    return nil
  }

  /// The area of a collage that links to a book's page.
  private func linkedTile(_ tile: Picture.Tile) -> Gallery.Tile? {
    guard let row = rows[tile.book] else { return nil }
    return Gallery.Tile(row: row, x: tile.rect.x, y: tile.rect.y, width: tile.rect.width, height: tile.rect.height)
  }

  private func rows(of ids: [Int]) -> [Gallery.Row] { ids.compactMap { rows[$0] } }

  // MARK: The front page

  /// Writes the front page, and the feed if the site has an address.
  private func writeFrontPage() throws {
    let latestIDs = latestFinishedBooks()
    let latest = try view.books(latestIDs)
    frontPage.finished = Array(latest.prefix(FrontPage.mostFinished))

    let banner = ids.isEmpty ? nil : try pictures.writeBanner(of: ids)
    let list = frontPage.list(in: gallery, bookCount: ids.count, picture: banner)
    func recipeOfPage(showing books: [Int]) -> Recipe {
      var recipe = recipe(named: list.summary, of: books)
      recipe.add(banner)
      return recipe
    }
    func isKept(_ path: String, showing rows: ArraySlice<Gallery.Row>) throws -> Bool {
      try folder.keep([path], madeBy: recipeOfPage(showing: rows.map(\.id)).text)
    }
    try list.pages(of: rows(of: ids), unless: isKept) { page in
      try write(page, recipe: recipeOfPage(showing: page.books))
    }

    guard gallery.baseURL != nil else { return }
    let feedKeys = try view.stableKeys(of: latestIDs)
    if let feed = gallery.feed(of: latest, keys: feedKeys) {
      try write(feed)
    }
  }

  /// As many books as the feed has room for, the last finished first. Within a day, the highest id comes first.
  private func latestFinishedBooks() -> [Int] {
    var finishes: [(day: Int32, book: Int)] = []
    for id in ids {
      guard let lastFinish = pictures.books[id]?.finishes.last else { continue }
      finishes.append((day: lastFinish.packed, book: id))
    }
    return finishes.sorted(by: >).prefix(Gallery.mostFeedEntries).map(\.book)
  }
}
