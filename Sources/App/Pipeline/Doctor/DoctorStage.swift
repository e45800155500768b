import Books
import Catalog

/// One kind of problem that some books have.
package struct Diagnosis {
  package let problem: Problem
  /// It follows a number of books, as in "12 books with no cover".
  package let summary: String
  /// Lowest id first.
  package let books: [Int]
  package let examples: [String]
  /// The command that mends it, or that starts to.
  package let command: String
  /// The command writes `DoctorStage.sheet`, which the reader then changes and imports.
  package let isMendedInSheet: Bool
}

/// Finds what needs mending in the books. It changes nothing.
package final class DoctorStage: Stage {
  package static let sheet: String = "mend.csv"
  private static let mostExamples: Int = 2

  /// The problems of the books that match. A filter that names problems also limits the kinds that are looked for.
  package func diagnoses(matching filter: Filter) throws -> [Diagnosis] {
    try library.reading {
      var filterOfBooks = filter
      filterOfBooks.problems = []
      let chosen = filterOfBooks == Filter() ? nil : Set(try catalog.bookIDs(matching: filterOfBooks))

      let checkup = Checkup(catalog)
      let kinds = Problem.allCases.filter { filter.problems.isEmpty || filter.problems.contains($0) }
      return try kinds.compactMap { try diagnosis(of: $0, among: chosen, in: checkup) }
    }
  }

  /// The problem that `doctor` would list first, without those that need all of dedupe's work.
  package func firstDiagnosis() throws -> Diagnosis? {
    try library.reading {
      let checkup = Checkup(catalog)
      let slowProblems: [Problem] = [.duplicate, .doubtfulPair, .doubtfulMerge]
      for problem in Problem.allCases where !slowProblems.contains(problem) {
        if let found = try diagnosis(of: problem, among: nil, in: checkup) { return found }
      }
      return nil
    }
  }

  /// `chosen` is nil for all books.
  private func diagnosis(of problem: Problem, among chosen: Set<Int>?, in checkup: Checkup) throws -> Diagnosis? {
    func isChosen(_ book: Int) -> Bool { chosen?.contains(book) ?? true }

    let rule = problem.rule
    let cases = try rule.cases(in: checkup).filter { $0.books.contains(where: isChosen) }
    guard let first = cases.first else { return nil }

    let command: String
    var isMendedInSheet = false
    switch rule.remedy {
    case .command(let usual):
      command = first.command ?? usual
    case .sheet(let columns):
      let shortCut = cases.count <= Self.mostExamples ? first.command : nil
      command = shortCut ?? "shelfie export --problem \(problem.rawValue) --fields \(columns) --out \(Self.sheet)"
      isMendedInSheet = shortCut == nil
    }

    return Diagnosis(
      problem: problem, summary: rule.summary, books: Set(cases.flatMap(\.books)).filter(isChosen).sorted(),
      examples: try cases.prefix(Self.mostExamples).map(example), command: command, isMendedInSheet: isMendedInSheet)
  }

  /// Such as "Emma (7)", or "Emma (7) and Emma: A Novel (9)".
  private func example(of found: ProblemCase) throws -> String {
    if let description = found.description { return description }
    return try library.books(found.books).map(\.titleAndID).joined(separator: " and ")
  }
}

extension Book {
  /// As an example names it: "Emma (7)". A long title is cut short.
  var titleAndID: String {
    let longestTitle = 36
    let title = displayTitle.count > longestTitle ? displayTitle.prefix(longestTitle - 1) + "…" : displayTitle
    return "\(title) (\(id))"
  }
}
