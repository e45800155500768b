import Books
import Exporters
import Glibc
import Platform

package final class ExportStage: Stage {
  /// Hands the export to `sink` piece by piece.
  package func run(_ request: ExportRequest, to sink: ([UInt8]) throws -> Void) throws -> ExportReport {
    try library.reading {
      let (ids, keys) =
        try [.bibtex, .cslJSON].contains(request.format)
        ? booksWithKeys(matching: request.filter) : (library.bookIDs(matching: request.filter), LastingKeys())
      return ExportReport(books: ids.count, losses: try stream(ids, through: request.encoder { keys }, to: sink))
    }
  }

  /// Writes the file at `path`, or the folder if the request `writesFolder`, from one snapshot.
  /// `progress` gets the steps done and their total while a folder is written.
  package func run(
    _ request: ExportRequest, at path: String, progress: @escaping (Int, Int) -> Void = { _, _ in }
  ) throws -> ExportReport {
    try library.refuseToOverwriteData(at: path)
    guard request.writesFolder else { return try exportFile(request, at: path) }
    let folder = try OutputFolder(path, job: request.job)
    return try library.reading {
      if request.format == .obsidian {
        return try NotesWriter(library: library, request: request, folder: folder).write(progress: progress)
      }
      guard let grouping = request.grouping, request.format != .html else {
        return try GalleryWriter(library: library, request: request, folder: folder, progress: progress).write()
      }
      return try exportGroups(request, by: grouping, into: folder, progress: progress)
    }
  }

  /// Each page of the catalog is read once, so a small cache does, and leaves room for the keys.
  func booksWithKeys(matching filter: Filter) throws -> (ids: [Int], keys: LastingKeys) {
    try catalog.withCache(kibibytes: 4000) {
      let ids = try library.bookIDs(matching: filter)
      return (ids, try lastingKeys(of: ids))
    }
  }

  func lastingKeys(of ids: [Int]) throws -> LastingKeys {
    var keys = LastingKeys()
    try catalog.forEachOrigin(ofBooks: ids) { keys.add(book: $0, $2, key: $1) }
    return keys
  }

  /// Returns what the format could not hold.
  @discardableResult
  func stream(_ ids: [Int], through encoder: any BookEncoder, to sink: ([UInt8]) throws -> Void) throws -> Losses {
    var encoder = encoder
    var bytes: [UInt8] = []
    encoder.start(&bytes)
    // One core reads the next books while this one writes the last.
    try convey(waiting: 1) { send in
      try library.forEachBatch(of: ids, send)
    } to: { (books: [Book]) in
      for book in books {
        encoder.add(book, to: &bytes)
        guard bytes.count >= 1 << 16 else { continue }
        try sink(bytes)
        bytes.removeAll(keepingCapacity: true)
      }
    }
    encoder.finish(&bytes)
    try sink(bytes)
    return encoder.losses
  }

  /// Returns what the format could not hold.
  @discardableResult
  func stream(_ ids: [Int], through encoder: any BookEncoder, to name: String, in folder: OutputFolder) throws -> Losses
  {
    let file = try AtomicFile(path: folder.claim(name))
    let losses = try stream(ids, through: encoder) { try file.write($0) }
    folder.count(changed: try file.commit())
    return losses
  }

  private func exportFile(_ request: ExportRequest, at path: String) throws -> ExportReport {
    if let kind = Files.status(path).map({ $0.st_mode & S_IFMT }), kind == S_IFIFO || kind == S_IFCHR {
      return try export(request, toDeviceAt: path)
    }
    try Files.makeFolder(Path.folder(of: path))
    let file = try AtomicFile(path: path)
    var report = try run(request) { try file.write($0) }
    report.files.count(changed: try file.commit())
    return report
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

  private func exportGroups(
    _ request: ExportRequest, by grouping: Grouping, into folder: OutputFolder, progress: (Int, Int) -> Void
  ) throws -> ExportReport {
    func fileName(_ group: BookGroup) -> String { group.fileStem + "." + request.format.fileExtension }
    let groups = try library.groups(by: grouping, matching: request.filter)
    try folder.refuseToOverwriteForeignFiles(named: groups.map(fileName), as: .export(request))
    var report = ExportReport(books: Set(groups.flatMap(\.bookIDs)).count)
    if request.filter.limit == nil { report.ungrouped = try library.count(matching: request.filter) - report.books }
    for (index, group) in groups.enumerated() {
      let encoder = try request.encoder(group: group.name) { try lastingKeys(of: group.bookIDs) }
      report.losses.add(try stream(group.bookIDs, through: encoder, to: fileName(group), in: folder))
      progress(index + 1, groups.count)
    }
    // A filter narrows what is written, not what is kept.
    let isWhole = request.filter == Filter()
    let living = Set(try (isWhole ? groups : library.groups(by: grouping, matching: Filter())).map(fileName))
    try folder.finish(sparing: living.contains)
    report.files = folder.changes
    return report
  }
}

extension BookGroup {
  /// The catalog ignores case in names, so a new spelling keeps its file.
  var fileStem: String { FileName.stem(for: name.caseFolded) }
}
