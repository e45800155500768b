import Books
import Catalog
import Dispatch
import Platform
import Reconcile

extension DedupePlan {
  /// A record as dedupe compares it, with its number in the catalog.
  private struct NumberedCandidate {
    let id: Int
    let candidate: Candidate
  }

  /// Compares all the catalog's records. It writes nothing. `checkingMerges` fills in `doubtedMerges`.
  init(for catalog: Catalog, checkingMerges: Bool = false) throws {
    let renames = AuthorRenames(try catalog.catalogChanges())
    let links = try FactReader(catalog).links()
    var records = try DedupeRecordReader(catalog, links: links).readAll { state, record in
      let candidate = Candidate(
        key: state.key, record: renames.added(to: record), from: state.kind, isCurrent: state.isListed,
        cluster: links[state.id]?.cluster)
      return NumberedCandidate(id: state.id, candidate: candidate)
    }

    let separations = ReaderSplits.separations(in: try catalog.groupingChanges())
    let constraints = try separations.map { separation in
      let left = try separation.left.map(catalog.key)
      let right = try separation.right.map(catalog.key)
      return KeepApart(left, right)
    }

    var ids = [RecordKey: Int](minimumCapacity: records.count)
    let result = inParallel { [records] in
      Deduplication(records.map(\.candidate), keepingApart: constraints, checkingMerges: checkingMerges)
    } meanwhile: {
      for record in records {
        ids[record.candidate.key] = record.id
      }
    }

    // Freeing so many profiles takes as long as matching them, so another thread is left with the last reference.
    DispatchQueue.global().async { [spent = records] in withExtendedLifetime(spent) {} }
    records = []
    self.init(result, ids: ids, separations: separations)
  }
}
