/// What each of a source's files said about one record, oldest first.
///
/// The catalog stores a row only where it differs from the file before. Suppose that Emma has a version in Monday's
/// file, and a mark in Thursday's that it is absent. Then Monday, Tuesday and Wednesday said the same, which is one
/// step of the trail. If Thursday's file was whole, a second step says that the record left.
///
/// Files are named by their indices in `SourceHistory.files`, and versions by their indices among the record's stored
/// versions.
package struct RecordTrail: Sendable {
  /// A run of files that said the same about the record.
  package struct Step: Sendable {
    /// An index into the record's stored versions. Nil for a step in which the record left.
    package let version: Int?
    package var metadata: VersionMetadata
  }

  package private(set) var steps: [Step] = []
  /// The lists that have the record now, or else those that once had it.
  package private(set) var lists: [Int] = []

  /// A file that is not undone, and that either has the record or would remove it.
  private struct Mention {
    let file: Int
    /// Nil if the file lacks the record.
    let version: Int?
    /// Its place by age.
    let rank: Int
  }

  /// Nil if the file of some version is unknown.
  package init?(of stored: [StoredVersion.Place], in history: SourceHistory) {
    let versionFiles = stored.compactMap { history.index(of: $0.file) }
    guard versionFiles.count == stored.count else { return nil }

    let mentions = Self.mentions(of: stored, versionFiles: versionFiles, history: history)
    replay(mentions, stored: stored, history: history)
    if steps.isEmpty { steps = Self.undoneSteps(of: stored, versionFiles: versionFiles, history: history) }
  }

  /// The files that mention the record, in the order of their ages. `versionFiles` has the file of each stored version.
  private static func mentions(
    of stored: [StoredVersion.Place], versionFiles: [Int], history: SourceHistory
  ) -> [Mention] {
    var versionsByFile: [Int: Int] = [:]
    for (version, file) in versionFiles.enumerated() {
      versionsByFile[file] = version
    }

    // A file that has no base and removes nothing matters only if the record has a version in it.
    let otherFiles = versionsByFile.keys.filter { history.bases[$0] == nil && !history.removesRecords[$0] }
    let relevantFiles = (history.filesAffectingAllRecords + otherFiles).sorted()

    var mentions: [Mention] = []
    var highestRank = SourceHistory.rankBeforeAllFiles
    for file in relevantFiles {
      // A file without a version of its own repeats the row of its base.
      if versionsByFile[file] == nil, let base = history.bases[file], let inherited = versionsByFile[base] {
        if stored[inherited].mode == .full { versionsByFile[file] = inherited }
      }
      guard !history.files[file].isUndone else { continue }

      let fileRank = history.ranks[file]
      if let version = versionsByFile[file], stored[version].mode != .absent {
        // A row that only fills gaps comes after all that was there, whatever its file's age.
        let rank = stored[version].mode == .gapsOnly ? highestRank : fileRank
        highestRank = max(highestRank, rank)
        mentions.append(Mention(file: file, version: version, rank: rank))
      } else if history.removesRecords[file] {
        mentions.append(Mention(file: file, version: nil, rank: fileRank))
        if history.files[file].details.prunes == true { highestRank = max(highestRank, fileRank) }
      }
    }
    return mentions.sorted { ($0.rank, $0.file) < ($1.rank, $1.file) }
  }

  /// Follows the record into and out of its lists, and sets `lists` and `steps`.
  ///
  /// A file that lacks the record makes a step only if it takes the record out of the last list that had it.
  private mutating func replay(_ mentions: [Mention], stored: [StoredVersion.Place], history: SourceHistory) {
    var importsWithRecord: Set<Stamp> = []
    for mention in mentions where mention.version != nil {
      importsWithRecord.insert(history.files[mention.file].name.entry)
    }

    var currentLists: Set<Int> = []
    var allLists: Set<Int> = []
    var effectiveMentions: [Mention] = []
    for mention in mentions {
      let file = history.files[mention.file]
      let list = history.lists[mention.file]
      if let version = mention.version {
        if stored[version].mode == .withdrawn {
          currentLists = []
        } else {
          currentLists.insert(list)
          allLists.insert(list)
        }
        effectiveMentions.append(mention)
      } else if !currentLists.isEmpty {
        // A whole file takes the record out of its own list. A file that prunes takes it out of every list, unless
        // another file of the same import has it.
        if file.details.isWhole == true { currentLists.remove(list) }
        if file.details.prunes == true, !importsWithRecord.contains(file.name.entry) { currentLists = [] }
        if currentLists.isEmpty { effectiveMentions.append(mention) }
      }
    }
    guard !allLists.isEmpty else { return }

    lists = currentLists.isEmpty ? allLists.sorted() : currentLists.sorted()
    let allSteps = Self.steps(of: effectiveMentions, stored: stored, history: history)
    steps = VersionMetadata.withoutRepeats(allSteps, \.metadata) { $0.version == $1.version }
  }

  /// One step for each mention. It is late if a newer file was imported before its own.
  private static func steps(of mentions: [Mention], stored: [StoredVersion.Place], history: SourceHistory) -> [Step] {
    var steps: [Step] = []
    // Files are numbered in the order of import, and this is the lowest number among the newer ones.
    var firstImportOfNewer = Int.max
    for mention in mentions.reversed() {
      var mode = RecordVersion.Mode.withdrawn
      if let version = mention.version { mode = stored[version].mode }

      var metadata = history.metadata(ofFile: mention.file, mode: mode)
      metadata.rank = mention.rank
      metadata.isLate = firstImportOfNewer < mention.file
      steps.append(Step(version: mention.version, metadata: metadata))
      firstImportOfNewer = min(firstImportOfNewer, mention.file)
    }
    return steps.reversed()
  }

  /// If every import of a record is undone, its stored rows are its steps, so that it keeps its title and author.
  private static func undoneSteps(
    of stored: [StoredVersion.Place], versionFiles: [Int], history: SourceHistory
  ) -> [Step] {
    let inImportOrder = stored.indices.sorted { versionFiles[$0] < versionFiles[$1] }

    var steps: [Step] = []
    for version in inImportOrder where stored[version].mode.hasRow {
      let metadata = history.metadata(ofFile: versionFiles[version], mode: stored[version].mode)
      steps.append(Step(version: version, metadata: metadata))
    }
    return steps
  }
}

extension SourceHistory {
  fileprivate func metadata(ofFile index: Int, mode: RecordVersion.Mode) -> VersionMetadata {
    var metadata = VersionMetadata(stamp: files[index].name.entry, mode: mode, traits: traits[index])
    metadata.asOf = files[index].date
    metadata.rank = ranks[index]
    metadata.isUndone = files[index].isUndone
    return metadata
  }
}
