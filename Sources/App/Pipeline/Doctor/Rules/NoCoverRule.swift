import Books

/// A book without a cover gets a designed one in pictures.
enum NoCoverRule: ProblemRule {
  static let summary: String = "with no cover"
  static let remedy: Remedy = .command("shelfie enrich --problem no-cover")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    try checkup.books(lacking: .cover).asCases
  }
}
