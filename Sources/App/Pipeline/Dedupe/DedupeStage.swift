import Books
import Catalog

/// Finds the records that are one book, and links them. `Deduplication` holds the rules.
package final class DedupeStage: Stage {
  /// Merges the sure matches. It writes only what differs from the last run, and no entry if nothing does.
  ///
  /// With `newcomers`, it only merges books with those records, and leaves all else as it is.
  @discardableResult
  package func run(dryRun: Bool = false, newcomers: Set<Int>? = nil) throws -> DedupeSummary {
    try catalog.write(.bulk, dryRun: dryRun) {
      let before = try catalog.membership()
      var plan = try DedupePlan(for: catalog)
      if let newcomers {
        plan.keepMerges(with: newcomers, from: before)
      }

      let isFullRun = newcomers == nil
      var summary = DedupeSummary()
      var relinked: [Int] = []
      let entry = try library.record(.dedupe) { entry in
        guard isFullRun || !plan.links.isEmpty else { return }
        relinked = try write(plan.links, unlinkingOthers: isFullRun, to: entry)
        summary.spellingsUnited = try write(aliases: plan.aliases, to: entry)
        entry.summary = plan.headline(relinking: relinked, from: before)
      }

      var after = before
      if entry != nil {
        after = try catalog.membership()
        summary.merges = plan.merges(from: before, to: after)
        summary.divided = Self.countDivided(relinked, from: before, to: after)
        summary.deleted = Self.countDeleted(relinked, from: before, to: after)
      }
      summary.booksBefore = before.shownBooks.count
      summary.booksAfter = after.shownBooks.count
      summary.doubts = plan.doubts(among: after)
      return summary
    }
  }

  /// Writes the links that differ from those in force, and returns their records.
  private func write(_ links: [Int: Link], unlinkingOthers: Bool, to entry: EntryWriter) throws -> [Int] {
    let inForce = try FactReader(catalog).links()
    var changed = links.keys.filter { links[$0] != inForce[$0] }
    if unlinkingOthers {
      changed += inForce.keys.filter { links[$0] == nil }
    }
    changed.sort()

    for record in changed {
      try entry.link(record, links[record])
    }
    return changed
  }

  /// Writes the aliases that differ from those in force, and returns how many are new.
  private func write(aliases: [String: String], to entry: EntryWriter) throws -> Int {
    let inForce = try catalog.authorAliases()
    let spellings = Set(inForce.keys).union(aliases.keys)
    for spelling in spellings.sorted() where aliases[spelling] != inForce[spelling] {
      // An empty value removes an alias.
      let value = aliases[spelling] ?? ""
      try entry.add(Reference(.authorAlias, key: spelling, value: value))
    }
    return aliases.keys.count { inForce[$0] == nil }
  }

  /// How many books have lost a record to another book.
  private static func countDivided(_ relinked: [Int], from before: Membership, to after: Membership) -> Int {
    var divided: Set<Int> = []
    for record in relinked {
      // A book's id is that of one of its records.
      let formerBook = before.book(ofRecord: record)
      if before.shownBooks.contains(formerBook), !after.areOneBook(record, formerBook) {
        divided.insert(formerBook)
      }
    }
    return divided.count
  }

  /// How many books were shown before, and have gone into a book that is not.
  private static func countDeleted(_ relinked: [Int], from before: Membership, to after: Membership) -> Int {
    let shownBefore = Set(relinked.map(before.book)).intersection(before.shownBooks)
    return shownBefore.count { book in
      !after.shownBooks.contains(after.book(ofRecord: book))
    }
  }
}
