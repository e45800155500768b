import Books

/// Reads dumps for what a sieve wants, and files it as remembered answers. It never records a miss.
///
/// A file is read again only if something that it might hold came to be wanted after that part of it had gone by.
package struct DumpReader {
  /// Is told the file, which pass over it this is, and the bytes read. It returns whether to go on.
  package typealias Progress = (DumpFile, _ pass: Int, _ done: Int) -> Bool

  /// How far one file has been searched.
  private struct FileState {
    let file: DumpFile
    var passes: Int = 0
    /// For each kind in the file, the sieve's clock at its first line in the latest pass, and its last line's number.
    var kinds: [OpenLibraryID.Kind: (sought: Int, lastLine: Int)] = [:]
  }

  private struct Finished: Error {}

  /// Each link in a chain of redirects can cost a pass.
  private static let mostPasses: Int = 12
  private static let mostListings: Int = 8

  private var sieve: DumpSieve
  private let store: any AnswerStore
  private let decode: OpenLibrary.Decode
  private var unsaved: [String: [Listing]] = [:]
  private var damage: [DumpError] = []
  private var isStopped: Bool = false

  /// Returns the errors of files that broke off. What came before the damage is used.
  package static func read(
    _ files: [DumpFile], for sieve: consuming DumpSieve, into store: any AnswerStore,
    decode: @escaping OpenLibrary.Decode,
    progress: Progress
  ) throws -> [DumpError] {
    var reader = DumpReader(sieve: consume sieve, store: store, decode: decode)
    try reader.read(files, progress: progress)
    return reader.damage
  }

  private mutating func read(_ files: [DumpFile], progress: Progress) throws {
    let order: [OpenLibraryID.Kind?] = [.author, .edition, .work, nil]
    var queue = order.flatMap { kind in files.filter { $0.leadingKind == kind } }.map { FileState(file: $0) }
    // Redirects are few, and following them first spares passes over the large files.
    while let next = queue.firstIndex(where: { $0.file.leadsWithRedirect && isDue($0) })
      ?? queue.firstIndex(where: isDue)
    {
      var state = queue.remove(at: next)
      try pass(over: &state, progress: progress)
      queue.append(state)
    }
  }

  private func isDue(_ state: FileState) -> Bool {
    !isStopped && (state.passes == 0 || state.passes < Self.mostPasses && lastWantedLine(in: state) != nil)
  }

  private func lastWantedLine(in state: FileState) -> Int? {
    state.kinds.filter { sieve.wants($0.key, since: $0.value.sought) }.map(\.value.lastLine).max()
  }

  private mutating func pass(over state: inout FileState, progress: Progress) throws {
    let before = state
    let lastLine = lastWantedLine(in: before) ?? .max
    var met: [OpenLibraryID.Kind: (sought: Int, lastLine: Int)] = [:]
    var number = 0
    do {
      try before.file.forEachLine { line in
        number += 1
        guard number <= lastLine else { throw Finished() }
        guard let id = line.id else { return }
        met[id.kind, default: (sieve.clock, 0)].lastLine = number
        if sieve.admits(line, id: id) { try take(line, id: id) }
      } didRead: { done in
        isStopped = !progress(before.file, before.passes + 1, done)
        if isStopped { throw Finished() }
      }
    } catch is Finished {
    } catch let error as DumpError {
      if before.passes == 0 { damage.append(error) }
    }
    state.passes += 1
    // A kind that this pass cut short has not been searched afresh.
    state.kinds.merge(met) { old, new in new.lastLine >= old.lastLine || number <= lastLine ? new : old }
    try save()
  }

  private mutating func take(_ line: DumpLine, id: OpenLibraryID) throws {
    guard let contents = try? decode(Array(line.bytes)) else { return }
    let reference = contents.references.first { $0.key == id.description }
    guard let (listing, questions) = sieve.take(contents.records.first, reference, id: id) else { return }
    for key in questions.map(\.key) {
      let earlier = key == id.description ? [] : try unsaved[key] ?? store.listings(for: key) ?? []
      let all = earlier.filter { $0.id != listing.id } + [listing]
      unsaved[key] = Array(
        all.sorted { Match(listing: $0).richness > Match(listing: $1).richness }.prefix(Self.mostListings))
    }
    if unsaved.count >= 2000 { try save() }
  }

  private mutating func save() throws {
    try store.remember(unsaved)
    unsaved = [:]
  }
}
