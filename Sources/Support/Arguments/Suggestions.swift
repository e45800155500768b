extension [String] {
  /// The words as a phrase, such as "a, b or c".
  package func listed(with conjunction: String) -> String {
    guard count > 1, let last else { return joined() }
    return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }

  /// The word that was most likely meant, if any is near enough.
  package func closest(to typed: String) -> String? {
    let typedLetters = comparableLetters(of: typed)
    var nearest: String?
    var nearestDistance = Int.max
    for word in self {
      let letters = comparableLetters(of: word)
      let distance = editDistance(typedLetters, letters)
      let isNear = isTypo(distance: distance, length: typedLetters.count) || sharesStart(typedLetters, with: letters)
      if isNear, distance < nearestDistance {
        nearest = word
        nearestDistance = distance
      }
    }
    return nearest
  }
}

/// In lower case, and without the dashes that an option starts with.
private func comparableLetters(of word: String) -> [Character] {
  [Character](word.lowercased().drop { $0 == "-" })
}

/// Allows one mistake, or one for every three letters typed. It catches `cpoy` for `copy`.
private func isTypo(distance: Int, length: Int) -> Bool {
  distance <= max(1, length / 3)
}

/// Whether either word starts with the other, if three or more letters were typed. It catches `rem` for `remote`.
private func sharesStart(_ typed: [Character], with known: [Character]) -> Bool {
  guard typed.count >= 3 else { return false }
  return known.starts(with: typed) || typed.starts(with: known)
}

/// Insertions, deletions, replacements and swaps of neighbours count one each.
///
/// It fills a table of the distances between all starts of the two words, and keeps only the last rows of it.
private func editDistance(_ left: [Character], _ right: [Character]) -> Int {
  var beforePrevious: [Int] = []
  var previous = Array(0...right.count)

  for (row, leftLetter) in left.enumerated() {
    var current = [row + 1]
    for (column, rightLetter) in right.enumerated() {
      let byDeleting = previous[column + 1] + 1
      let byInserting = current[column] + 1
      let replacementCost = leftLetter == rightLetter ? 0 : 1
      var best = min(byDeleting, byInserting, previous[column] + replacementCost)

      let hasEarlierLetters = row > 0 && column > 0
      let isSwap = hasEarlierLetters && leftLetter == right[column - 1] && left[row - 1] == rightLetter
      if isSwap {
        best = min(best, beforePrevious[column - 1] + 1)
      }
      current.append(best)
    }
    beforePrevious = previous
    previous = current
  }
  return previous[right.count]
}
