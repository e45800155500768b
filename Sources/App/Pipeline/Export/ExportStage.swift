import Books
import Exporters
import Glibc
import Platform

package final class ExportStage: Stage {
  /// Hands the export to `sink` piece by piece.
  package func run(_ request: ExportRequest, to sink: ([UInt8]) throws -> Void) throws -> ExportReport {
    try library.reading {
      let view = try library.view(for: request)
      return try stream(view.bookIDs(matching: request.filter), as: headed(request), in: view, to: sink)
    }
  }

  /// Writes the file that the reader named.
  package func run(_ request: ExportRequest, toFile path: String) throws -> ExportReport {
    try library.refuseToOverwriteFile(at: path, with: request.mark)
    if let kind = Files.status(path).map({ $0.st_mode & S_IFMT }), kind == S_IFIFO || kind == S_IFCHR {
      return try export(request, toDeviceAt: path)
    }
    try Files.makeFolder(Path.folder(of: path))
    let view = try library.view(for: request)
    var report = ExportReport()
    try library.writeNamedFile(at: path, for: view.audience) {
      try library.reading {
        let file = try AtomicFile(path: path)
        let ids = try view.bookIDs(matching: request.filter)
        report = try stream(ids, as: headed(request), in: view) { try file.write($0) }
        report.files.count(changed: try file.commit())
        return view.audience.isReader ? [] : try view.keyList(of: ids)
      }
    }
    return report
  }

  /// Writes into a folder, under names that shelfie chooses. `progress` gets the steps done and their total.
  package func run(_ request: ExportRequest, intoFolder path: String, progress: @escaping (Int, Int) -> Void) throws
    -> ExportReport
  {
    try run(request, intoFolder: path, scope: nil, progress: progress)
  }

  func run(_ request: ExportRequest, intoFolder path: String, scope: RunScope?, progress: @escaping (Int, Int) -> Void)
    throws -> ExportReport
  {
    let view = try library.view(for: request)
    let request = try headed(request)
    var report = ExportReport()
    let changes = try library.fill(path, by: job(for: request, scope: scope)) { folder in
      if request.format == .html {
        report = try GalleryWriter(library: library, view: view, request: request, folder: folder, progress: progress)
          .write()
        return { _ in false }
      }
      if request.format == .obsidian {
        let writer = try NotesWriter(library: library, view: view, filter: request.filter, folder: folder)
        report = try writer.write(progress: progress)
        return writer.keeps
      }
      guard let grouping = request.grouping else {
        report = try write(request, into: folder)
        // The other formats' files are other exports.
        return { _ in true }
      }
      report = try writeGroups(request, by: grouping, in: view, into: folder, progress: progress)
      return try groupsToKeep(request, by: grouping)
    }
    report.files = changes
    return report
  }

  /// Keeps today's export and the newest `count - 1` others.
  package func prune(_ path: DatedPath, of request: ExportRequest, isFolder: Bool, keeping count: Int) throws
    -> DatedPath.Pruning
  {
    guard isFolder else {
      return try path.prune(keeping: count) {
        try request.mark.isOn($0) && !library.isInput($0)
      } remove: {
        try Files.remove($0)
      }
    }
    let job = try job(for: request, scope: nil)
    return try path.prune(keeping: count) {
      try !OldFolder(library: library, path: $0, job: job).files().isEmpty
    } remove: {
      try OldFolder(library: library, path: $0, job: job).empty()
    }
  }

  func job(for request: ExportRequest, scope: RunScope?) throws -> FolderJob {
    FolderJob(
      name: request.job, audience: try library.view(for: request).audience, excludedTags: request.filter.excludedTags,
      run: scope, isSite: request.format == .html)
  }

  /// Writes an export of one file under its usual name.
  func write(_ request: ExportRequest, into folder: OutputFolder) throws -> ExportReport {
    let view = try library.view(for: request)
    let ids = try view.bookIDs(matching: request.filter)
    return try write(ids, as: headed(request), named: request.usualName, in: view, into: folder)
  }

  /// A list is headed by its name, unless the reader gave a title.
  private func headed(_ request: ExportRequest) throws -> ExportRequest {
    let isHeadedByGroup = request.grouping == .list && request.format != .html
    guard request.title == nil, !isHeadedByGroup, let list = request.filter.list else { return request }
    var request = request
    request.title = try catalog.tally(of: .list, named: list)?.name ?? list
    return request
  }

  private func write(
    _ ids: [Int], as request: ExportRequest, group: String? = nil, named name: String, in view: LibraryView,
    into folder: OutputFolder
  ) throws -> ExportReport {
    var report = ExportReport(books: ids.count)
    let plan = OutputFolder.Plan(name: name, mark: request.mark, books: try view.keyList(of: ids))
    try folder.write(plan) { report = try stream(ids, as: request, group: group, in: view, to: $0) }
    return report
  }

  private func stream(
    _ ids: [Int], as request: ExportRequest, group: String? = nil, in view: LibraryView,
    to sink: ([UInt8]) throws -> Void
  ) throws -> ExportReport {
    var encoder = try request.encoder(group: group) { try view.lastingKeys(of: ids) }
    var bytes: [UInt8] = []
    encoder.start(&bytes)
    // One core reads the next books while this one writes the last.
    try convey(waiting: 1) { send in
      try view.forEachBatch(of: ids, send)
    } to: { (books: [ShownBook]) in
      for book in books {
        encoder.add(book, to: &bytes)
        guard bytes.count >= 1 << 16 else { continue }
        try sink(bytes)
        bytes.removeAll(keepingCapacity: true)
      }
    }
    encoder.finish(&bytes)
    try sink(bytes)
    return ExportReport(books: ids.count, losses: encoder.losses)
  }

  /// A named pipe or a device cannot be replaced, only written to.
  private func export(_ request: ExportRequest, toDeviceAt path: String) throws -> ExportReport {
    let descriptor = open(path, O_WRONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw FileError("write", path) }
    defer { close(descriptor) }
    let isTerminal = isatty(descriptor) == 1
    var report = try run(request) { bytes in
      try (isTerminal ? bytes.withoutControlCodes : bytes).withUnsafeBytes {
        try Files.write($0, to: descriptor, named: path)
      }
    }
    report.files.count(changed: true)
    return report
  }

  private func writeGroups(
    _ request: ExportRequest, by grouping: Grouping, in view: LibraryView, into folder: OutputFolder,
    progress: (Int, Int) -> Void
  ) throws -> ExportReport {
    if !folder.hadManifest {
      let names = try library.groups(by: grouping, matching: Filter()).map(request.fileName)
      try UnlistedFiles(in: folder).adopt(groupFiles: names, of: request)
    }
    let groups = try view.groups(by: grouping, matching: request.filter)
    var report = ExportReport(books: Set(groups.flatMap(\.bookIDs)).count)
    if request.filter.limit == nil { report.ungrouped = try view.count(matching: request.filter) - report.books }
    for (index, group) in groups.enumerated() {
      let name = request.fileName(of: group)
      let part = try write(group.bookIDs, as: request, group: group.name, named: name, in: view, into: folder)
      report.losses.add(part.losses)
      progress(index + 1, groups.count)
    }
    return report
  }

  /// `--by tag --tag gothic` asks for one file, and leaves those of the other tags that still exist.
  private func groupsToKeep(_ request: ExportRequest, by grouping: Grouping) throws -> KeepRule {
    guard request.filter.namesGroups(of: grouping) else { return { _ in false } }
    return Set(try library.groups(by: grouping, matching: Filter()).map(request.fileName)).contains
  }
}

extension ExportRequest {
  fileprivate func fileName(of group: BookGroup) -> String { group.fileStem + "." + format.fileExtension }
}

extension BookGroup {
  /// The catalog ignores case in names, so a new spelling keeps its file.
  var fileStem: String { FileName.stem(for: name.caseFolded) }
}
