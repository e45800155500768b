/// Groups of numbers that can be joined. Each group is known by one of its members, its root.
package struct JoinedIDs {
  private var parents: [Int: Int] = [:]

  package init() {}

  package mutating func root(of id: Int) -> Int {
    var id = id
    while let parent = parents[id] {
      parents[id] = parents[parent] ?? parent
      id = parent
    }
    return id
  }

  package mutating func join(_ ids: [Int]) {
    guard let first = ids.first else { return }
    let target = root(of: first)
    for id in ids.dropFirst() {
      let other = root(of: id)
      if other != target { parents[other] = target }
    }
  }
}
