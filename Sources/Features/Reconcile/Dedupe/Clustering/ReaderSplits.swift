import Books

/// Works out from the reader's merges and splits which records dedupe must keep apart.
///
/// A record takes along whatever the reader merged it with. If the reader merged records 1 and 2, and split 3 from 1,
/// then 3 is kept apart from 2 as well, since joining those would undo the split. Records that the reader merged again
/// after a split are not kept apart.
package enum ReaderSplits {
  /// The ids of the records on the two sides of each split.
  package static func separations(in changes: [RecordedChange]) -> [(left: [Int], right: [Int])] {
    let books = booksMadeByHand(in: changes)
    var bookByRecord: [Int: Int] = [:]
    for (book, records) in books.enumerated() {
      for record in records {
        bookByRecord[record] = book
      }
    }

    func withMergedRecords(_ records: ArraySlice<Int>) -> Set<Int> {
      let theirBooks = Set(records.compactMap { bookByRecord[$0] })
      return Set(theirBooks.flatMap { books[$0] })
    }

    return changes.compactMap { recorded in
      guard case .keepApart(let leavingCount) = recorded.change, leavingCount > 0 else { return nil }
      let left = withMergedRecords(recorded.records.prefix(leavingCount))
      let right = withMergedRecords(recorded.records.dropFirst(leavingCount))
      return (left: left.subtracting(right).sorted(), right: right.subtracting(left).sorted())
    }
  }

  /// The ids of the records in each book that these changes alone would make, without dedupe's links.
  private static func booksMadeByHand(in changes: [RecordedChange]) -> [[Int]] {
    // Only ids and changes matter here.
    let unusedKey = RecordKey(source: "", id: "")
    var factsByID: [Int: RecordFacts] = [:]
    for change in changes {
      for id in change.records {
        factsByID[id, default: RecordFacts(id: id, key: unusedKey)].changes.append(change)
      }
    }

    let clusters = Clustering.clusters(of: Array(factsByID.values))
    return clusters.map { $0.records.map(\.id) }
  }
}
