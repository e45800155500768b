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

/// The reader's `KeepApart` constraints, looked up by record.
///
/// Each constraint has two sides, which are numbered 2n and 2n + 1. Two clusters must stay apart if one has a record
/// on some side, and the other a record on the opposite side.
struct Separations {
  private var sidesByRecord: [Int: [Int]] = [:]

  init(_ constraints: [KeepApart], among candidates: [Candidate]) {
    guard !constraints.isEmpty else { return }

    // Everything is sorted, so that the numbers do not depend on the order in which the constraints came.
    let sortedConstraints = constraints.map(Self.sortedSides).sorted { one, other in
      one.joined().lexicographicallyPrecedes(other.joined())
    }

    var sidesByKey: [RecordKey: [Int]] = [:]
    for (side, keys) in sortedConstraints.joined().enumerated() {
      for key in keys {
        sidesByKey[key, default: []].append(side)
      }
    }
    for (record, candidate) in candidates.enumerated() {
      sidesByRecord[record] = sidesByKey[candidate.key]
    }
  }

  /// The other side of the same constraint.
  static func opposite(of side: Int) -> Int { side ^ 1 }

  func sides(of record: Int) -> [Int] {
    guard !sidesByRecord.isEmpty else { return [] }
    return sidesByRecord[record] ?? []
  }

  private static func sortedSides(of constraint: KeepApart) -> [[RecordKey]] {
    let sides = [constraint.left.sorted(), constraint.right.sorted()]
    return sides.sorted { $0.lexicographicallyPrecedes($1) }
  }
}
