/// A source's files, in the order of their ages and grouped into lists. It follows from the facts alone.
///
/// Nearly every source is one list, and each file continues the one before. But a reader may import `2024.csv` and
/// `2025.csv` with one `--source`, or two devices may each have a `books.csv`. Those are two lists in one source. A
/// file affects only its own list, so it does not remove the books of the other.
package struct SourceHistory: Sendable {
  /// In the order of import, undone ones too.
  package let files: [ImportedFile]

  // These have one element for each of `files`.

  /// The file's place by age. It is higher for a newer file.
  let ranks: [Int]
  /// The number of the file's list.
  let lists: [Int]
  /// The index of the file's base, which is the earlier file from which it is stored as a difference.
  let bases: [Int?]
  let traits: [FileTraits]
  /// Whether the file removes the records that it lacks. It does not if another device had imported a newer file
  /// before.
  let removesRecords: [Bool]

  /// The files that have a base or that remove records. Any other affects only the records that have a version in it.
  let filesAffectingAllRecords: [Int]
  private let indicesByName: [ImportedFile.Name: Int]

  /// Lower than every file's rank.
  static let rankBeforeAllFiles: Int = -1

  /// Only the samples of the latest lists are compared, since each is compared with every other.
  private static let mostListsCompared: Int = 32

  /// `files` are in the order of import.
  package init(files: [ImportedFile]) {
    var indicesByName: [ImportedFile.Name: Int] = [:]
    var bases: [Int?] = []
    for (index, file) in files.enumerated() {
      bases.append(file.details.base.flatMap { indicesByName[$0] })
      indicesByName[file.name] = index
    }
    let ranks = Self.ranks(of: files)
    let lists = Self.lists(of: files, indicesByName: indicesByName, ranks: ranks)
    let removesRecords = Self.removesRecords(files, lists: lists, ranks: ranks)

    self.files = files
    self.indicesByName = indicesByName
    self.bases = bases
    self.ranks = ranks
    self.lists = lists
    self.removesRecords = removesRecords
    traits = Self.traits(of: files)
    filesAffectingAllRecords = files.indices.filter { bases[$0] != nil || removesRecords[$0] }
  }

  package func adding(_ file: ImportedFile) -> SourceHistory { SourceHistory(files: files + [file]) }

  // MARK: Finding files

  /// The files that are not undone, in the order of import.
  package var filesInForce: [ImportedFile] { files.filter { !$0.isUndone } }

  /// `filesInForce` without the empty file that `source remove` stores.
  package var importedFiles: [ImportedFile] { filesInForce.filter { $0.details.age.reason != .sourceRemoved } }

  package var hasSeveralLists: Bool { Set(lists).count > 1 }

  /// The newest file by age that is not undone. It gives the source's present state.
  package var newest: ImportedFile? { newest(inLists: Set(lists)) }

  package func newest(inLists wanted: Set<Int>) -> ImportedFile? {
    guard let index = indicesInForce(inLists: wanted).max(by: { ranks[$0] < ranks[$1] }) else { return nil }
    return files[index]
  }

  /// Those that are not undone, in the order of import.
  package func files(inLists wanted: Set<Int>) -> [ImportedFile] {
    indicesInForce(inLists: wanted).map { files[$0] }
  }

  func index(of name: ImportedFile.Name) -> Int? { indicesByName[name] }

  /// The file, its base, that one's base and so on.
  package func lineage(of name: ImportedFile.Name) -> Set<ImportedFile.Name> {
    var names: Set<ImportedFile.Name> = []
    var next = indicesByName[name]
    while let index = next {
      names.insert(files[index].name)
      next = bases[index]
    }
    return names
  }

  private func indicesInForce(inLists wanted: Set<Int>) -> [Int] {
    files.indices.filter { !files[$0].isUndone && wanted.contains(lists[$0]) }
  }

  // MARK: The effect of new files

  /// Whether the files of these entries affect only the records that have a version in them.
  ///
  /// That is so for a usual nightly import: they are the newest files of the source's only list, and each is stored as
  /// its difference from the one before.
  package func affectsOnlyOwnRecords(entries: Set<Stamp>) -> Bool {
    let mayAffectOtherRecords = files.contains { $0.removes || $0.details.base != nil }
    guard mayAffectOtherRecords else { return true }

    let inForce = files.indices.filter { !files[$0].isUndone }
    guard let start = inForce.firstIndex(where: { entries.contains(files[$0].name.entry) }) else { return true }

    let byAge = inForce.sorted { ranks[$0] < ranks[$1] }
    let areNewestAndInOrder = inForce[start...] == byAge[start...]
    guard areNewestAndInOrder else { return false }

    // From `start` on, every file must be of these entries, and be only a difference from the file before it.
    for place in start..<inForce.count {
      let index = inForce[place]
      guard entries.contains(files[index].name.entry) else { return false }

      if place == 0 {
        guard files[index].details.base == nil else { return false }
      } else {
        guard isOnlyADifference(index, from: inForce[place - 1]) else { return false }
      }
    }

    let listsInForce = Set(inForce.map { lists[$0] })
    return listsInForce.count == 1
  }

  /// Whether a file changes nothing but the records in which it differs from the previous one.
  private func isOnlyADifference(_ index: Int, from previous: Int) -> Bool {
    guard bases[index] == previous, traits[index] == traits[previous] else { return false }

    let continuedLists = files[index].details.continues?.count ?? 0
    guard continuedLists < 2 else { return false }

    // A record that both files lack is removed by this one, unless the previous file has removed it already.
    guard removesRecords[index] else { return true }
    return removesRecords[previous] && files[previous].details.isWhole == true
  }

  // MARK: Working out the tables

  /// Equal neighbours share one value, since arrays of headings that share their storage are compared at once.
  private static func traits(of files: [ImportedFile]) -> [FileTraits] {
    var traits: [FileTraits] = []
    for file in files {
      let own = file.traits
      if let previous = traits.last, previous == own {
        traits.append(previous)
      } else {
        traits.append(own)
      }
    }
    return traits
  }

  /// Of two files with one age, the one that was imported later is the newer.
  private static func ranks(of files: [ImportedFile]) -> [Int] {
    let byAge = files.indices.sorted { left, right in
      (files[left].details.age.key, left) < (files[right].details.age.key, right)
    }

    var ranks = [Int](repeating: 0, count: files.count)
    for (rank, index) in byAge.enumerated() {
      ranks[index] = rank
    }
    return ranks
  }

  /// A whole file removes records if it was the newest of its list at its import. A file that prunes does so only if it
  /// was the newest of the source.
  private static func removesRecords(_ files: [ImportedFile], lists: [Int], ranks: [Int]) -> [Bool] {
    var removes = [Bool](repeating: false, count: files.count)
    var highestRank = rankBeforeAllFiles
    var highestRankByList: [Int: Int] = [:]

    for (index, file) in files.enumerated() where !file.isUndone {
      let rank = ranks[index]
      let list = lists[index]
      guard rank > highestRankByList[list, default: rankBeforeAllFiles] else { continue }

      if file.details.prunes == true {
        removes[index] = rank > highestRank
      } else {
        removes[index] = file.removes
      }
      highestRank = max(highestRank, rank)
      highestRankByList[list] = rank
    }
    return removes
  }

  /// A file is in one list with its base and with the files that it continues.
  private static func lists(of files: [ImportedFile], indicesByName: [ImportedFile.Name: Int], ranks: [Int]) -> [Int] {
    var groups = DisjointSets()
    for (index, file) in files.enumerated() {
      var earlier = file.details.continues ?? []
      if let base = file.details.base { earlier.insert(base, at: 0) }
      // An undone file still links the files before and after it, but does not make two lists one.
      if file.isUndone { earlier = Array(earlier.prefix(1)) }

      let earlierIndices = earlier.compactMap { indicesByName[$0] }
      groups.join(earlierIndices + [index])
    }

    joinCopiesOfOneList(among: files, ranks: ranks, in: &groups)
    return files.indices.map { groups.root(of: $0) }
  }

  /// A device that starts a list cannot know the lists of other devices, so the samples show which are the same.
  private static func joinCopiesOfOneList(among files: [ImportedFile], ranks: [Int], in groups: inout DisjointSets) {
    let allStarts = files.indices.filter { !files[$0].isUndone && files[$0].details.sample != nil }
    let starts = allStarts.suffix(mostListsCompared)

    func sample(of index: Int) -> ListSample { ListSample(hashes: files[index].details.sample ?? []) }

    for newer in starts {
      for older in starts where ranks[older] < ranks[newer] {
        if sample(of: newer).holdsHalf(of: sample(of: older)) { groups.join([older, newer]) }
      }
    }
  }
}
