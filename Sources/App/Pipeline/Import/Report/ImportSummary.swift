import Books
import Platform

/// A book that has left a source.
package struct Departure {
  package let title: String
  package let source: String
  /// The book is still in the catalog, for the reader's own edits or through another source.
  package let stays: Bool
}

/// The report on an import, computed from the outcomes of its files.
package struct ImportSummary {
  /// How many files the line in the history names.
  private static let mostFilesNamed: Int = 3

  package private(set) var files: [FileSummary] = []
  /// Why files in a folder could not be read.
  package private(set) var skipped: [String] = []
  package private(set) var departures: [Departure] = []
  package var coversAttached: Int = 0
  /// What became of each file in the folder of covers.
  package var coverFiles: [CoverFile] = []
  package private(set) var passedOver: PassedOver = PassedOver()
  package var warnings: [String] = []
  /// The number of the journal entry. Nil in a dry run, and if nothing changed.
  package var entry: Int?

  package var counts: ImportCounts { files.map(\.counts).reduce(ImportCounts(), +) }
  /// Whether some cell, row, column or file could not be taken.
  package var isPartial: Bool { problemCount > 0 || files.contains(where: \.hasDoubts) }
  var problemCount: Int { counts.rejected + skipped.count + files.map(\.refusedCells.count).reduce(0, +) }

  init() {}

  init(of imported: ImportedFiles, job: ImportJob) {
    files = imported.outcomes.map { FileSummary($0, job: job) }
    skipped = imported.skipped.filter { !$0.wasReported }.map(\.reason)
    passedOver = job.passedOver

    let hasWorkbook = files.contains { !$0.sheets.isEmpty }
    if !job.options.sheets.isEmpty, !files.isEmpty, !hasWorkbook {
      warnings.append("--sheet was given, but no file is a workbook")
    }
    if job.missingBooks == .prune {
      warnAboutUnprunedSources()
    }
  }

  private mutating func warnAboutUnprunedSources() {
    for source in Set(files.map(\.source)).sorted() {
      let hasCurrentFile = files.contains { $0.source == source && !$0.age.isOld }
      if !hasCurrentFile {
        warnings.append("nothing of \(source) was pruned, since the file is older than its last")
      }
    }
  }

  /// Adds the books that left, and warns if `--prune` took over half of a source. `entry` is nil in a dry run.
  mutating func add(_ departures: [Departure], entry: Int?, of imported: ImportedFiles) {
    self.departures = departures

    let departuresBySource = Dictionary(grouping: departures, by: \.source)
    for (source, departed) in departuresBySource.sorted(by: { $0.key < $1.key }) {
      guard let firstFile = imported.outcomes.first(where: { $0.source.shownName == source }) else { continue }
      let isOverHalf = 2 * departed.count > firstFile.recordsBefore
      guard isOverHalf, firstFile.file.details.prunes == true else { continue }

      let share = "\(departed.count.grouped) of the \(firstFile.recordsBefore.counting("book")) of \(source)"
      if let entry {
        warnings.append("--prune removed \(share). If the file was not whole, `shelfie undo \(entry)` brings them back")
      } else {
        warnings.append("--prune would remove \(share). Is the file whole?")
      }
    }
  }

  /// The first thing that could not be read, with its file and place.
  var firstProblem: String? {
    for file in files {
      if let first = file.rejections.first { return "\(file.name): \(first.place): \(first.reason)" }
      if let first = file.refusedCells.first { return "\(file.name): \(first.description)" }
    }
    return skipped.first
  }

  /// What `history` shows, such as "Imported books.csv: 3 added, 1 updated".
  var historyLine: String {
    let names = files.prefix(Self.mostFilesNamed).map { Path.name(of: $0.name) }.joined(separator: ", ")
    var line = names.isEmpty ? "Imported covers" : "Imported \(names)"
    if files.count > Self.mostFilesNamed {
      line += " and \(files.count - Self.mostFilesNamed) more"
    }

    let totals: [(count: Int, label: String)] = [
      (counts.added, "added"),
      (counts.updated, "updated"),
      (departures.count, "left"),
      (coversAttached, "given a cover"),
      (files.map(\.references).reduce(0, +), "names and redirects"),
    ]
    let phrases = totals.filter { $0.count > 0 }.map { "\($0.count) \($0.label)" }
    if !phrases.isEmpty {
      line += ": " + phrases.joined(separator: ", ")
    }
    return line
  }
}
