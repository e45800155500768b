import Books
import Collage
import Exporters
import Imaging
import Platform

package final class CollageStage: Stage {
  /// With no name, all the books that match.
  private typealias Group = (name: String?, books: [CollageBook])
  private typealias LaidOut = (group: Group, collage: Collage)

  /// Writes the request's collages: into the folder at `path` if it has a grouping, else to the file at `path`.
  /// `progress` gets the pictures done and their total, on the calling thread, first before any is laid out.
  package func run(
    _ request: CollageRequest, at path: String, progress: (Int, Int) -> Void = { _, _ in }
  ) throws -> CollageReport {
    try run(request, at: path, scope: nil, progress: progress)
  }

  func run(_ request: CollageRequest, at path: String, scope: RunScope?, progress: (Int, Int) -> Void) throws
    -> CollageReport
  {
    let view = try library.view(forPicturesOf: request.filter)
    guard let grouping = request.grouping else { return try writeFile(request, in: view, at: path) }
    let names = CollageNames(grouping: grouping)
    let job = FolderJob(name: names.job, audience: view.audience, excludedTags: request.filter.excludedTags, run: scope)
    var report = CollageReport()
    let changes = try library.fill(path, by: job) { folder in
      let groups = try largeGroups(request, in: view, noting: &report)
      progress(0, groups.count)
      let pictures = try layOut(groups, request, in: view).map { group, collage in
        let name = names.name(group: group.name, page: collage.page.number, format: request.format)
        let plan = OutputFolder.Plan(name: name, mark: .picture, books: try view.keyList(of: group.books.map(\.id)))
        return FolderPicture(collage: collage, plan: plan, format: request.format, grouping: grouping)
      }
      report.entries = try FolderPicture.write(pictures, into: folder, progress: progress)
      // A filter that matches nothing is more likely a slip than a wish for an empty folder.
      if groups.isEmpty, report.smallGroups.isEmpty, scope == nil { return { _ in true } }
      return try picturesToKeep(request, names: names, hasGroups: groups.contains { $0.name != nil })
    }
    report.files = changes
    return report
  }

  /// The ids of the books that the collages would show if every book had a cover. Nothing is painted or written.
  package func booksShown(inCollages request: CollageRequest = CollageRequest()) throws -> [Int] {
    let options = request.effectiveOptions
    let groups = try library.reading { try self.groups(request, in: library.view(forPicturesOf: request.filter)) }
    return groups.flatMap { group in
      (try? CollagePage(of: group.books, options: options, expectsCovers: true))?.books.map(\.id) ?? []
    }.withoutRepeats { $0 }
  }

  private func writeFile(_ request: CollageRequest, in view: LibraryView, at path: String) throws -> CollageReport {
    try library.refuseToOverwriteFile(at: path, with: .picture)
    var report = CollageReport()
    let laidOut = try library.reading { try layOut(largeGroups(request, in: view, noting: &report), request, in: view) }
    guard let (group, collage) = laidOut.first else { return report }
    try Files.makeFolder(Path.folder(of: path))
    try library.writeNamedFile(at: path, for: view.audience) {
      let (picture, isChanged) = try collage.artwork.write(to: path, as: request.format)
      report.entries = [CollageReport.Entry(path: path, collage: collage, picture: picture, isChanged: isChanged)]
      return try view.keyList(of: group.books.map(\.id))
    }
    Temporary.removeLeftovers(in: Path.folder(of: path))
    return report
  }

  /// A request is for one page in one format, and perhaps for certain groups. Other pictures stay while their group does.
  private func picturesToKeep(_ request: CollageRequest, names: CollageNames, hasGroups: Bool) throws -> KeepRule {
    let isForSomeGroups = request.filter.namesGroups(of: names.grouping)
    let ending = CollageNames.ending(page: request.options.pageNumber, format: request.format)
    var existing: Set<String>?
    return { [library] name in
      let parts = names.parts(of: name)
      if !isForSomeGroups, parts.ending == ending { return false }
      if CollageNames.isUngrouped(name) { return !hasGroups }
      // Which years exist depends on the filter, since they are years of publication where none of reading match.
      if names.grouping == .year { return true }
      existing =
        try existing ?? Set(library.groups(by: names.grouping, matching: Filter()).map { names.stem(group: $0.name) })
      return existing?.contains(parts.stem) == true
    }
  }

  /// All are laid out before any is written, so that a request that cannot be met changes nothing.
  private func layOut(_ groups: [Group], _ request: CollageRequest, in view: LibraryView) throws -> [LaidOut] {
    let options = request.effectiveOptions
    var unlimited = request
    unlimited.filter.limit = nil
    let wholes = request.filter.limit == nil ? [] : try groupedIDs(unlimited, in: view)
    let matches = Dictionary(wholes.map { ($0.name, $0.ids.count) }) { first, _ in first }
    let covers = library.coverCache ?? CoverCache(isShared: groups.count > 1)
    let results = groups.concurrentMap { group in
      Result {
        var caption = request.caption(group: group.name, of: group.books)
        caption.matches = matches[group.name].flatMap { $0 > group.books.count ? $0 : nil }
        return try Collage(of: group.books, caption: caption, options: options, covers: covers)
      }
    }
    var collages: [LaidOut] = []
    var missed: (page: Int, pageCount: Int)?
    for (group, result) in zip(groups, results) {
      do {
        collages.append((group, try result.get()))
      } catch CollageError.noSuchPage(let page, let pageCount) {
        // A later page is made for the groups that have one.
        missed = (page, max(pageCount, missed?.pageCount ?? 0))
      }
    }
    if collages.isEmpty, let missed { throw CollageError.noSuchPage(missed.page, pageCount: missed.pageCount) }
    return collages
  }

  /// When no book that matches is in any group, they all form one without a name.
  private func groupedIDs(_ request: CollageRequest, in view: LibraryView) throws -> [(name: String?, ids: [Int])] {
    let filter = request.effectiveFilter
    let groups = try request.grouping.map { try view.groups(by: $0, matching: filter) } ?? []
    return groups.isEmpty ? [(nil, try view.bookIDs(matching: filter))] : groups.map { ($0.name, $0.bookIDs) }
  }

  private func largeGroups(_ request: CollageRequest, in view: LibraryView, noting report: inout CollageReport) throws
    -> [Group]
  {
    let groups = try groups(request, in: view)
    report.smallGroups = groups.filter { $0.books.count < request.fewestBooks }.map { $0.name ?? "all books" }
    return groups.filter { $0.books.count >= request.fewestBooks }
  }

  private func groups(_ request: CollageRequest, in view: LibraryView) throws -> [Group] {
    let groups = try groupedIDs(request, in: view)
    var books: [Int: CollageBook] = [:]
    try view.forEachBatch(of: Set(groups.flatMap(\.ids)).sorted()) { batch in
      for shown in batch { books[shown.book.id] = CollageBook(shown, quotes: request.options.showsQuote) }
    }
    return groups.map { group in
      let members = group.ids.compactMap { books[$0] }
      guard request.isBySeries else { return (group.name, members) }
      let series = request.grouping == .series ? group.name : members.soleSeries(matching: request.filter.series)
      return (group.name, members.map { $0.numbered(inSeries: series) })
    }.filter { !$0.books.isEmpty }
  }
}

