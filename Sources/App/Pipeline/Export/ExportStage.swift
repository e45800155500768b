import Books
import Exporters
import Glibc
import Platform

/// Exports books to a stream, to a file that the reader named, or into a folder.
package final class ExportStage: Stage {
  /// How many bytes are gathered before they are handed on.
  private static let bufferSize: Int = 1 << 16

  // MARK: To a stream or a named file

  /// Hands the export to `sink` piece by piece.
  package func run(_ request: ExportRequest, to sink: ([UInt8]) throws -> Void) throws -> ExportReport {
    try library.reading {
      let view = try library.view(for: request)
      let ids = try view.bookIDs(matching: request.filter)
      return try stream(ids, as: withDefaultTitle(request), in: view, to: sink)
    }
  }

  /// Writes the file that the reader named.
  package func run(_ request: ExportRequest, toFile path: String) throws -> ExportReport {
    try library.refuseToOverwriteFile(at: path, with: request.mark)
    if Self.isPipeOrDevice(path) { return try export(request, toDeviceAt: path) }

    try Files.makeFolder(Path.folder(of: path))
    let view = try library.view(for: request)
    var report = ExportReport()
    try library.writeNamedFile(at: path, for: view.audience) {
      try library.reading {
        let file = try AtomicFile(path: path)
        let ids = try view.bookIDs(matching: request.filter)
        report = try stream(ids, as: withDefaultTitle(request), in: view) { bytes in try file.write(bytes) }
        let isChanged = try file.commit()
        report.files.count(changed: isChanged)

        // No manifest lists a file that is for the reader, so its books are not needed.
        if view.audience.isReader { return [] }
        return try view.keyList(of: ids)
      }
    }
    return report
  }

  private static func isPipeOrDevice(_ path: String) -> Bool {
    guard let status = Files.status(path) else { return false }
    let kind = status.st_mode & S_IFMT
    return kind == S_IFIFO || kind == S_IFCHR
  }

  /// A named pipe or a device cannot be replaced, only written to.
  private func export(_ request: ExportRequest, toDeviceAt path: String) throws -> ExportReport {
    let descriptor = open(path, O_WRONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw FileError("write", path) }
    defer { close(descriptor) }

    let isTerminal = isatty(descriptor) == 1
    var report = try run(request) { bytes in
      let safeBytes = isTerminal ? bytes.withoutControlCodes : bytes
      try safeBytes.withUnsafeBytes { buffer in try Files.write(buffer, to: descriptor, named: path) }
    }
    report.files.count(changed: true)
    return report
  }

  // MARK: Into a folder

  /// Writes into a folder, under names that shelfie chooses. `progress` gets the steps done and their total.
  package func run(
    _ request: ExportRequest, intoFolder path: String, progress: @escaping (Int, Int) -> Void
  ) throws -> ExportReport {
    try run(request, intoFolder: path, scope: nil, progress: progress)
  }

  /// `scope` is given if the export is a part of `shelfie run`.
  func run(
    _ request: ExportRequest, intoFolder path: String, scope: RunScope?, progress: @escaping (Int, Int) -> Void
  ) throws -> ExportReport {
    let view = try library.view(for: request)
    let request = try withDefaultTitle(request)
    let job = try folderJob(for: request, scope: scope)

    var report = ExportReport()
    let changes = try library.fill(path, by: job) { folder in
      if request.format == .html {
        let writer = try GalleryWriter(
          library: library, view: view, request: request, folder: folder, progress: progress)
        report = try writer.write()
        return .keepNone
      }
      if request.format == .obsidian {
        let writer = try NotesWriter(library: library, view: view, filter: request.filter, folder: folder)
        report = try writer.write(progress: progress)
        return KeepRule(keeps: writer.keeps)
      }
      if let grouping = request.grouping {
        report = try writeGroups(request, by: grouping, in: view, into: folder, progress: progress)
        return try keepRule(for: request, by: grouping)
      }
      report = try write(request, into: folder)
      // The exports of one file share a job, so its other files are the exports in other formats.
      return .keepAll
    }
    report.files = changes
    return report
  }

  /// Writes an export of one file under its usual name.
  func write(_ request: ExportRequest, into folder: OutputFolder) throws -> ExportReport {
    let view = try library.view(for: request)
    let ids = try view.bookIDs(matching: request.filter)
    return try write(ids, as: withDefaultTitle(request), named: request.usualName, in: view, into: folder)
  }

  /// Keeps today's export and the newest `count - 1` others.
  package func prune(
    _ path: DatedPath, of request: ExportRequest, isFolder: Bool, keeping count: Int
  ) throws -> DatedPath.Pruning {
    guard isFolder else {
      return try path.prune(
        keeping: count,
        isOurs: { file in try request.mark.isOn(file) && !library.isInput(file) },
        remove: { file in try Files.remove(file) })
    }

    let job = try folderJob(for: request, scope: nil)
    return try path.prune(
      keeping: count,
      isOurs: { folder in try OldFolder(library: library, path: folder, job: job).hasFilesOfJob() },
      remove: { folder in try OldFolder(library: library, path: folder, job: job).removeFilesOfJob() })
  }

  private func folderJob(for request: ExportRequest, scope: RunScope?) throws -> FolderJob {
    let audience = try library.view(for: request).audience
    return FolderJob(
      name: request.job, audience: audience, excludedTags: request.filter.excludedTags, run: scope,
      isSite: request.format == .html)
  }

  private func writeGroups(
    _ request: ExportRequest, by grouping: Grouping, in view: LibraryView, into folder: OutputFolder,
    progress: (Int, Int) -> Void
  ) throws -> ExportReport {
    if !folder.hadManifest {
      let names = try fileNamesOfAllGroups(request, by: grouping)
      try UnlistedFiles(in: folder).adopt(groupFiles: names, of: request)
    }

    let groups = try view.groups(by: grouping, matching: request.filter)
    let groupedBooks = Set(groups.flatMap(\.bookIDs))
    var report = ExportReport(books: groupedBooks.count)
    if request.filter.limit == nil {
      report.ungrouped = try view.count(matching: request.filter) - groupedBooks.count
    }

    for (index, group) in groups.enumerated() {
      let name = request.fileName(of: group)
      let groupReport = try write(group.bookIDs, as: request, group: group.name, named: name, in: view, into: folder)
      report.losses.add(groupReport.losses)
      progress(index + 1, groups.count)
    }
    return report
  }

  /// `--by tag --tag gothic` asks for one file, and leaves those of the other tags that still exist.
  private func keepRule(for request: ExportRequest, by grouping: Grouping) throws -> KeepRule {
    guard request.filter.namesGroups(of: grouping) else { return .keepNone }
    let existing = Set(try fileNamesOfAllGroups(request, by: grouping))
    return KeepRule { name in existing.contains(name) }
  }

  /// The file names of every group in the catalog, whatever the request's filter and audience.
  private func fileNamesOfAllGroups(_ request: ExportRequest, by grouping: Grouping) throws -> [String] {
    try library.groups(by: grouping, matching: Filter()).map(request.fileName)
  }

  private func write(
    _ ids: [Int], as request: ExportRequest, group: String? = nil, named name: String, in view: LibraryView,
    into folder: OutputFolder
  ) throws -> ExportReport {
    var report = ExportReport(books: ids.count)
    let plan = OutputFolder.Plan(name: name, mark: request.mark, books: try view.keyList(of: ids))
    try folder.write(plan) { sink in
      report = try stream(ids, as: request, group: group, in: view, to: sink)
    }
    return report
  }

  // MARK: Encoding

  /// Gives the export of a reading list the list's name as its title, unless the reader gave one.
  private func withDefaultTitle(_ request: ExportRequest) throws -> ExportRequest {
    // With `--by list`, each file has its list's name as a heading already.
    let isHeadedByGroup = request.grouping == .list && request.format != .html
    guard request.title == nil, !isHeadedByGroup, let list = request.filter.list else { return request }

    var request = request
    request.title = try catalog.tally(of: .list, named: list)?.name ?? list
    return request
  }

  private func stream(
    _ ids: [Int], as request: ExportRequest, group: String? = nil, in view: LibraryView,
    to sink: ([UInt8]) throws -> Void
  ) throws -> ExportReport {
    let round = try catalog.countImportsWithChanges()
    var encoder = try request.encoder(group: group, round: round) { try view.stableKeys(of: ids) }
    var bytes: [UInt8] = []
    encoder.start(&bytes)

    // Another thread reads the next books while this one encodes the last. That thread owns the view and its catalog;
    // this one owns `encoder`, `bytes` and `sink`.
    try streamUnchecked(waiting: 1) { send in
      try view.forEachBatch(of: ids, send)
    } to: { (books: [ShownBook]) in
      for book in books {
        encoder.add(book, to: &bytes)
        if bytes.count >= Self.bufferSize {
          try sink(bytes)
          bytes.removeAll(keepingCapacity: true)
        }
      }
    }

    encoder.finish(&bytes)
    try sink(bytes)
    return ExportReport(books: ids.count, losses: encoder.losses)
  }
}

extension ExportRequest {
  fileprivate func fileName(of group: BookGroup) -> String { group.fileStem + "." + format.fileExtension }
}

extension BookGroup {
  /// The name of the group's file without its extension. It ignores case, as the catalog does, so a group that is
  /// spelled anew keeps its file.
  var fileStem: String { FileName.stem(for: name.caseFolded) }
}
