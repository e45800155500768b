import Books
import Collage
import Exporters
import Imaging
import Platform

/// Makes collages of covers: one picture in a file, or one for each group in a folder.
package final class CollageStage: Stage {
  /// The ids of the books that one picture is of.
  private struct GroupIDs {
    /// Nil for all the books that match.
    let name: String?
    let ids: [Int]
  }

  /// The books that one picture is of.
  private struct Group: Sendable {
    /// Nil for all the books that match.
    let name: String?
    let books: [CollageBook]
  }

  /// A group whose collage is ready to be painted.
  private struct LaidOutGroup {
    let group: Group
    let collage: Collage
  }

  /// Writes the request's collages: into the folder at `path` if it has a grouping, else to the file at `path`.
  ///
  /// `progress` gets the pictures done and their total, on the calling thread, first before any is laid out.
  package func run(
    _ request: CollageRequest, at path: String, progress: (Int, Int) -> Void = { _, _ in }
  ) throws -> CollageReport {
    try run(request, at: path, scope: nil, progress: progress)
  }

  /// `scope` is given if the collages are a part of `shelfie run`.
  func run(
    _ request: CollageRequest, at path: String, scope: RunScope?, progress: (Int, Int) -> Void
  ) throws -> CollageReport {
    let view = try library.view(forPicturesOf: request.filter)
    guard let grouping = request.grouping else { return try writeFile(request, in: view, at: path) }

    let names = CollageNames(grouping: grouping)
    // A run's collages are one job however they are grouped, so that those of another `--by` do not stay behind.
    let jobName = scope == nil ? names.job : CollageNames(grouping: .tag).job
    let job = FolderJob(name: jobName, audience: view.audience, excludedTags: request.filter.excludedTags, run: scope)
    var report = CollageReport()
    let changes = try library.fill(path, by: job) { folder in
      let groups = try largeGroups(request, in: view, reportingSmallOnesIn: &report)
      progress(0, groups.count)

      var pictures: [FolderPicture] = []
      for item in try layOut(groups, request, in: view) {
        let name = names.name(group: item.group.name, page: item.collage.page.number, format: request.format)
        let books = try view.keyList(of: item.group.books.map(\.id))
        let plan = OutputFolder.Plan(name: name, mark: .picture, books: books)
        pictures.append(FolderPicture(collage: item.collage, plan: plan, format: request.format, grouping: grouping))
      }
      report.entries = try FolderPicture.write(pictures, into: folder, progress: progress)

      // Outside a run, a filter that matches nothing is more likely a mistake than a wish for an empty folder.
      let matchesNothing = groups.isEmpty && report.smallGroups.isEmpty
      if matchesNothing, scope == nil { return .keepAll }

      let hasNamedGroups = groups.contains { $0.name != nil }
      return keepRule(for: request, names: names, hasNamedGroups: hasNamedGroups)
    }
    report.files = changes
    return report
  }

  /// The ids of the books that the collages would show if every book had a cover. Nothing is painted or written.
  package func booksShown(inCollages request: CollageRequest = CollageRequest()) throws -> [Int] {
    let options = request.effectiveOptions
    let groups = try library.reading {
      let view = try library.view(forPicturesOf: request.filter)
      return try self.groups(of: groupIDs(request, in: view), for: request, in: view)
    }

    var ids: [Int] = []
    for group in groups {
      guard let page = try? CollagePage(of: group.books, options: options, expectsCovers: true) else { continue }
      ids += page.books.map(\.id)
    }
    return ids.withoutRepeats(by: \.self)
  }

  private func writeFile(_ request: CollageRequest, in view: LibraryView, at path: String) throws -> CollageReport {
    try library.refuseToOverwriteFile(at: path, with: .picture)
    var report = CollageReport()
    let laidOut = try library.reading {
      let groups = try largeGroups(request, in: view, reportingSmallOnesIn: &report)
      return try layOut(groups, request, in: view)
    }
    guard let item = laidOut.first else { return report }

    try Files.makeFolder(Path.folder(of: path))
    try library.writeNamedFile(at: path, for: view.audience) {
      let (picture, isChanged) = try item.collage.artwork.write(to: path, as: request.format)
      report.entries = [CollageReport.Entry(path: path, collage: item.collage, picture: picture, isChanged: isChanged)]
      return try view.keyList(of: item.group.books.map(\.id))
    }
    Temporary.removeLeftovers(in: Path.folder(of: path))
    return report
  }

  /// A request is for one page in one format, and perhaps for certain groups. Other pictures stay while their group
  /// does.
  private func keepRule(for request: CollageRequest, names: CollageNames, hasNamedGroups: Bool) -> KeepRule {
    let isForAllGroups = !request.filter.namesGroups(of: names.grouping)
    let requestedEnding = CollageNames.ending(page: request.options.pageNumber, format: request.format)
    // The groups are read only if a picture depends on them.
    var existingStems: Set<String>?

    return KeepRule { [library] name in
      let (stem, ending) = names.parts(of: name)
      // This request would have made the picture, if it were still wanted.
      if isForAllGroups, ending == requestedEnding { return false }
      if CollageNames.isUngrouped(name) { return !hasNamedGroups }
      if !names.isOfGrouping(name) { return false }
      // Which years exist depends on the filter, since they are years of publication where none of reading match.
      if names.grouping == .year { return true }

      if existingStems == nil {
        let groups = try library.groups(by: names.grouping, matching: Filter())
        existingStems = Set(groups.map { group in names.stem(group: group.name) })
      }
      return existingStems?.contains(stem) == true
    }
  }

  // MARK: Laying out

  /// Lays out all the collages before any is written, so that a request that cannot be met changes nothing.
  ///
  /// A later page is made for the groups that have one. It is an error only if none has.
  private func layOut(_ groups: [Group], _ request: CollageRequest, in view: LibraryView) throws -> [LaidOutGroup] {
    let options = request.effectiveOptions
    let countsWithoutLimit = try countsWithoutLimit(request, in: view)
    let covers = library.coverCache ?? CoverCache(isShared: groups.count > 1)

    let results = groups.concurrentMap { group in
      var caption = request.caption(group: group.name, of: group.books)
      if let count = countsWithoutLimit[group.name], count > group.books.count {
        caption.matches = count
      }
      return Result { try Collage(of: group.books, caption: caption, options: options, covers: covers) }
    }

    var laidOut: [LaidOutGroup] = []
    var missingPage: Int?
    var highestPageCount = 0
    for (group, result) in zip(groups, results) {
      do {
        laidOut.append(LaidOutGroup(group: group, collage: try result.get()))
      } catch CollageError.noSuchPage(let page, let pageCount) {
        missingPage = page
        highestPageCount = max(highestPageCount, pageCount)
      }
    }
    if laidOut.isEmpty, let missingPage { throw CollageError.noSuchPage(missingPage, pageCount: highestPageCount) }
    return laidOut
  }

  /// How many books each group would have without `--limit`, by the group's name. Empty if there is no limit.
  private func countsWithoutLimit(_ request: CollageRequest, in view: LibraryView) throws -> [String?: Int] {
    guard request.filter.limit != nil else { return [:] }
    var unlimited = request
    unlimited.filter.limit = nil

    var counts: [String?: Int] = [:]
    for group in try groupIDs(unlimited, in: view) where counts[group.name] == nil {
      counts[group.name] = group.ids.count
    }
    return counts
  }

  // MARK: Choosing the books

  /// The groups that have enough books for a picture.
  private func largeGroups(
    _ request: CollageRequest, in view: LibraryView, reportingSmallOnesIn report: inout CollageReport
  ) throws -> [Group] {
    let groupIDs = try groupIDs(request, in: view).filter { !$0.ids.isEmpty }
    let small = groupIDs.filter { $0.ids.count < request.fewestBooks }
    report.smallGroups = small.map { $0.name ?? "all books" }

    let large = groupIDs.filter { $0.ids.count >= request.fewestBooks }
    return try groups(of: large, for: request, in: view)
  }

  /// Reads the groups' books, and leaves out a group that has none.
  private func groups(of groupIDs: [GroupIDs], for request: CollageRequest, in view: LibraryView) throws -> [Group] {
    // A book may be in many groups, and is read once.
    let allIDs = Set(groupIDs.flatMap(\.ids)).sorted()
    var booksByID: [Int: CollageBook] = [:]
    try view.forEachBatch(of: allIDs) { batch in
      for shown in batch {
        booksByID[shown.book.id] = CollageBook(shown, quotes: request.options.showsQuote)
      }
    }

    var groups: [Group] = []
    for group in groupIDs {
      var books = group.ids.compactMap { booksByID[$0] }
      guard !books.isEmpty else { continue }
      if request.isBySeries {
        let series = request.grouping == .series ? group.name : books.soleSeries(matching: request.filter.series)
        books = books.map { $0.numbered(inSeries: series) }
      }
      groups.append(Group(name: group.name, books: books))
    }
    return groups
  }

  /// With no grouping, or when no book that matches is in any group, they all form one group without a name.
  private func groupIDs(_ request: CollageRequest, in view: LibraryView) throws -> [GroupIDs] {
    let filter = request.effectiveFilter
    if let grouping = request.grouping {
      let groups = try view.groups(by: grouping, matching: filter)
      if !groups.isEmpty { return groups.map { GroupIDs(name: $0.name, ids: $0.bookIDs) } }
    }
    return [GroupIDs(name: nil, ids: try view.bookIDs(matching: filter))]
  }
}