/// A collage that is laid out, with its place in a folder.
private struct FolderPicture: Sendable {
  /// The pixels of the pictures in one batch. It bounds memory, however many cores paint at once.
  private static let batchPixels: Int = 32_000_000

  let collage: Collage
  let plan: OutputFolder.Plan
  let format: PictureFormat
  let grouping: Grouping

  static func write(_ pictures: [FolderPicture], into folder: OutputFolder, progress: (Int, Int) -> Void) throws
    -> [CollageReport.Entry]
  {
    let mostPixels = pictures.map(\.collage.artwork.size).map { $0.width * $0.height }.max() ?? 1
    var entries: [CollageReport.Entry] = []
    for batch in pictures.batches(of: max(1, batchPixels / mostPixels)) {
      let results = batch.concurrentMap { picture in Result { try picture.write(into: folder) } }
      entries += try results.compactMap { try $0.get() }
      progress(batch.endIndex, pictures.count)
    }
    return entries
  }

  /// Nil if a file of the reader's is in the way, which holds up no other picture.
  private func write(into folder: OutputFolder) throws -> CollageReport.Entry? {
    try folder.write(collage.artwork, in: format, grouping: grouping.rawValue, as: plan).map { picture, isChanged in
      CollageReport.Entry(path: folder.path(of: plan.name), collage: collage, picture: picture, isChanged: isChanged)
    }
  }
}
