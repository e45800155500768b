import Books

/// What a run reads and writes.
package struct RunJob {
  /// The kinds of work whose progress is reported.
  package enum Work { case collages, gallery }

  /// With none, the run only refreshes the outputs.
  package var `import`: ImportJob?
  /// Looks the books up. With none, the run stays offline.
  package var enrich: ((EnrichJob) throws -> EnrichReport)?
  package var out: DatedPath
  /// How many dated folders stay.
  package var keep: Int?
  /// Its filter chooses the books of every result.
  package var collages: CollageRequest = CollageRequest()
  /// The cards to make. Their filter is that of `collages`.
  package var year: YearRequest?
  /// Names the book of the year. It is looked for after the import, which may bring it.
  package var pick: String?
  package var exports: [ExportRequest] = []
  package var progress: (Work, _ done: Int, _ total: Int) -> Void = { _, _, _ in }

  package init(out: DatedPath) { self.out = out }

  /// Whether the filter may leave some books out. An order and `--include-private` leave none out.
  var isSelective: Bool {
    var filter = collages.filter
    filter.sort = nil
    filter.reverse = false
    filter.includesPrivate = false
    return filter != Filter()
  }

  /// The import as a run does it. A folder is an inbox: each of its files is imported once, and the results of earlier
  /// runs in it are skipped.
  func inboxImport(isNewCatalog: Bool) throws -> ImportJob? {
    guard var job = self.import else { return nil }
    job.skipsKnownFiles = true

    let inboxPaths = job.files.filter(\.isFromFolder).compactMap(\.path)
    guard !inboxPaths.isEmpty else { return job }

    var earlierResults: Set<String> = []
    for folder in try out.all() {
      earlierResults.formUnion(try RunFolder(folder).results(among: inboxPaths, isNewCatalog: isNewCatalog))
      for index in job.files.indices {
        job.files[index].input.notes?.removeNotes(under: RunFolder(folder).path(of: .notes))
      }
    }
    job.files.removeAll { file in
      if let notes = file.input.notes { return notes.isEmpty }
      guard file.isFromFolder, let path = file.path else { return false }
      return earlierResults.contains(path)
    }
    return job
  }
}
