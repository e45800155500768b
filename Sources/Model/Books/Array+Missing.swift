extension Array where Element: Hashable {
  @inlinable package mutating func appendMissing(_ others: [Element]) {
    guard !others.isEmpty else { return }
    var known = Set(self)
    for other in others where known.insert(other).inserted { append(other) }
  }
}
