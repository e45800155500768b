import Catalog

/// Two books that may be one, which `dedupe` leaves to the reader.
enum DoubtfulPairRule: ProblemRule {
  static let summary: String = "in a pair that may be one book"
  static let remedy: Remedy = .command("shelfie dedupe --review")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let doubts = try checkup.dedupePlan().doubts(among: checkup.catalog.membership())
    return doubts.map { ProblemCase(books: [$0.left, $0.right]) }
  }
}
