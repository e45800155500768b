extension Array where Element: Hashable {
  /// Appends, in their order, those of `others` that the array does not have yet.
  @inlinable package mutating func appendMissing(_ others: [Element]) {
    guard !others.isEmpty else { return }

    var known = Set(self)
    for other in others {
      let isNew = known.insert(other).inserted
      if isNew { append(other) }
    }
  }
}
