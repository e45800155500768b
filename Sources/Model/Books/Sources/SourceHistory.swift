/// A source's files, in the order of their ages and grouped into lists. It follows from the facts alone.
///
/// Nearly every source is one list, and each file goes on from the one before. But a reader may import `2024.csv` and
/// `2025.csv` with one `--source`, or two devices may each have a `books.csv`. Those are two lists in one source. A file
/// speaks only for its own list, so it does not remove the books of the other.
package struct SourceHistory: Sendable {
  /// In the order of import, undone ones too.
  package let files: [ImportedFile]

  // These have one element for each of `files`.

  /// The file's place by age. It is higher for a newer file.
  let ranks: [Int]
  /// The number of the file's list.
  let lists: [Int]
  let bases: [Int?]
  let traits: [FileTraits]
  /// Whether records leave through the file. None do if another device had imported a newer file before it.
  let removing: [Bool]

  /// The files that have a base or that remove. Any other says nothing of a record that it has no version of.
  let reachingFiles: [Int]
  private let indices: [ImportedFile.Name: Int]

  /// `files` are in the order of import.
  package init(files: [ImportedFile]) {
    var indices: [ImportedFile.Name: Int] = [:]
    var bases: [Int?] = []
    var traits: [FileTraits] = []
    for (index, file) in files.enumerated() {
      bases.append(file.details.base.flatMap { indices[$0] })
      indices[file.name] = index
      // Headings that share their storage are compared at once.
      if let last = traits.last, last == file.traits {
        traits.append(last)
      } else {
        traits.append(file.traits)
      }
    }
    self.files = files
    self.indices = indices
    self.bases = bases
    self.traits = traits
    ranks = Self.ranks(of: files)
    lists = Self.lists(of: files, indices: indices, ranks: ranks)
    let removing = Self.removing(among: files, lists: lists, ranks: ranks)
    self.removing = removing
    reachingFiles = files.indices.filter { bases[$0] != nil || removing[$0] }
  }

  package func adding(_ file: ImportedFile) -> SourceHistory { SourceHistory(files: files + [file]) }

  /// The files that are not undone, in the order of import.
  package var filesInForce: [ImportedFile] { files.filter { !$0.isUndone } }

  /// The same without the empty file that `source remove` stores.
  package var readersFiles: [ImportedFile] { filesInForce.filter { $0.details.age.reason != .sourceRemoved } }

  package var hasSeveralLists: Bool { Set(lists).count > 1 }

  /// The file that the source's present state rests on.
  package var newest: ImportedFile? { newest(inLists: Set(lists)) }

  package func newest(inLists wanted: Set<Int>) -> ImportedFile? {
    let candidates = files.indices.filter { !files[$0].isUndone && wanted.contains(lists[$0]) }
    guard let index = candidates.max(by: { ranks[$0] < ranks[$1] }) else { return nil }
    return files[index]
  }

  /// Those in force, in the order of import.
  package func files(inLists wanted: Set<Int>) -> [ImportedFile] {
    files.indices.filter { !files[$0].isUndone && wanted.contains(lists[$0]) }.map { files[$0] }
  }

  func index(of name: ImportedFile.Name) -> Int? { indices[name] }

  /// The file, its base, that one's base and so on.
  package func lineage(of name: ImportedFile.Name) -> Set<ImportedFile.Name> {
    var names: Set<ImportedFile.Name> = []
    var next = indices[name]
    while let index = next {
      names.insert(files[index].name)
      next = bases[index]
    }
    return names
  }

  /// Whether the files of these entries matter only to the records that have a version in them.
  ///
  /// That is so on a usual night: they are the newest files, and each is stored as its difference from the one before.
  package func endsPlainly(with entries: Set<Stamp>) -> Bool {
    guard files.contains(where: { $0.removes || $0.details.base != nil }) else { return true }
    let inForce = files.indices.filter { !files[$0].isUndone }
    guard let start = inForce.firstIndex(where: { entries.contains(files[$0].name.entry) }) else { return true }
    let byAge = inForce.sorted { ranks[$0] < ranks[$1] }
    guard inForce[start...] == byAge[start...] else { return false }
    for place in start..<inForce.count {
      let index = inForce[place]
      guard entries.contains(files[index].name.entry) else { return false }
      if place == 0 {
        guard files[index].details.base == nil else { return false }
      } else {
        guard goesOnPlainly(index, from: inForce[place - 1]) else { return false }
      }
    }
    return Set(inForce.map { lists[$0] }).count == 1
  }

  private func goesOnPlainly(_ index: Int, from previous: Int) -> Bool {
    let details = files[index].details
    guard bases[index] == previous, traits[index] == traits[previous] else { return false }
    guard details.continues?.count ?? 0 < 2 else { return false }
    // What the file before it lacked too leaves only now, unless that file was whole as well.
    return !removing[index] || (removing[previous] && files[previous].details.isWhole == true)
  }

  private static func ranks(of files: [ImportedFile]) -> [Int] {
    let byAge = files.indices.sorted { (files[$0].details.age.key, $0) < (files[$1].details.age.key, $1) }
    var ranks = [Int](repeating: 0, count: files.count)
    for (rank, index) in byAge.enumerated() { ranks[index] = rank }
    return ranks
  }

  private static func removing(among files: [ImportedFile], lists: [Int], ranks: [Int]) -> [Bool] {
    var highestRank = -1
    var highestRanks: [Int: Int] = [:]
    return files.indices.map { index in
      guard !files[index].isUndone, ranks[index] > highestRanks[lists[index]] ?? -1 else { return false }
      let isNewestOfSource = ranks[index] > highestRank
      highestRank = max(highestRank, ranks[index])
      highestRanks[lists[index]] = ranks[index]
      return files[index].details.prunes == true ? isNewestOfSource : files[index].removes
    }
  }

  private static func lists(of files: [ImportedFile], indices: [ImportedFile.Name: Int], ranks: [Int]) -> [Int] {
    var sets = JoinedIDs()
    for (index, file) in files.enumerated() {
      var earlier = [file.details.base].compactMap { $0 } + (file.details.continues ?? [])
      // An undone file still leads on to the next, but no longer makes two lists one.
      if file.isUndone { earlier = Array(earlier.prefix(1)) }
      sets.join(earlier.compactMap { indices[$0] } + [index])
    }
    // A device that has started a list could not know the lists of the others.
    let starts = files.indices.filter { !files[$0].isUndone && files[$0].details.sample != nil }
    let samples = starts.suffix(mostListsCompared).map { index in
      (index: index, sample: ListSample(hashes: files[index].details.sample ?? []))
    }
    for newer in samples {
      for older in samples where ranks[older.index] < ranks[newer.index] && newer.sample.holdsHalf(of: older.sample) {
        sets.join([older.index, newer.index])
      }
    }
    return files.indices.map { sets.root(of: $0) }
  }

  private static let mostListsCompared: Int = 32
}
