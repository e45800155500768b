import Books
import Pipeline

extension DedupeSummary {
  /// Such as "Merged 3 duplicates, leaving 37 books of 40." A dry run says "Would merge".
  func sentence(isDryRun: Bool) -> String {
    func verb(_ infinitive: String, _ past: String) -> String { isDryRun ? infinitive : past }

    var actions: [String] = []
    if duplicates > 0 {
      actions.append(verb("merge", "merged") + " \(duplicates.counting("duplicate"))")
    }
    if divided > 0 {
      actions.append(verb("divide", "divided") + " \(divided.counting("book")) whose records no longer match")
    }
    if deleted > 0 {
      actions.append(verb("hide", "hid") + " \(deleted.counting("book")) that you had deleted before")
    }
    if spellingsUnited > 0 {
      actions.append(verb("unite", "united") + " \(spellingsUnited.counting("spelling")) of authors' names")
    }
    guard !actions.isEmpty else { return "Nothing to merge among \(booksAfter.counting("book"))." }

    var clause = actions.joined(separator: " and ")
    if isDryRun { clause = "would " + clause }
    let capitalized = clause.withInitialCapital
    return "\(capitalized), leaving \(booksAfter.counting("book")) of \(booksBefore.grouped)."
  }
}

extension Context {
  /// Points to `dedupe --review`, if there are doubtful pairs.
  func printDoubtCount(of summary: DedupeSummary) {
    guard !summary.doubts.isEmpty else { return }
    print("\(summary.doubts.count.counting("doubtful pair")) to look at with `shelfie dedupe --review`.")
  }
}
