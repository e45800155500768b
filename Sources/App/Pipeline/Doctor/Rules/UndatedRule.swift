import Books

/// A book that was read but has no date is in no year.
enum UndatedRule: ProblemRule {
  static let summary: String = "read but with no date"
  static let remedy: Remedy = .sheet(columns: "title,authors,added,date_read")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    try checkup.books(lacking: .date).asCases
  }
}
