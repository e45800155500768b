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
  /// `earlierFilter` chooses the books of those other years, which keep the goal and the pick that they had. A pick
  /// counts for the years in which its book was finished, so last year's may stay in a nightly job. The report's entries
  /// are those of the request's year.
  func run(
    _ request: YearRequest, earlierFilter: Filter, intoFolder path: String, scope: RunScope
  ) throws -> YearReport {
    let view = try library.view(forPicturesOf: request.filter)
    let job = FolderJob(
      name: Self.jobOfRun, audience: view.audience, excludedTags: request.filter.excludedTags, run: scope)

    var report = YearReport()
    var repainted: [String] = []
    var choices: [Period: YearChoices] = [:]
    let changes = try library.fill(path, by: job) { folder in
      let recipes = folder.earlierFiles(ofJob: job.name).compactMap { CardRecipe($0.entry.recipe) }

      var current = request
      current.choices.pick = try pick(for: current, orWith: nil, in: view)
      choices[current.year] = current.choices
      switch try cards(for: current, in: view) {
      case .success(let cards): report = try cards.write(current.cards, into: folder)
      case .failure(let error): report.failure = error
      }

      for recipe in recipes.withoutRepeats(by: \.year) where recipe.year != request.year {
        var earlier = request
        earlier.year = recipe.year
        earlier.filter = earlierFilter
        earlier.choices = YearChoices(pick: try pick(for: earlier, orWith: recipe.pick, in: view), goal: recipe.goal)
        choices[earlier.year] = earlier.choices
        guard case .success(let cards) = try cards(for: earlier, in: view) else { continue }
        repainted += try cards.write(earlier.cards, into: folder).changedPaths
      }
      return .keepNone
    }
    report.files = changes
    report.files.repainted += repainted
    report.choices = choices

    if let pick = request.choices.pick, !choices.values.contains(where: { $0.pick == pick }) {
      report.pickProblem = try YearCards.missingPickError(pick, year: request.year, in: view, of: library).description
    }
    return report
  }

  /// The request's pick if it is among the year's books, or else the one of them that has the key.
  private func pick(for request: YearRequest, orWith key: BookKey?, in view: LibraryView) throws -> Int? {
    guard request.choices.pick != nil || key != nil else { return nil }

    var filter = request.filter
    filter.readIn = request.year
    let ids = try view.bookIDs(matching: filter)
    if let pick = request.choices.pick, ids.contains(pick) { return pick }
    return try view.keys(of: ids).first { $0.value == key }?.key
  }

  /// How many books that the cards could show were read, but have no date that puts them into a year.
  package func countUndated(matching filter: Filter) throws -> Int {
    var undated = filter
    undated.gaps.append(.date)
    return try library.view(forPicturesOf: filter).count(matching: undated)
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
