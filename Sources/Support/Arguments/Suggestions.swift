extension [String] {
  /// "a, b or c".
  package func listed(with conjunction: String) -> String {
    guard count > 1, let last else { return joined() }
    return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }

  /// The word that was most likely meant, if any is near enough.
  package func closest(to typed: String) -> String? {
    func letters(_ word: String) -> [Character] { [Character](word.lowercased().drop { $0 == "-" }) }
    let typed = letters(typed)
    let scored = map { word in
      let known = letters(word)
      let sharesStart = typed.count > 2 && (known.starts(with: typed) || typed.starts(with: known))
      let distance = editDistance(typed, known)
      return (word: word, distance: distance, isNear: sharesStart || distance <= Swift.max(1, typed.count / 3))
    }
    return scored.filter(\.isNear).min { $0.distance < $1.distance }?.word
  }
}

/// Insertions, deletions, replacements and swaps of neighbours count one each.
private func editDistance(_ left: [Character], _ right: [Character]) -> Int {
  var older: [Int] = []
  var previous = Array(0...right.count)
  for (row, letter) in left.enumerated() {
    var current = [row + 1]
    for (column, other) in right.enumerated() {
      var best = min(previous[column + 1] + 1, current[column] + 1, previous[column] + (letter == other ? 0 : 1))
      if row > 0, column > 0, letter == right[column - 1], left[row - 1] == other {
        best = min(best, older[column - 1] + 1)
      }
      current.append(best)
    }
    (older, previous) = (previous, current)
  }
  return previous[right.count]
}
