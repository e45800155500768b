import Catalog

/// Books that are surely one count twice until `dedupe` has run.
enum DuplicateRule: ProblemRule {
  static let summary: String = "not yet merged with a copy"
  static let remedy: Remedy = .command("shelfie dedupe")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let pairs = try checkup.dedupePlan().pendingMerges(among: checkup.catalog.membership())
    return pairs.map { ProblemCase(books: $0) }
  }
}
