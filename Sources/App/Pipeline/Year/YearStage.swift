import Books
import Collage
import Exporters
import Platform

package final class YearStage: Stage {
  static let job: String = "year"
  /// A run keeps its own finished years up to date. Cards that the reader made keep their goal, pick and theme.
  private static let jobOfRun: String = "run-year"

  /// Writes the one card of the request to a file.
  package func run(_ request: YearRequest, toFile path: String, format: PictureFormat) throws -> YearReport {
    try library.refuseToOverwriteFile(at: path, with: .picture)
    let view = try library.view(forPicturesOf: request.filter)
    let cards = try library.reading { try YearCards(request, in: view, of: library) }
    var report = YearReport(statistics: cards.statistics)
    for (card, artwork) in try cards.layOut(request.cards, skipped: &report.skipped) {
      try Files.makeFolder(Path.folder(of: path))
      try library.writeNamedFile(at: path, for: view.audience) {
        let (picture, isChanged) = try artwork.write(to: path, as: format)
        report.entries.append(
          YearReport.Entry(card: card, path: path, artwork: artwork, picture: picture, isChanged: isChanged))
        return cards.books
      }
    }
    Temporary.removeLeftovers(in: Path.folder(of: path))
    return report
  }

  package func run(_ request: YearRequest, intoFolder path: String) throws -> YearReport {
    let view = try library.view(forPicturesOf: request.filter)
    let job = FolderJob(name: Self.job, audience: view.audience, excludedTags: request.filter.excludedTags, run: nil)
    var report = YearReport()
    let changes = try library.fill(path, by: job) { folder in
      guard let cards = try cards(for: request, in: view, noting: &report) else { return { _ in true } }
      report = try cards.write(request.cards, into: folder)
      let outdated = report.skipped.map { cards.recipe.fileName(of: $0.card) }
      return { !outdated.contains($0) }
    }
    report.files = changes
    if let failure = report.failure, !changes.isAnyChange, changes.blocked.isEmpty { throw failure }
    return report
  }

  /// Writes the request's year, and again each earlier year that a run has left in the folder. Those are chosen by
  /// `earlierFilter`. The report's cards are the request's.
  func run(_ request: YearRequest, earlierFilter: Filter, intoFolder path: String, scope: RunScope) throws -> YearReport
  {
    let view = try library.view(forPicturesOf: request.filter)
    let job = FolderJob(
      name: Self.jobOfRun, audience: view.audience, excludedTags: request.filter.excludedTags, run: scope)
    var report = YearReport()
    var repainted: [String] = []
    let changes = try library.fill(path, by: job) { folder in
      let earlier = folder.earlierFiles.filter { $0.entry.maker.job == job.name }
      let years = earlier.compactMap { CardRecipe($0.entry.recipe)?.year }.withoutRepeats { $0 }
      if let cards = try cards(for: request, in: view, noting: &report) {
        report = try cards.write(request.cards, into: folder)
      }
      for year in years where year != request.year {
        var again = request
        again.year = year
        again.filter = earlierFilter
        var ignored = YearReport()
        let entries = try cards(for: again, in: view, noting: &ignored)?.write(again.cards, into: folder).entries ?? []
        repainted += entries.filter(\.isChanged).map(\.path)
      }
      return { _ in false }
    }
    report.files = changes
    report.files.repainted += repainted
    return report
  }

  /// Nil if the year has no book.
  private func cards(for request: YearRequest, in view: LibraryView, noting report: inout YearReport) throws
    -> YearCards?
  {
    do {
      return try YearCards(request, in: view, of: library)
    } catch let error as YearError {
      guard case .noBooks = error else { throw error }
      report.failure = error
      return nil
    }
  }
}
