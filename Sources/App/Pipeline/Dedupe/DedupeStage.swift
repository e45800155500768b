import Books
import Catalog
import Dispatch
import Platform
import Reconcile

package final class DedupeStage: Stage {
  /// Merges the sure matches. It writes only what differs from the last run, and no entry if nothing does.
  ///
  /// With `newcomers`, it only merges books with those records, and leaves all else as it is.
  @discardableResult
  package func run(dryRun: Bool = false, newcomers: Set<Int>? = nil) throws -> DedupeSummary {
    try catalog.write(.bulk, dryRun: dryRun) {
      let before = try catalog.membership()
      var plan = try dedupePlan()
      if let newcomers { plan.keepMerges(with: newcomers, from: before) }
      var summary = DedupeSummary()
      var relinked: [Int] = []
      let entry = try library.record(.dedupe) { entry in
        guard newcomers == nil || !plan.links.isEmpty else { return }
        relinked = try write(plan.links, unlinkingOthers: newcomers == nil, to: entry)
        summary.spellingsUnited = try write(aliases: plan.aliases, to: entry)
        entry.summary = plan.headline(relinking: relinked, from: before)
      }
      let after = entry == nil ? before : try catalog.membership()
      (summary.booksBefore, summary.booksAfter) = (before.shownBooks.count, after.shownBooks.count)
      if entry != nil {
        summary.merges = plan.merges(from: before, to: after)
        summary.divided = Self.countDivided(relinked, from: before, to: after)
        summary.deleted = Set(relinked.map(before.book)).intersection(before.shownBooks).count {
          !after.shownBooks.contains(after.book(ofRecord: $0))
        }
      }
      summary.doubts = plan.doubts(among: after)
      return summary
    }
  }

  private func dedupePlan() throws -> DedupePlan {
    let renames = AuthorRenames(try catalog.catalogChanges())
    var records = try currentRecords {
      (id: $0.id, candidate: Candidate(key: $0.key, record: renames.added(to: $1), isCurrent: $0.isListed))
    }
    let separations = ReaderVerdicts.separations(in: try catalog.groupingChanges())
    let constraints = try separations.map { KeepApart(try $0.left.map(catalog.key), try $0.right.map(catalog.key)) }
    var ids = [RecordKey: Int](minimumCapacity: records.count)
    let result = beside {
      Deduplication(records.map(\.candidate), keepingApart: constraints)
    } meanwhile: {
      for record in records { ids[record.candidate.key] = record.id }
    }
    // Freeing so many profiles takes as long as matching them, and need not hold up the write.
    DispatchQueue.global().async { [spent = records] in withExtendedLifetime(spent) {} }
    records = []
    return DedupePlan(result, ids: ids, separations: separations)
  }

  /// Returns the records whose links changed.
  private func write(_ links: [Int: Link], unlinkingOthers: Bool, to entry: EntryWriter) throws -> [Int] {
    let inForce = try FactReader(catalog).links()
    let unlinked = unlinkingOthers ? inForce.keys.filter { links[$0] == nil } : []
    let changed = (links.keys.filter { links[$0] != inForce[$0] } + unlinked).sorted()
    for record in changed { try entry.link(record, links[record]) }
    return changed
  }

  /// Returns how many are new.
  private func write(aliases: [String: String], to entry: EntryWriter) throws -> Int {
    let inForce = try catalog.authorAliases()
    for key in Set(inForce.keys).union(aliases.keys).sorted() where aliases[key] != inForce[key] {
      try entry.add(Reference(.authorAlias, key: key, value: aliases[key] ?? ""))
    }
    return aliases.keys.count { inForce[$0] == nil }
  }

  private static func countDivided(_ relinked: [Int], from before: Membership, to after: Membership) -> Int {
    let left = relinked.filter { after.book(ofRecord: $0) != after.book(ofRecord: before.book(ofRecord: $0)) }
    return Set(left.map(before.book)).intersection(before.shownBooks).count
  }
}
