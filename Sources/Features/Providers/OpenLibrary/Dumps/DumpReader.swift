import Books

/// Reads dumps for what a sieve wants, and files it as remembered answers. It never records a miss.
///
/// A file is read again only if something that it might hold came to be wanted after that part of it had gone by. For
/// example, the authors are read first. If a work then names an author whose name is not known, the authors are read
/// once more, and the editions are not.
package struct DumpReader {
  /// Gets the file, which pass over it this is, and the bytes read. It returns whether to go on.
  package typealias Progress = (DumpFile, _ pass: Int, _ done: Int) -> Bool

  /// The lines of one kind in a file, as the latest pass over them found them.
  private struct Section {
    /// The sieve's clock at the first of them. Whatever was wanted later may have been missed.
    let searchedAt: Int
    var lastLine: Int = 0
  }

  /// How far one file has been searched.
  private struct FileState {
    let file: DumpFile
    var passes: Int = 0
    var sections: [OpenLibraryID.Kind: Section] = [:]
  }

  /// Ends a pass before the end of its file.
  private struct Finished: Error {}

  /// Each link in a chain of redirects can cost a pass.
  private static let mostPasses: Int = 12
  /// Only this many listings, the richest, are kept for one question.
  private static let mostListings: Int = 8
  private static let mostUnsavedAnswers: Int = 2000

  private var sieve: DumpSieve
  private let store: any AnswerStore
  private let decode: OpenLibrary.Decode
  private var unsaved: [String: [Listing]] = [:]
  private var damage: [DumpError] = []
  private var isStopped: Bool = false

  /// Returns the errors of files that broke off. What came before the damage is used.
  package static func read(
    _ files: [DumpFile], for sieve: consuming DumpSieve, into store: any AnswerStore,
    decode: @escaping OpenLibrary.Decode, progress: Progress
  ) throws -> [DumpError] {
    var reader = DumpReader(sieve: consume sieve, store: store, decode: decode)
    try reader.read(files, progress: progress)
    return reader.damage
  }

  // MARK: Choosing the next file

  private mutating func read(_ files: [DumpFile], progress: Progress) throws {
    // Authors' names lead to editions and works, and editions to works.
    let order: [OpenLibraryID.Kind?] = [.author, .edition, .work, nil]
    var queue: [FileState] = []
    for kind in order {
      for file in files where file.leadingKind == kind {
        queue.append(FileState(file: file))
      }
    }

    while let next = indexOfNextFile(in: queue) {
      var state = queue.remove(at: next)
      try pass(over: &state, progress: progress)
      queue.append(state)
    }
  }

  /// Redirects are few, and following them first saves passes over the large files.
  private func indexOfNextFile(in queue: [FileState]) -> Int? {
    if isStopped { return nil }
    if let redirects = queue.firstIndex(where: { $0.file.leadsWithRedirect && needsPass($0) }) { return redirects }
    return queue.firstIndex(where: needsPass)
  }

  private func needsPass(_ state: FileState) -> Bool {
    if state.passes == 0 { return true }
    return state.passes < Self.mostPasses && lastWantedLine(in: state) != nil
  }

  /// The end of the last section that must be searched again, or nil if none must.
  private func lastWantedLine(in state: FileState) -> Int? {
    let wanted = state.sections.filter { kind, section in sieve.wants(kind, since: section.searchedAt) }
    return wanted.values.map(\.lastLine).max()
  }

  // MARK: Reading a file

  private mutating func pass(over state: inout FileState, progress: Progress) throws {
    let file = state.file
    let passNumber = state.passes + 1
    let lastLine = lastWantedLine(in: state) ?? .max

    var sections: [OpenLibraryID.Kind: Section] = [:]
    var lineNumber = 0
    do {
      try file.forEachLine { line in
        lineNumber += 1
        guard lineNumber <= lastLine else { throw Finished() }
        guard let id = line.id else { return }

        sections[id.kind, default: Section(searchedAt: sieve.clock)].lastLine = lineNumber
        if sieve.admits(line, id: id) { try take(line, id: id) }
      } didRead: { bytesRead in
        isStopped = !progress(file, passNumber, bytesRead)
        if isStopped { throw Finished() }
      }
    } catch is Finished {
      // What was found up to here is saved below.
    } catch let error as DumpError {
      if passNumber == 1 { damage.append(error) }
    }

    let stoppedAtLastLine = lineNumber > lastLine
    state.passes = passNumber
    state.sections.merge(sections) { old, new in
      // A section that this pass cut short has not been searched afresh.
      let isCutShort = stoppedAtLastLine && new.lastLine < old.lastLine
      return isCutShort ? old : new
    }
    try save()
  }

  /// Parses a line, and files its listing under each question that it answers.
  private mutating func take(_ line: DumpLine, id: OpenLibraryID) throws {
    guard let contents = try? decode(Array(line.bytes)) else { return }

    let reference = contents.references.first { $0.key == id.description }
    guard let hit = sieve.take(contents.records.first, reference, id: id) else { return }

    for key in hit.questions.map(\.key) {
      if key == id.description {
        unsaved[key] = [hit.listing]
      } else {
        try add(hit.listing, toAnswer: key)
      }
    }
    if unsaved.count >= Self.mostUnsavedAnswers { try save() }
  }

  /// An ISBN or a title can have several listings. This one replaces only an earlier one with its own id.
  private mutating func add(_ listing: Listing, toAnswer key: String) throws {
    let earlier = try unsaved[key] ?? store.listings(for: key) ?? []
    let all = earlier.filter { $0.id != listing.id } + [listing]
    let richestFirst = all.sorted { Match(listing: $0).richness > Match(listing: $1).richness }
    unsaved[key] = Array(richestFirst.prefix(Self.mostListings))
  }

  private mutating func save() throws {
    try store.remember(unsaved)
    unsaved = [:]
  }
}
