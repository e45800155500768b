import Books
import Catalog
import Matching
import Platform

/// A book whose records were merged earlier, and would now be left to the reader.
///
/// The reader settles it with `split`, or with `merge` if the records are one book after all.
enum DoubtfulMergeRule: ProblemRule {
  static let summary: String = "merged from what may be two books"
  static let remedy: Remedy = .command("shelfie split BOOK RECORD")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let catalog = checkup.catalog
    let doubts = try checkup.dedupePlan().doubtedMerges
    guard !doubts.isEmpty else { return [] }

    let membership = try catalog.membership()
    let rules = try catalog.sourceRules()
    let confirmed = try catalog.groupingChanges().filter { $0.change == .merge }.map { Set($0.records) }

    return try doubts.compactMap { doubt in
      let id = membership.book(ofRecord: doubt.left)
      guard membership.areOneBook(doubt.left, doubt.right) else { return nil }
      guard !confirmed.contains(where: { $0.isSuperset(of: [doubt.left, doubt.right]) }) else { return nil }
      guard let book = try BookReader(catalog).books([id]).first else { return nil }

      // A record that has left its source is no longer a part of the book.
      let keys = try [doubt.left, doubt.right].sorted().map { rules.shown(try catalog.key(ofRecord: $0)) }
      guard keys.allSatisfy(book.sources.contains) else { return nil }

      return ProblemCase(
        books: [id],
        description: "\(book.titleAndID): \(doubt.reason.explanation). `shelfie merge \(id)` keeps it whole",
        command: "shelfie split \(id) \(keys[1].description.asShellWord)")
    }
  }
}
