import Books
import Catalog

/// A book without a status is neither among those read nor among those to read.
enum NoStatusRule: ProblemRule {
  static let summary: String = "with no status"
  static let remedy: Remedy = .sheet(columns: "title,authors,status,date_read")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    var filter = Filter()
    filter.excludedStatuses = Status.allCases
    return try checkup.catalog.allBookIDs(matching: filter).asCases
  }
}
