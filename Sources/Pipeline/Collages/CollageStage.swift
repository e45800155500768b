import Books
import Collage
import Platform

package struct CollageReport: Sendable {
  package struct Entry: Sendable {
    package let path: String
    package let collage: Collage
    package let picture: Picture
    /// False when the file already held this picture and was left untouched.
    package let isChanged: Bool
  }

  package var entries: [Entry] = []
  /// The pictures that were not written, since a file of the user's has the name.
  package var blocked: [String] = []
  /// The pictures of groups that are gone, and those of all the books once there are groups.
  package var removed: [String] = []

  /// The groups that got no picture, for having fewer books than were asked for.
  package var smallGroups: [String] = []

  /// Earlier pictures that a run removed, since they may show books that its filter leaves out.
  package var withdrawn: [String] = []

  package static func showsAllBooks(_ path: String) -> Bool { CollageFolder.isUngrouped(path) }

  package var changedCount: Int { entries.count(where: \.isChanged) }

  /// Each once, however many pictures it touched.
  package var warnings: [CollageWarning] { entries.flatMap(\.picture.warnings).withoutRepeats { $0 } }
}

package final class CollageStage: Stage {
  /// Writes the request's collages: into the folder at `path` if it has a grouping, else to the file at `path`.
  /// `progress` gets the pictures done and their total, on the calling thread, first before any is laid out.
  package func run(
    _ request: CollageRequest, at path: String, progress: (Int, Int) -> Void = { _, _ in }
  ) throws -> CollageReport {
    try library.refuseToOverwriteData(at: path)
    let folder = request.grouping.map { CollageFolder(path: path, grouping: $0) }
    var groups = try library.reading { try collageGroups(request) }
    let small = groups.filter { $0.books.count < request.fewestBooks }.map { $0.name ?? "all books" }
    groups.removeAll { $0.books.count < request.fewestBooks }
    progress(0, groups.count)
    var jobs = try layOut(groups, request).map { group, collage in
      CollageJob(
        collage: collage, path: folder?.path(group: group, page: collage.page.number, format: request.format) ?? path,
        format: request.format, grouping: request.grouping?.rawValue)
    }
    // One name that is taken does not hold up the other pictures.
    let blocked = folder == nil ? [] : jobs.map(\.path).filter(OutputKind.picture.isForeign)
    jobs.removeAll { blocked.contains($0.path) }
    let home = folder?.path ?? Path.folder(of: path)
    if !jobs.isEmpty { try Files.makeFolder(home) }
    var report = CollageReport(entries: try CollageJob.run(jobs, progress: progress), blocked: blocked)
    report.smallGroups = small
    Temporary.removeLeftovers(in: home)
    if let folder, Files.isFolder(path) {
      report.removed = try folder.tidy(around: Set(jobs.map(\.path)), catalog: library.path) {
        try library.groups(by: folder.grouping, matching: Filter()).map(\.name)
      }
    }
    return report
  }

  /// The ids of the books that the collages would show if every book had a cover. Nothing is painted or written.
  package func booksShown(inCollages request: CollageRequest = CollageRequest()) throws -> [Int] {
    let options = request.effectiveOptions
    return try library.reading { try collageGroups(request) }.flatMap { group in
      (try? CollagePage(of: group.books, options: options, expectsCovers: true))?.books.map(\.id) ?? []
    }.withoutRepeats { $0 }
  }

  /// All are laid out before any is written, so that a request that cannot be met changes nothing.
  private func layOut(_ groups: [(name: String?, books: [CollageBook])], _ request: CollageRequest) throws -> [(
    group: String?, collage: Collage
  )] {
    let options = request.effectiveOptions
    var unlimited = request
    unlimited.filter.limit = nil
    let wholes = request.filter.limit == nil ? [] : try library.reading { try groupedIDs(unlimited) }
    let matches = Dictionary(wholes.map { ($0.name, $0.ids.count) }) { first, _ in first }
    let covers = library.coverCache ?? CoverCache(isShared: groups.count > 1)
    let results = groups.concurrentMap { group in
      Result {
        var caption = request.caption(group: group.name, of: group.books)
        caption.matches = matches[group.name].flatMap { $0 > group.books.count ? $0 : nil }
        return try Collage(
          of: group.books, caption: caption, options: options,
          covers: covers)
      }
    }
    var collages: [(group: String?, collage: Collage)] = []
    var missed: (page: Int, pageCount: Int)?
    for (group, result) in zip(groups, results) {
      do {
        collages.append((group.name, try result.get()))
      } catch CollageError.noSuchPage(let page, let pageCount) {
        // A later page is made for the groups that have one.
        missed = (page, max(pageCount, missed?.pageCount ?? 0))
      }
    }
    if collages.isEmpty, let missed { throw CollageError.noSuchPage(missed.page, pageCount: missed.pageCount) }
    return collages
  }

  /// When no book that matches is in any group, they all form one without a name.
  private func groupedIDs(_ request: CollageRequest) throws -> [(name: String?, ids: [Int])] {
    let filter = request.effectiveFilter
    let groups: [(name: String?, ids: [Int])] =
      try request.grouping.map { try library.groups(by: $0, matching: filter).map { ($0.name, $0.bookIDs) } } ?? []
    return groups.isEmpty ? [(nil, try library.bookIDs(matching: filter))] : groups
  }

  private func collageGroups(_ request: CollageRequest) throws -> [(name: String?, books: [CollageBook])] {
    let groups = try groupedIDs(request)
    let ids = Set(groups.flatMap(\.ids)).sorted()
    var books: [Int: CollageBook] = [:]
    try library.forEachBatch(of: ids) { batch in
      for book in batch { books[book.id] = CollageBook(book, quotes: request.options.showsQuote) }
    }
    return groups.map { group in
      let members = group.ids.compactMap { books[$0] }
      guard request.isBySeries else { return (group.name, members) }
      let series = request.grouping == .series ? group.name : members.soleSeries(matching: request.filter.series)
      return (group.name, members.map { $0.numbered(inSeries: series) })
    }.filter { !$0.books.isEmpty }
  }
}

private struct CollageJob: Sendable {
  /// The pixels of the pictures in one batch. It bounds memory, however many cores paint at once.
  private static let batchPixels: Int = 32_000_000

  let collage: Collage
  let path: String
  let format: PictureFormat
  let grouping: String?

  static func run(_ jobs: [CollageJob], progress: (Int, Int) -> Void) throws -> [CollageReport.Entry] {
    let batchSize = max(
      1, batchPixels / (jobs.map { $0.collage.artwork.size.width * $0.collage.artwork.size.height }.max() ?? 1))
    var entries: [CollageReport.Entry] = []
    while entries.count < jobs.count {
      entries += try jobs[entries.count...].prefix(batchSize).concurrentMap { Result(catching: $0.run) }.map {
        try $0.get()
      }
      progress(entries.count, jobs.count)
    }
    return entries
  }

  private func run() throws -> CollageReport.Entry {
    let (picture, isChanged) = try collage.artwork.write(to: path, as: format, grouping: grouping)
    return CollageReport.Entry(path: path, collage: collage, picture: picture, isChanged: isChanged)
  }
}
