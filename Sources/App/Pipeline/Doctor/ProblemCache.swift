import Books
import Catalog

/// The books that have each problem. One command may ask about a filter many times, so an answer is kept until the
/// catalog changes.
final class ProblemCache {
  private var lastEntry: Int = 0
  private var booksByProblem: [Problem: [Int]] = [:]

  func books(with problem: Problem, in catalog: Catalog) throws -> [Int] {
    let entry = try catalog.lastEntryNumber()
    if entry != lastEntry {
      lastEntry = entry
      booksByProblem = [:]
    }
    if let books = booksByProblem[problem] { return books }

    let cases = try catalog.read { try problem.rule.cases(in: Checkup(catalog)) }
    let books = cases.flatMap(\.books)
    booksByProblem[problem] = books
    return books
  }
}
