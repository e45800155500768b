/// Groups of numbers that can be joined: a union-find structure. Each group is known by one of its members, its root.
///
/// After `join([1, 2])` and `join([2, 3])`, the root of 1, 2 and 3 is 1. A number that was never joined is its own
/// root.
package struct DisjointSets {
  /// A root has no parent.
  private var parents: [Int: Int] = [:]

  package init() {}

  package mutating func root(of id: Int) -> Int {
    var id = id
    while let parent = parents[id] {
      // This shortens the path for the next search.
      if let grandparent = parents[parent] { parents[id] = grandparent }
      id = parent
    }
    return id
  }

  /// Makes one group of the numbers' groups. It keeps the root of the first number.
  package mutating func join(_ ids: [Int]) {
    guard let first = ids.first else { return }

    let target = root(of: first)
    for id in ids.dropFirst() {
      let other = root(of: id)
      if other != target { parents[other] = target }
    }
  }
}
