import Books
import Catalog
import Importers

/// A reading that starts after it ends has a slip in one of its dates, and may be in the wrong year.
enum BackwardsDatesRule: ProblemRule {
  static let summary: String = "with a start after the finish"
  static let remedy: Remedy = .sheet(columns: "title,authors,readings,extras")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let catalog = checkup.catalog
    var suspects = Set(try catalog.booksWithLateStart())
    for name in try catalog.namesOfExtras() where KeptStart.mayBe(named: name) {
      suspects.formUnion(try catalog.booksWithoutStart(withExtra: name))
    }

    var found: [Int] = []
    try BookReader(catalog).forEachBatch(of: suspects.sorted()) { books in
      found += books.filter(runsBackwards).map(\.id)
    }
    return found.asCases
  }

  /// An import keeps such a start among the extras, and leaves the reading without one.
  private static func runsBackwards(_ book: Book) -> Bool {
    let keptStarts = book.extras.flatMap(KeptStart.dates)
    return book.readings.contains { reading in
      guard reading.started == nil else { return !reading.isInOrder }
      return keptStarts.contains { !Reading(started: $0, finished: reading.finished).isInOrder }
    }
  }
}
