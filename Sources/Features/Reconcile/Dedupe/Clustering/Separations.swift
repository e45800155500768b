import Books

/// Two sets of records that the reader has said are different books.
package struct KeepApart: Hashable, Sendable {
  package let left: [RecordKey]
  package let right: [RecordKey]

  package init(_ left: [RecordKey], _ right: [RecordKey]) {
    self.left = left
    self.right = right
  }
}

/// `KeepApart`s by record. The two sides of one are numbered 2n and 2n + 1.
struct Separations {
  private var sidesByRecord: [Int: [Int]] = [:]

  init(_ constraints: [KeepApart], among candidates: [Candidate]) {
    guard !constraints.isEmpty else { return }
    // Sorted, so that the numbers do not depend on the order in which the constraints came.
    let sides = constraints.map { [$0.left.sorted(), $0.right.sorted()].sorted { $0.lexicographicallyPrecedes($1) } }
      .sorted { $0.joined().lexicographicallyPrecedes($1.joined()) }.joined()
    var sidesByKey: [RecordKey: [Int]] = [:]
    for (side, keys) in sides.enumerated() {
      for key in keys { sidesByKey[key, default: []].append(side) }
    }
    for (index, candidate) in candidates.enumerated() { sidesByRecord[index] = sidesByKey[candidate.key] }
  }

  func sides(of record: Int) -> [Int] { sidesByRecord.isEmpty ? [] : sidesByRecord[record] ?? [] }
}
