import Books
import Platform

/// A book that has left a source.
package struct Departure {
  package let title: String
  package let source: String
  /// It is still in the catalog, for the reader's own edits or through another source.
  package let stays: Bool
}

/// The report on an import, computed from the outcomes of its files.
package struct ImportSummary {
  package private(set) var files: [FileSummary] = []
  /// Why files in a folder could not be read.
  package private(set) var skipped: [String] = []
  package private(set) var departures: [Departure] = []
  package var coversAttached: Int = 0
  /// What became of each file in the folder of covers.
  package var coverFiles: [CoverFile] = []
  package private(set) var ebooksPassedOver: Int = 0
  package var warnings: [String] = []
  /// Nil if nothing changed.
  package var entry: Int?

  package var counts: ImportCounts { files.reduce(ImportCounts()) { $0 + $1.counts } }
  package var isPartial: Bool { counts.rejected > 0 || !skipped.isEmpty }

  init() {}

  init(of imported: ImportedFiles, job: ImportJob) {
    files = imported.outcomes.map { FileSummary($0, job: job) }
    skipped = imported.skipped.filter(\.isNews).map(\.reason)
    ebooksPassedOver = job.ebooksPassedOver
    if !job.options.sheets.isEmpty, !files.isEmpty, files.allSatisfy(\.sheets.isEmpty) {
      warnings.append("--sheet was given, but no file is a workbook")
    }
    guard job.missingBooks == .prune else { return }
    for source in Set(files.map(\.source)).sorted() where files.allSatisfy({ $0.source != source || $0.age.isOld }) {
      warnings.append("nothing of \(source) was pruned, since the file is older than its last")
    }
  }

  /// `entry` is nil in a dry run.
  mutating func add(_ departures: [Departure], entry: Int?, of imported: ImportedFiles) {
    self.departures = departures
    for (source, left) in Dictionary(grouping: departures, by: \.source).sorted(by: { $0.key < $1.key }) {
      let first = imported.outcomes.first { $0.source.shownName == source }
      guard let first, first.file.details.prunes == true, 2 * left.count > first.recordsBefore else { continue }
      let share = "\(left.count.grouped) of the \(first.recordsBefore.counting("book")) of \(source)"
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
    }
    return skipped.first
  }

  /// What `history` shows.
  var historyLine: String {
    let names = files.prefix(3).map { Path.name(of: $0.name) }.joined(separator: ", ")
    var line = "Imported \(names.isEmpty ? "covers" : names)"
    if files.count > 3 { line += " and \(files.count - 3) more" }
    let figures = [
      (counts.added, "added"), (counts.updated, "updated"), (departures.count, "left"),
      (coversAttached, "given a cover"), (files.reduce(0) { $0 + $1.references }, "names and redirects"),
    ]
    let told = figures.filter { $0.0 > 0 }.map { "\($0) \($1)" }
    if !told.isEmpty { line += ": " + told.joined(separator: ", ") }
    return line
  }
}
