/// A source's files in the order of their ages, which follows from the facts alone, on whichever device they were read.
package struct SourceHistory {
  /// In the order of import, undone ones too.
  package private(set) var files: [ImportedFile] = []
  /// The source comes a page or a shelf at a time, so one file's age says nothing about another's books.
  package let isPaged: Bool
  private var indices: [ImportedFile.Name: Int] = [:]
  /// The files in force, oldest first.
  private var byAge: [Int] = []
  /// For each file: its place in `byAge`, the files that have it as their base, and the newer file that it came after.
  private var ranks: [Int] = []
  private var heirs: [[Int]] = []
  private var newer: [Int?] = []
  /// For each import that prunes, its newest file.
  private var prunings: [Int] = []

  /// `files` are in the order of import.
  package init(source: String, files: [ImportedFile]) {
    isPaged = ["goodreads-xml", "goodreads-rss", "openlibrary-log"].contains(source)
    for file in files { append(file) }
  }

  /// A file goes after all the others, but for those that it is older than.
  package mutating func append(_ file: ImportedFile) {
    var file = file
    // Arrays that share their storage are compared at once.
    if let known = files.last?.details.headings, known == file.details.headings { file.details.headings = known }
    let index = files.count
    var rank = byAge.count
    var newest: Int?
    for place in byAge.indices.reversed() where !file.isUndone {
      guard let isOlder = file.isOlder(than: files[byAge[place]]) else { continue }
      guard isOlder else { break }
      (rank, newest) = (place, newest ?? byAge[place])
    }
    if let base = file.details.base.flatMap({ indices[$0] }) { heirs[base].append(index) }
    indices[file.name] = index
    files.append(file)
    ranks.append(-1)
    heirs.append([])
    newer.append(newest)
    guard !file.isUndone else { return }
    byAge.insert(index, at: rank)
    for place in rank..<byAge.count { ranks[byAge[place]] = place }
    guard file.details.prunes == true, newest == nil || isPaged else { return }
    if let last = prunings.last, files[last].name.entry == file.name.entry { prunings.removeLast() }
    prunings.append(index)
  }

  /// The newest of the files that were imported before this one and are newer. With none, it was current.
  package func file(newerThan name: ImportedFile.Name) -> ImportedFile? {
    indices[name].flatMap { newer[$0] }.map { files[$0] }
  }

  /// The file that the source's present state rests on.
  package var current: ImportedFile? { byAge.last.map { files[$0] } }

  /// The file, its base, that one's base and so on.
  package func lineage(of name: ImportedFile.Name) -> Set<ImportedFile.Name> {
    var names: Set<ImportedFile.Name> = []
    var next: ImportedFile.Name? = name
    while let name = next, let index = indices[name], names.insert(name).inserted { next = files[index].details.base }
    return names
  }

  /// Whether these entries' files are the last ones and each just goes on from the one before, so that they matter
  /// only to the records that have a version in them.
  package func endsPlainly(with entries: Set<Stamp>) -> Bool {
    guard let start = byAge.indices.first(where: { entries.contains(files[byAge[$0]].name.entry) }) else { return true }
    let inForce = files.indices.filter { !files[$0].isUndone }
    guard inForce[start...] == byAge[start...] else { return false }
    return (start..<byAge.count).allSatisfy { place in
      let file = files[byAge[place]]
      guard entries.contains(file.name.entry) else { return false }
      guard let base = file.details.base else { return file.details.prunes != true }
      guard place > 0, inForce[place - 1] == byAge[place - 1], files[byAge[place - 1]].name == base,
        files[byAge[place - 1]].details.headings == file.details.headings
      else {
        return false
      }
      let isWholeImport = inForce.count { files[$0].name.entry == base.entry } == 1
      return file.details.prunes != true || (isWholeImport && prunings.contains(byAge[place - 1]))
    }
  }
}

/// How a record's few stored versions unfold into what each file said about it.
extension SourceHistory {
  /// In the order in which they apply. `version` counts into `stored`, and is nil for a pruning.
  ///
  /// Files that only repeat what the one before said are left out. Nil if a version's file is unknown.
  package func sightings(of stored: [StoredVersion.Place]) -> [(version: Int?, sighting: Sighting)]? {
    let own = stored.compactMap { indices[$0.file] }
    guard own.count == stored.count else { return nil }
    var held = filesHolding(stored, at: own)
    guard held.contains(where: { $0.mode != .withdrawn }) else {
      // The record stays known by the name that it had.
      return stored.indices.filter { stored[$0].mode == .full || stored[$0].mode == .gapsOnly }
        .sorted { own[$0] < own[$1] }.map { ($0, sighting(in: own[$0], mode: stored[$0].mode)) }
    }
    if !prunings.isEmpty {
      let entries = Set(held.map { files[$0.file].name.entry })
      held += prunings.filter { !entries.contains(files[$0].name.entry) }.map { ($0, nil, .withdrawn) }
    }
    var highest = -1
    var found: [(version: Int?, sighting: Sighting)] = []
    for (file, version, mode) in held.sorted(by: { $0.file < $1.file }) {
      var sighting = sighting(in: file, mode: mode)
      // These take their turn in the order of import, whatever their file's age.
      if mode == .gapsOnly || (mode == .withdrawn && isPaged) { sighting.rank = highest }
      sighting.isLate = sighting.rank < highest
      if version != nil || !isPaged || highest >= 0 { found.append((version, sighting)) }
      highest = max(highest, sighting.rank)
    }
    found.sort { $0.sighting.rank < $1.sighting.rank }
    return Sighting.withoutRepeats(Array(found.drop { $0.version == nil }), \.sighting) { $0.version == $1.version }
  }

  private func filesHolding(
    _ stored: [StoredVersion.Place], at own: [Int]
  ) -> [(file: Int, version: Int?, mode: RecordVersion.Mode)] {
    let hasOwnVersion = Set(own)
    var held: [(file: Int, version: Int?, mode: RecordVersion.Mode)] = []
    for (version, place) in stored.enumerated() where place.mode != .absent {
      var waiting = [own[version]]
      while let file = waiting.popLast() {
        if !files[file].isUndone { held.append((file, version, place.mode)) }
        if place.mode == .full { waiting += heirs[file].lazy.filter { !hasOwnVersion.contains($0) } }
      }
    }
    return held
  }

  private func sighting(in index: Int, mode: RecordVersion.Mode) -> Sighting {
    let file = files[index]
    var sighting = Sighting(stamp: file.name.entry, mode: mode)
    (sighting.asOf, sighting.rank, sighting.isUndone) = (file.age, ranks[index], file.isUndone)
    (sighting.isFormat1, sighting.headings) = (file.details.rows == nil, file.details.headings)
    return sighting
  }
}
