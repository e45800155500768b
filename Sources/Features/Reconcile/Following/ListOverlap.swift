/// Which of a source's lists a file goes on from, and how much of them it holds. `SourceHistory` explains lists.
package struct ListOverlap {
  /// A record of the source.
  package struct Member {
    package let lists: [Int]
    package let isListed: Bool
    package let isInFile: Bool

    package init(lists: [Int], isListed: Bool, isInFile: Bool) {
      self.lists = lists
      self.isListed = isListed
      self.isInFile = isInFile
    }
  }

  /// The lists that have any of the file's rows.
  package let related: Set<Int>
  /// Those that have half of its rows, or of which it has half.
  package let continued: Set<Int>
  /// How many records the continued lists have now, and how many of those the file lacks.
  package private(set) var listed: Int = 0
  package private(set) var missing: Int = 0
  package private(set) var wholeRows: Int = 0
  /// Whether the source knows at least half of the file's rows.
  package let isMostlyKnown: Bool

  /// For a source that has no records.
  package init() {
    related = []
    continued = []
    isMostlyKnown = false
  }

  /// `wholeRows` gives, for the continued lists, the size that they had before files that were cut short added to them.
  package init(_ members: [Member], fileRows: Int, wholeRows: (Set<Int>) -> Int?) {
    var sizes: [Int: Int] = [:]
    var shared: [Int: Int] = [:]
    for member in members {
      for list in member.lists {
        if member.isListed { sizes[list, default: 0] += 1 }
        if member.isInFile { shared[list, default: 0] += 1 }
      }
    }
    related = Set(shared.keys)
    continued = Set(shared.filter { 2 * $0.value >= min(fileRows, sizes[$0.key] ?? 0) }.keys)
    isMostlyKnown = 2 * members.count(where: \.isInFile) >= fileRows
    for member in members where member.isListed && member.lists.contains(where: continued.contains) {
      listed += 1
      if !member.isInFile { missing += 1 }
    }
    self.wholeRows = min(listed, wholeRows(continued) ?? listed)
  }

  /// Such a file is more likely cut short or filtered than whole.
  package var lacksOverHalf: Bool { 2 * missing > wholeRows }
}
