import Books
import Collage
import Exporters
import Platform

/// Makes the cards that sum up a year of reading.
package final class YearStage: Stage {
  static let job: String = "year"
  /// A run's cards have a job of their own, since a run paints those of finished years again. Cards that the reader
  /// made must keep their goal, pick and theme.
  private static let jobOfRun: String = "run-year"

  /// Writes the one card of the request to a file.
  package func run(_ request: YearRequest, toFile path: String, format: PictureFormat) throws -> YearReport {
    try library.refuseToOverwriteFile(at: path, with: .picture)
    let view = try library.view(forPicturesOf: request.filter)
    let cards = try library.reading { try YearCards(request, in: view, of: library) }

    var report = YearReport(statistics: cards.statistics)
    let laidOut = try cards.layOut(request.cards, skipped: &report.skipped)
    for item in laidOut {
      try Files.makeFolder(Path.folder(of: path))
      try library.writeNamedFile(at: path, for: view.audience) {
        let (picture, isChanged) = try item.artwork.write(to: path, as: format)
        report.entries.append(
          YearReport.Entry(card: item.card, path: path, artwork: item.artwork, picture: picture, isChanged: isChanged))
        return cards.books
      }
    }

    Temporary.removeLeftovers(in: Path.folder(of: path))
    return report
  }

  /// Writes the request's cards into a folder. A year with no books is an error, unless tidying has something to
  /// report.
  package func run(_ request: YearRequest, intoFolder path: String) throws -> YearReport {
    let view = try library.view(forPicturesOf: request.filter)
    let job = FolderJob(name: Self.job, audience: view.audience, excludedTags: request.filter.excludedTags, run: nil)

    var report = YearReport()
    let changes = try library.fill(path, by: job) { folder in
      switch try cards(for: request, in: view) {
      case .failure(let error):
        report.failure = error
        return .keepAll
      case .success(let cards):
        report = try cards.write(request.cards, into: folder)
        // Only a card that the year no longer has enough for is outdated. Other years and other cards stay.
        let outdated = report.skipped.map { cards.recipe.fileName(of: $0.card) }
        return KeepRule { name in !outdated.contains(name) }
      }
    }
    report.files = changes

    if let failure = report.failure, !changes.hasChanges, changes.blocked.isEmpty { throw failure }
    return report
  }

  /// Writes the request's year for `shelfie run`, and again each other year that a run has left in the folder.
  ///
  /// `earlierFilter` chooses the books of those other years. The report's entries are those of the request's year.
  func run(
    _ request: YearRequest, earlierFilter: Filter, intoFolder path: String, scope: RunScope
  ) throws -> YearReport {
    let view = try library.view(forPicturesOf: request.filter)
    let job = FolderJob(
      name: Self.jobOfRun, audience: view.audience, excludedTags: request.filter.excludedTags, run: scope)

    var report = YearReport()
    var repainted: [String] = []
    let changes = try library.fill(path, by: job) { folder in
      let recipes = folder.earlierFiles(ofJob: job.name).compactMap { CardRecipe($0.entry.recipe) }
      let yearsInFolder = recipes.map(\.year).withoutRepeats(by: \.self)

      switch try cards(for: request, in: view) {
      case .success(let cards): report = try cards.write(request.cards, into: folder)
      case .failure(let error): report.failure = error
      }

      for year in yearsInFolder where year != request.year {
        var earlier = request
        earlier.year = year
        earlier.filter = earlierFilter
        guard case .success(let cards) = try cards(for: earlier, in: view) else { continue }
        repainted += try cards.write(earlier.cards, into: folder).changedPaths
      }
      return .keepNone
    }
    report.files = changes
    report.files.repainted += repainted
    return report
  }

  /// A year with no books gives a failure, after which the folder is still tidied. Any other error is thrown.
  private func cards(for request: YearRequest, in view: LibraryView) throws -> Result<YearCards, YearError> {
    do {
      return .success(try YearCards(request, in: view, of: library))
    } catch let error as YearError {
      guard case .noBooks = error else { throw error }
      return .failure(error)
    }
  }
}
