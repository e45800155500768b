/// What each of a source's files said about one record, oldest first.
///
/// The catalog stores a row only where it differs from the file before. Suppose that Emma has a version in Monday's
/// file, and a mark in Thursday's that it is absent. Then Monday, Tuesday and Wednesday said the same, which is one
/// step of the trail. If Thursday's file was whole, a second step says that the record left.
package struct RecordTrail: Sendable {
  package struct Step: Sendable {
    /// It counts into the record's stored versions. Nil for the step in which the record left.
    package let version: Int?
    package var metadata: VersionMetadata
  }

  package private(set) var steps: [Step] = []
  /// The lists that hold the record now, or else those that once did.
  package private(set) var lists: [Int] = []

  /// A file in force that holds the record, or that would remove it.
  private struct Mention {
    let file: Int
    let version: Int?
    let rank: Int
  }

  /// Nil if the file of some version is unknown.
  package init?(of stored: [StoredVersion.Place], in history: SourceHistory) {
    let files = stored.compactMap { history.index(of: $0.file) }
    guard files.count == stored.count else { return nil }
    let mentions = Self.mentions(of: stored, in: files, history: history)
    follow(mentions, stored: stored, history: history)
    guard steps.isEmpty else { return }
    // Every import of it is undone. It stays known by the name that it had.
    for version in stored.indices.sorted(by: { files[$0] < files[$1] }) where stored[version].mode.hasRow {
      steps.append(Step(version: version, metadata: history.metadata(in: files[version], mode: stored[version].mode)))
    }
  }

  /// In the order of their ages. `ownFiles` are the files of the stored versions.
  private static func mentions(
    of stored: [StoredVersion.Place], in ownFiles: [Int], history: SourceHistory
  ) -> [Mention] {
    var versions: [Int: Int] = [:]
    for (version, file) in ownFiles.enumerated() { versions[file] = version }
    var mentions: [Mention] = []
    var highestRank = -1
    let plainFiles = versions.keys.filter { history.bases[$0] == nil && !history.removing[$0] }
    for file in (history.reachingFiles + plainFiles).sorted() {
      if versions[file] == nil, let base = history.bases[file], let inherited = versions[base] {
        if stored[inherited].mode == .full { versions[file] = inherited }
      }
      guard !history.files[file].isUndone else { continue }
      if let version = versions[file], stored[version].mode != .absent {
        // A row that only fills gaps comes after all that was there, whatever its file's age.
        let rank = stored[version].mode == .gapsOnly ? highestRank : history.ranks[file]
        highestRank = max(highestRank, rank)
        mentions.append(Mention(file: file, version: version, rank: rank))
      } else if history.removing[file] {
        mentions.append(Mention(file: file, version: nil, rank: history.ranks[file]))
        if history.files[file].details.prunes == true { highestRank = max(highestRank, history.ranks[file]) }
      }
    }
    return mentions.sorted { ($0.rank, $0.file) < ($1.rank, $1.file) }
  }

  private mutating func follow(_ mentions: [Mention], stored: [StoredVersion.Place], history: SourceHistory) {
    var importsHolding: Set<Stamp> = []
    for mention in mentions where mention.version != nil {
      importsHolding.insert(history.files[mention.file].name.entry)
    }
    var holding: Set<Int> = []
    var everHolding: Set<Int> = []
    var told: [Mention] = []
    for mention in mentions {
      let file = history.files[mention.file]
      let list = history.lists[mention.file]
      if let version = mention.version {
        if stored[version].mode == .withdrawn {
          holding = []
        } else {
          holding.insert(list)
          everHolding.insert(list)
        }
        told.append(mention)
      } else if !holding.isEmpty {
        if file.details.isWhole == true { holding.remove(list) }
        if file.details.prunes == true, !importsHolding.contains(file.name.entry) { holding = [] }
        if holding.isEmpty { told.append(mention) }
      }
    }
    guard !everHolding.isEmpty else { return }
    lists = (holding.isEmpty ? everHolding : holding).sorted()
    steps = VersionMetadata.withoutRepeats(Self.steps(of: told, stored: stored, history: history), \.metadata) {
      $0.version == $1.version
    }
  }

  private static func steps(of told: [Mention], stored: [StoredVersion.Place], history: SourceHistory) -> [Step] {
    var steps: [Step] = []
    var firstImportOfNewer = Int.max
    for mention in told.reversed() {
      let mode = mention.version.map { stored[$0].mode } ?? .withdrawn
      var metadata = history.metadata(in: mention.file, mode: mode)
      metadata.rank = mention.rank
      metadata.isLate = firstImportOfNewer < mention.file
      firstImportOfNewer = min(firstImportOfNewer, mention.file)
      steps.append(Step(version: mention.version, metadata: metadata))
    }
    return steps.reversed()
  }
}

extension SourceHistory {
  fileprivate func metadata(in index: Int, mode: RecordVersion.Mode) -> VersionMetadata {
    var metadata = VersionMetadata(stamp: files[index].name.entry, mode: mode, traits: traits[index])
    metadata.asOf = files[index].date
    metadata.rank = ranks[index]
    metadata.isUndone = files[index].isUndone
    return metadata
  }
}
