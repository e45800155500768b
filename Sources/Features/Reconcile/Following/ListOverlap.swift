/// Which of a source's lists a file continues, and how much of them it holds. `SourceHistory` explains lists.
///
/// Suppose that a source has a list of 100 books, and a new file of 32 rows has 30 of them. The list has over half of
/// the file's rows, so the file continues it. But 70 of its 100 books are `missing`, so the file `lacksOverHalf`.
package struct ListOverlap {
  /// A record of the source.
  package struct Member {
    /// The lists that have had the record.
    package let lists: [Int]
    /// Whether the source still has the record.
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
  /// The lists that have at least half of the file's rows, or of which the file has at least half.
  package let continued: Set<Int>
  /// How many records the continued lists have.
  package private(set) var listed: Int = 0
  /// How many of those records the file lacks.
  package private(set) var missing: Int = 0
  /// How many records the continued lists had before any files that were cut short added to them.
  ///
  /// If a list of 100 gained 2 books from a file that was cut short, `listed` is 102, and this stays 100.
  package private(set) var wholeRows: Int = 0
  /// Whether the source knows at least half of the file's rows.
  package let isMostlyKnown: Bool

  /// For a source that has no records.
  package init() {
    related = []
    continued = []
    isMostlyKnown = false
  }

  /// `wholeRows` is called with the continued lists, and gives the value that is stored for them, if there is one.
  package init(_ members: [Member], fileRows: Int, wholeRows: (Set<Int>) -> Int?) {
    var sizeByList: [Int: Int] = [:]
    var sharedByList: [Int: Int] = [:]
    for member in members {
      for list in member.lists {
        if member.isListed {
          sizeByList[list, default: 0] += 1
        }
        if member.isInFile {
          sharedByList[list, default: 0] += 1
        }
      }
    }

    related = Set(sharedByList.keys)
    let sharingHalf = sharedByList.filter { list, shared in
      let smallerSize = min(fileRows, sizeByList[list, default: 0])
      return 2 * shared >= smallerSize
    }
    continued = Set(sharingHalf.keys)
    isMostlyKnown = 2 * members.count(where: \.isInFile) >= fileRows

    for member in members where member.isListed && member.lists.contains(where: continued.contains) {
      listed += 1
      if !member.isInFile {
        missing += 1
      }
    }

    let storedWholeRows = wholeRows(continued) ?? listed
    self.wholeRows = min(listed, storedWholeRows)
  }

  /// Whether the file lacks over half of its lists. Such a file is more likely cut short or filtered than whole.
  package var lacksOverHalf: Bool { 2 * missing > wholeRows }
}
